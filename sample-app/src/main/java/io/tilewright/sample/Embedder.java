package io.tilewright.sample;

import io.tilewright.sample.model.Tokenizer;
import io.tilewright.sample.text.Line;
import io.tilewright.sample.text.LineReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Embeds a text of any length, one batch of lines at a time. */
final class Embedder {
    private static final int BATCH_LINES = 64;
    private static final int BATCH_CHARS = 1 << 20;
    private static final int MOST_WARNINGS = 10;

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares these records.
    record Embedded(Line line, int[] tokens, float[] embedding) {}

    /** Takes each batch, in order. */
    interface Sink {
        void accept(List<Embedded> batch) throws IOException;
    }

    private final EncoderRanks encoder;
    private final EmbedOptions options;
    private final Streams streams;
    private final Tokenizer tokenizer;
    private long cutLines;

    Embedder(EncoderRanks encoder, EmbedOptions options, Streams streams) throws IOException {
        this.encoder = encoder;
        this.options = options;
        this.streams = streams;
        this.tokenizer = Tokenizer.load();
    }

    float[] embedQuery(String query) {
        Tokenizer.Tokens tokens = tokenizer.tokenize(query, options.maxTokens);
        if (tokens.cut()) {
            warnOfCut("the query was");
        }
        return encoder.encode(List.of(tokens.ids()))[0];
    }

    /** Gives the sink every line, or every line before the first that cannot be read. */
    void embedLines(LineReader reader, Sink sink) throws IOException {
        Progress progress = new Progress(streams.err(), options.showsProgress(streams));
        cutLines = 0;
        try {
            for (Line first = reader.next(); first != null; first = reader.next()) {
                List<Line> lines = new ArrayList<>(List.of(first));
                try {
                    addArrivedLines(reader, lines);
                } finally {
                    embedBatch(reader.name(), lines, sink, progress);
                }
            }
        } finally {
            progress.erase();
        }
        if (cutLines > MOST_WARNINGS) {
            warnOfCut(reader.name() + ": " + cutLines + " lines in all were");
        }
    }

    /** Does not wait for a full batch, so that a program at the other end of a pipe gets an answer to each line. */
    private static void addArrivedLines(LineReader reader, List<Line> lines) throws IOException {
        long chars = lines.getFirst().text().length();
        while (lines.size() < BATCH_LINES && chars < BATCH_CHARS) {
            Line line = reader.poll();
            if (line == null) {
                return;
            }
            lines.add(line);
            chars += line.text().length();
        }
    }

    private void embedBatch(String source, List<Line> lines, Sink sink, Progress progress) throws IOException {
        List<Tokenizer.Tokens> tokens = lines.stream()
                .map(line -> tokenizer.tokenize(line.text(), options.maxTokens))
                .toList();
        float[][] embeddings =
                encoder.encode(tokens.stream().map(Tokenizer.Tokens::ids).toList());
        progress.erase();
        List<Embedded> batch = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            batch.add(new Embedded(lines.get(i), tokens.get(i).ids(), embeddings[i]));
            if (tokens.get(i).cut() && ++cutLines <= MOST_WARNINGS) {
                warnOfCut(source + ": line " + lines.get(i).number() + " was");
            }
        }
        sink.accept(batch);
        progress.add(batch.size());
        progress.draw();
    }

    private void warnOfCut(String subject) {
        streams.err().println("warning: " + subject + " cut to " + options.maxTokens + " tokens");
    }
}
