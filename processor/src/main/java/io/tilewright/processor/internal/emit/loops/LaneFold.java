package io.tilewright.processor.internal.emit.loops;

import static io.tilewright.processor.internal.emit.loops.VectorApi.FLOATS;
import static io.tilewright.processor.internal.emit.loops.VectorApi.INTS;
import static io.tilewright.processor.internal.emit.loops.VectorApi.LANES;
import static io.tilewright.processor.internal.emit.loops.VectorApi.OPERATORS;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reduction along a run: its accumulators, its step for each vector, and the fold of its lanes at the end. In a step
 * an accumulator is only ever an argument. To call a method on it, C2 would need a type profile, and where that is
 * missing or mixed it boxes every vector, for good.
 */
sealed interface LaneFold {
    /** A body with fewer vector operations than this would wait on a single float accumulator. */
    int LIGHT_BODY = 10;

    static LaneFold of(Reduction.Fold fold, RowLoop loop, Names names) {
        String folded = names.fresh("folded");
        if (fold == Reduction.Fold.MAX || fold == Reduction.Fold.MIN) {
            return new Extreme(fold, folded, names.fresh("bits"), names.fresh("key"));
        }
        int weight = loop.body().ops().stream()
                .mapToInt(op -> op.kind() instanceof Elementwise e ? e.weight() : 1)
                .sum();
        return new Arithmetic(fold, folded, weight < LIGHT_BODY ? names.fresh("other") : null, names.fresh("newest"));
    }

    /** The vector method that folds two vectors. */
    static String methodOf(Reduction.Fold fold) {
        return switch (fold) {
            case SUM -> "add";
            case PROD -> "mul";
            case MAX -> "max";
            case MIN -> "min";
        };
    }

    void start(CodeBlock.Builder code);

    /** If {@code masked}, only the lanes of {@code head} count. */
    void step(CodeBlock.Builder code, CodeBlock vector, boolean masked);

    /** Folds the lanes, and returns the expression for the result. */
    CodeBlock finish(CodeBlock.Builder code);

    /** A sum or product. Its lanes fold in a fixed order, since {@code reduceLanes} gives other bits once compiled. */
    record Arithmetic(
            Reduction.Fold fold, String folded, @Nullable String other, String newest) implements LaneFold {
        @Override
        public void start(CodeBlock.Builder code) {
            for (String name : other == null ? List.of(folded) : List.of(folded, other)) {
                code.addStatement(
                        "$1T $2L = $1T.broadcast(SPECIES, $3L)",
                        FLOATS,
                        name,
                        Syntax.literal(Value.of(fold.identity())));
            }
        }

        @Override
        public void step(CodeBlock.Builder code, CodeBlock vector, boolean masked) {
            CodeBlock next = CodeBlock.of("$L.$L($L)", vector, methodOf(fold), folded);
            if (masked) {
                code.addStatement("$1L = $1L.blend($2L, head)", folded, next);
            } else if (other == null) {
                code.addStatement("$L = $L", folded, next);
            } else {
                code.add("// Two accumulators take turns, so that each step need not wait for the last.\n")
                        .addStatement("$T $L = $L", FLOATS, newest, next)
                        .addStatement("$L = $L", folded, other)
                        .addStatement("$L = $L", other, newest);
            }
        }

        @Override
        public CodeBlock finish(CodeBlock.Builder code) {
            if (other != null) {
                code.addStatement("$1L = $1L.$2L($3L)", folded, methodOf(fold), other);
            }
            for (int distance = 8; distance >= 1; distance /= 2) {
                String test = distance < 4 ? "" : "if (SPECIES.length() > " + distance + ") ";
                code.addStatement(
                        "$1L$2L = $2L.$3L($2L.rearrange($4T.SWAP_$5L))", test, folded, methodOf(fold), LANES, distance);
            }
            return CodeBlock.of("$L.lane(0)", folded);
        }
    }

    /** A maximum or minimum, taken over ints: on x86 Java's float form costs six instructions, with a long latency. */
    record Extreme(Reduction.Fold fold, String folded, String bits, String key) implements LaneFold {
        @Override
        public void start(CodeBlock.Builder code) {
            String identity = isMax() ? "MIN_VALUE" : "MAX_VALUE";
            code.addStatement(
                    "$1T $2L = $1T.broadcast($3T.INTS, $4T.$5L)", INTS, folded, LANES, Integer.class, identity);
        }

        @Override
        public void step(CodeBlock.Builder code, CodeBlock vector, boolean masked) {
            CodeBlock counted = masked
                    ? CodeBlock.of(
                            "$T.broadcast(SPECIES, $L).blend($L, head)",
                            FLOATS,
                            Syntax.literal(Value.of(fold.identity())),
                            vector)
                    : vector;
            if (!masked) {
                code.add("// The keys are ints that sort as the floats do, and a NaN's wins.\n");
            }
            code.addStatement("$T $L = $L.reinterpretAsInts()", INTS, bits, counted)
                    .addStatement(
                            "$1T $2L = $3L.lanewise($4T.ASHR, 31).and($5T.MAX_VALUE).lanewise($4T.XOR, $3L)",
                            INTS,
                            key,
                            bits,
                            OPERATORS,
                            Integer.class)
                    .addStatement(
                            "$1L = $3L.$4L($5T.NANS).$2L($1L)",
                            folded,
                            methodOf(fold),
                            key,
                            isMax() ? "sub" : "add",
                            LANES);
        }

        @Override
        public CodeBlock finish(CodeBlock.Builder code) {
            return CodeBlock.of(
                    "$T.floatOfKey($L.reduceLanes($T.$L) $L $T.NANS)",
                    LANES,
                    folded,
                    OPERATORS,
                    fold.name(),
                    isMax() ? "+" : "-",
                    LANES);
        }

        private boolean isMax() {
            return fold == Reduction.Fold.MAX;
        }
    }
}
