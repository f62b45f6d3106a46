package io.tilewright.sample;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tilewright.sample.Embedder.Embedded;
import io.tilewright.sample.text.LineReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "embed", description = "Print a JSON line with text, tokens and embedding for each non-blank line.")
final class EmbedCommand implements Callable<Integer> {
    @Mixin
    final InputOptions input = new InputOptions();

    @Mixin
    final EmbedOptions options = new EmbedOptions();

    @Mixin
    final RanksOption ranks = new RanksOption();

    private final Streams streams;

    EmbedCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        JsonFactory factory = new JsonFactory().setRootValueSeparator(null);
        EncoderRanks.run(ranks.orElse(1), options, encoder -> {
            try (LineReader reader = input.open(streams)) {
                new Embedder(encoder, options, streams)
                        .embedLines(reader, batch -> streams.write(jsonLines(factory, batch)));
            }
        });
        return ExitCode.OK;
    }

    private static byte[] jsonLines(JsonFactory factory, List<Embedded> batch) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = factory.createGenerator(bytes)) {
            for (Embedded sentence : batch) {
                json.writeStartObject();
                json.writeStringField("text", sentence.line().text());
                json.writeFieldName("tokens");
                json.writeArray(sentence.tokens(), 0, sentence.tokens().length);
                json.writeArrayFieldStart("embedding");
                for (float value : sentence.embedding()) {
                    json.writeNumber(value);
                }
                json.writeEndArray();
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
        return bytes.toByteArray();
    }
}
