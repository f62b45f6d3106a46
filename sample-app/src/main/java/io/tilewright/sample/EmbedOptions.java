package io.tilewright.sample;

import io.tilewright.DType;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Tokenizer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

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
            names = "--weights",
            paramLabel = "TYPE",
            converter = WeightsType.class,
            description = "Hold the weights as f32 (the default), bf16 or q8_0. The last two take less memory.")
    DType weights = DType.F32;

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

    static final class WeightsType implements ITypeConverter<DType> {
        @Override
        public DType convert(String text) {
            return Stream.of(DType.F32, DType.BF16, DType.Q8_0)
                    .filter(type -> type.name().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not f32, bf16 or q8_0"));
        }
    }
}
