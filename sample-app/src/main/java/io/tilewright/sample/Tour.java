package io.tilewright.sample;

import io.tilewright.Tilewright;
import io.tilewright.sample.Embedder.Embedded;
import io.tilewright.sample.text.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What the sample does with no arguments: a few searches, its speed, and where to look next. */
final class Tour {
    private static final String TEXT = "tour.txt";
    private static final List<String> QUERIES =
            List.of("I can't get into my account", "What should I cook tonight?", "Why is my program slow?");
    private static final int MATCHES = 3;
    private static final int TIMED_PASSES = 8;

    private final Streams streams;

    Tour(Streams streams) {
        this.streams = streams;
    }

    void run(EncoderRanks encoder) throws IOException {
        streams.println("Tilewright runs the all-MiniLM-L6-v2 sentence encoder here, as Java kernels.");
        Embedder embedder = new Embedder(encoder, new EmbedOptions(), streams);
        List<Embedded> sentences = new ArrayList<>();
        InputStream text = Objects.requireNonNull(Tour.class.getResourceAsStream(TEXT), TEXT);
        try (LineReader reader = new LineReader(TEXT, text, null)) {
            embedder.embedLines(reader, sentences::addAll);
        }
        streams.println("Searching %d sentences by meaning (score, line, text):", sentences.size());
        for (String query : QUERIES) {
            streams.println("\n> %s", query);
            ClosestLines closest = new ClosestLines(embedder.embedQuery(query), MATCHES);
            closest.accept(sentences);
            closest.print(streams);
        }
        reportSpeed(encoder, sentences.stream().map(Embedded::tokens).toList());
        streams.println("Code path: %s", Tilewright.codePath());
        streams.println("The generated sources are in %s", generatedSources());
        streams.println("Run it with --help to see embed, search, attention and mlp.");
    }

    private void reportSpeed(EncoderRanks encoder, List<int[]> sentences) throws IOException {
        long fastest = Long.MAX_VALUE;
        for (int pass = 0; pass < TIMED_PASSES; pass++) {
            long start = System.nanoTime();
            encoder.encode(sentences);
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        streams.println(
                "\n%,.0f sentences a second (%.0f tokens each on average; the best of %d passes).",
                sentences.size() * 1e9 / fastest,
                sentences.stream().mapToInt(ids -> ids.length).average().orElseThrow(),
                TIMED_PASSES);
    }

    /** The jar, or the folder of classes, lies in Maven's target folder unless someone has moved it. */
    private static Path generatedSources() {
        Path inTarget = Path.of("generated-sources", "annotations", "io", "tilewright", "sample", "kernels");
        String code =
                Tour.class.getProtectionDomain().getCodeSource().getLocation().toString();
        Path beside = Path.of(URI.create(code)).resolveSibling(inTarget);
        return Files.isDirectory(beside)
                ? beside
                : Path.of("sample-app", "target").resolve(inTarget);
    }
}
