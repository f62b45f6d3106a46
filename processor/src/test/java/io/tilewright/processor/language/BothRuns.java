package io.tilewright.processor.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Runs kernels compiled and as plain Java, and holds the two to the same bits. Any lint warning is a failure. */
final class BothRuns {
    final Compiled program;
    private final List<String> lines;

    /** The compiled run's result, and its arguments as it left them. */
    record Outcome(Object result, List<?> arguments) {
        Tensor tensor(int position) {
            return (Tensor) arguments.get(position);
        }

        void assertHolds(int position, float... expected) {
            assertArrayEquals(expected, tensor(position).toArray());
        }

        void assertHoldsExactly(int position, double... expected) {
            assertArrayEquals(expected, doubles(tensor(position)));
        }
    }

    BothRuns(String members) {
        program = Compiled.withoutWarnings(Sources.sample(members));
        lines = members.lines().toList();
    }

    /** {@code arguments} makes a fresh set for each run. */
    Outcome agree(String kernel, Supplier<List<?>> arguments) {
        List<?> plain = arguments.get();
        List<?> compiled = arguments.get();
        Object expected = program.plain(kernel, plain.toArray());
        Object actual = program.call(kernel, compiled.toArray());
        assertSameValue(expected, actual, kernel + compiled + ": the result");
        for (int i = 0; i < plain.size(); i++) {
            if (plain.get(i) instanceof Tensor) {
                assertSameValue(plain.get(i), compiled.get(i), kernel + compiled + ": argument " + i);
            }
        }
        return new Outcome(actual, compiled);
    }

    /** Both runs must fail at the line that declares the kernel, with all the words in their messages. */
    void fail(String kernel, List<String> words, Object... arguments) {
        String declaration = lines.stream()
                .filter(line -> line.contains(" " + kernel + "("))
                .findFirst()
                .orElseThrow();
        String place = "Sample.java:" + (lines.indexOf(declaration) + 1) + ":";
        for (String type : List.of("CompiledSample", "Sample")) {
            String message = assertThrows(KernelException.class, () -> program.callIn(type, kernel, arguments), type)
                    .getMessage();
            assertTrue(message.startsWith(place), () -> type + " should fail at " + place + " " + message);
            assertTrue(words.stream().allMatch(message::contains), () -> type + " lacks " + words + ": " + message);
        }
    }

    private static void assertSameValue(Object expected, Object actual, String what) {
        if (expected instanceof Tensor wanted && actual instanceof Tensor got) {
            assertArrayEquals(wanted.shape(), got.shape(), what);
            assertEquals(wanted.dtype(), got.dtype(), what);
            assertArrayEquals(doubles(wanted), doubles(got), what);
        } else {
            assertEquals(expected, actual, what);
        }
    }

    /** Small whole numbers, whose sums are exact in any order. They depend only on the shape; the first is 2. */
    static Tensor whole(int... shape) {
        Random random = new Random(Arrays.hashCode(shape));
        float[] data = new float[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < data.length; i++) {
            data[i] = i == 0 ? 2 : random.nextInt(-3, 4);
        }
        return Tensor.wrap(data, shape);
    }

    /** A matrix of these elements, row by row. */
    static Tensor matrix(int rows, float... elements) {
        return Tensor.wrap(elements.clone(), rows, elements.length / rows);
    }

    /** The elements of a tensor of any type, row by row. */
    static double[] doubles(Tensor tensor) {
        double[] elements = new double[Arrays.stream(tensor.shape()).reduce(1, Math::multiplyExact)];
        Tensor.wrap(elements, tensor.shape()).copyFrom(tensor);
        return elements;
    }

    /** A copy in native memory. */
    static Tensor offHeap(Tensor tensor) {
        long bytes = DTypes.bytes(tensor.dtype(), doubles(tensor).length);
        Tensor copy = Tensor.wrap(Arena.ofAuto().allocate(bytes, Long.BYTES), tensor.dtype(), tensor.shape());
        copy.copyFrom(tensor);
        return copy;
    }
}
