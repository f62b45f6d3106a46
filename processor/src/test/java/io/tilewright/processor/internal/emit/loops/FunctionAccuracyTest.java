package io.tilewright.processor.internal.emit.loops;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each function to the language's bounds, and its two forms to the same bits. */
class FunctionAccuracyTest {
    /** The sweep takes every stride-th bit pattern, so 1 takes every float. */
    private static final int STRIDE = Integer.getInteger("tilewright.sweep.stride", 8191);

    private static final int BATCH = 1024;

    private static BothForms loops;

    @BeforeAll
    static void compile() {
        loops = new BothForms(
                Stream.of(Function.values()).map(Function::method).toList(), DType.F32, "Tile", "loadAsRow");
    }

    @ParameterizedTest
    @EnumSource
    void staysWithinItsBoundAndKeepsItsBitsOnceWarm(Function function) {
        float[] edges = edges();
        float[] cold = vectorResults(function, edges);
        Errors errors = new Errors(function);
        errors.measure(edges, cold);

        float[] inputs = new float[BATCH];
        float[] results = new float[BATCH];
        for (long bits = 0; bits < 1L << 32; ) {
            for (int i = 0; i < BATCH; i++, bits += STRIDE) {
                inputs[i] = Float.intBitsToFloat((int) bits);
            }
            loops.apply("Vectors", function.method(), inputs, results);
            errors.measure(inputs, results);
        }

        System.out.println(errors);
        assertTrue(errors.worst.ulps <= function.allowedUlps, errors::toString);
        assertArrayEquals(cold, vectorResults(function, edges));
    }

    @ParameterizedTest
    @EnumSource
    void aLaneIgnoresItsNeighbours(Function function) {
        float[] inputs = edges();
        float[] expected = vectorResults(function, inputs);
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < inputs.length; i++) {
            order.add(i);
        }
        Collections.shuffle(order, new Random(1));
        float[] shuffled = new float[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            shuffled[i] = inputs[order.get(i)];
        }
        float[] results = vectorResults(function, shuffled);
        for (int i = 0; i < inputs.length; i++) {
            assertEquals(expected[order.get(i)], results[i], function + " of " + shuffled[i]);
        }
    }

    private static float[] vectorResults(Function function, float[] inputs) {
        return loops.apply("Vectors", function.method(), inputs, new float[inputs.length]);
    }

    /** Special values, clamps, the ends of each range and hard angles: each with both signs and its neighbours. */
    private static float[] edges() {
        float[] centres = {
            0,
            Float.MIN_NORMAL,
            0x1p-28f,
            0x1p-24f,
            0.5f,
            2f / 3,
            0.75f,
            1,
            4f / 3,
            1.5f,
            2.5f,
            3.9f,
            4,
            9.01f,
            10,
            10.054f,
            10.1f,
            17.33f,
            20,
            87.33655f,
            88.72284f,
            103.97208f,
            104,
            105,
            110,
            176,
            1e4f,
            0x1p20f,
            0x1p22f,
            0x1p23f,
            0x1p24f,
            1e9f,
            (float) Math.PI / 2,
            (float) Math.PI,
            252.89821f,
            0x1.47d0fep34f,
            0x1.f37c8ap95f,
            0x1p64f,
            Float.POSITIVE_INFINITY,
            Float.NaN
        };
        int around = 32;
        float[] edges = new float[centres.length * around * 2];
        for (int i = 0; i < edges.length; i += 2) {
            int bits = Float.floatToRawIntBits(centres[i / 2 / around]) + i / 2 % around - around / 2;
            edges[i] = Float.intBitsToFloat(bits);
            edges[i + 1] = -edges[i];
        }
        return edges;
    }

    private static final class Errors {
        final Function function;
        final Worst worst = new Worst();

        Errors(Function function) {
            this.function = function;
        }

        void measure(float[] inputs, float[] vectorResults) {
            assertArrayEquals(
                    vectorResults, loops.apply("Scalars", function.method(), inputs, new float[inputs.length]));
            for (int i = 0; i < inputs.length; i++) {
                float x = inputs[i];
                double exact = function.exact.applyAsDouble(x);
                worst.note(x, function.error(x, vectorResults[i], exact));
            }
        }

        @Override
        public String toString() {
            return "%-8s %s".formatted(function.method(), worst);
        }
    }

    private static final class Worst {
        double ulps;
        float input;

        void note(float x, double error) {
            if (error > ulps) {
                ulps = error;
                input = x;
            }
        }

        @Override
        public String toString() {
            return "%.3f ulp at %s".formatted(ulps, input);
        }
    }
}
