package io.tilewright.sample;

import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Tokenizer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** How a command embeds its text. */
final class EmbedOptions {
    private static final String LIMITS = "from " + Tokenizer.MARKERS + " to " + Encoder.POSITIONS;

    @Option(
            names = "--max-tokens",
            paramLabel = "N",
            converter = TokenCount.class,
            description = "Cut each text to N tokens, " + LIMITS
                    + " (default: ${DEFAULT-VALUE}). sentence-transformers cuts at 256.")
    int maxTokens = Encoder.MAX_TOKENS;

    @Option(
            names = "--progress",
            negatable = true,
            description = "Count the lines on standard error (default: if standard input and output are a terminal).")
    @Nullable
    Boolean progress;

    boolean showsProgress(Streams streams) {
        return progress == null ? streams.onTerminal().getAsBoolean() : progress;
    }

    static final class TokenCount implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Positive.between(Tokenizer.MARKERS, Encoder.POSITIONS, text);
        }
    }
}
