package io.tilewright.sample;

import io.tilewright.sample.text.LineReader;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Print the lines closest in meaning to a query: score, line number and text.")
final class SearchCommand implements Callable<Integer> {
    @Mixin
    final InputOptions input = new InputOptions();

    @Mixin
    final EmbedOptions options = new EmbedOptions();

    @Mixin
    final RanksOption ranks = new RanksOption();

    @Parameters(index = "1", paramLabel = "QUERY", description = "What to look for, in quotes.")
    String query = "";

    @Option(
            names = "--top",
            paramLabel = "K",
            converter = Positive.class,
            description = "How many lines to print (default: ${DEFAULT-VALUE}).")
    int top = 5;

    private final Streams streams;

    SearchCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        EncoderRanks.run(ranks.orElse(1), options, this::search);
        return ExitCode.OK;
    }

    private void search(EncoderRanks encoder) throws IOException {
        if (query.isBlank()) {
            throw new IOException("the query is blank");
        }
        InputOptions.requireDecoded(query, "the query");
        try (LineReader reader = input.open(streams)) {
            Embedder embedder = new Embedder(encoder, options, streams);
            ClosestLines closest = new ClosestLines(embedder.embedQuery(query), top);
            embedder.embedLines(reader, closest);
            if (closest.isEmpty()) {
                streams.err().println("warning: " + reader.name() + " has no text to search");
            }
            closest.print(streams);
        }
    }
}
