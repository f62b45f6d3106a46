package io.tilewright.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** Arithmetic in doubles on plain arrays, and the comparison of tensors with it. */
final class Reference {
    private Reference() {}

    static Tensor random(long seed, int... shape) {
        int size = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        return Tensor.wrap(new SplittableRandom(seed).doubles(size, -2, 2).toArray(), shape)
                .to(DType.F32);
    }

    /** The runs along the last axis. */
    static double[][] rows(Tensor tensor) {
        int width = tensor.size(tensor.ndim() - 1);
        int count = IntStream.range(0, tensor.ndim() - 1).map(tensor::size).reduce(1, Math::multiplyExact);
        double[] all = new double[count * width];
        Tensor.wrap(all, tensor.shape()).copyFrom(tensor);
        return IntStream.range(0, count)
                .mapToObj(i -> Arrays.copyOfRange(all, i * width, (i + 1) * width))
                .toArray(double[][]::new);
    }

    static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    /** Each row of {@code a} times each row of {@code b}. */
    static double[][] dots(double[][] a, double[][] b) {
        return Arrays.stream(a)
                .map(left ->
                        Arrays.stream(b).mapToDouble(right -> dot(left, right)).toArray())
                .toArray(double[][]::new);
    }

    static double[] softmax(double[] row) {
        double highest = Arrays.stream(row).max().orElse(0);
        double total = Arrays.stream(row).map(x -> Math.exp(x - highest)).sum();
        return Arrays.stream(row).map(x -> Math.exp(x - highest) / total).toArray();
    }

    /** The distribution function comes from its series, whose terms all have one sign. */
    static double gelu(double x) {
        if (Math.abs(x) > 8) {
            return Math.max(x, 0);
        }
        double sum = 0;
        double term = x;
        for (int n = 3; Math.abs(term) > 1e-18; n += 2) {
            sum += term;
            term *= x * x / n;
        }
        return x * (0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI));
    }

    /** The tolerance is relative for an element above 1. */
    static void assertClose(double[][] expected, Tensor actual, double tolerance) {
        double[][] found = rows(actual);
        assertEquals(expected.length, found.length, "rows");
        for (int i = 0; i < found.length; i++) {
            assertEquals(expected[i].length, found[i].length, "columns");
            for (int j = 0; j < found[i].length; j++) {
                assertEquals(
                        expected[i][j],
                        found[i][j],
                        tolerance * Math.clamp(Math.abs(expected[i][j]), 1, Float.MAX_VALUE),
                        "at " + i + ", " + j);
            }
        }
    }

    /** The message must quote the argument, alone or in an expression. */
    static void assertRefused(String argument, Executable call) {
        String message = assertThrows(KernelException.class, call).getMessage();
        assertTrue(message.matches("(?s).*['(]" + argument + "['.)].*"), message);
    }
}
