package io.tilewright;

import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.function.Executable;

/** Assertions and inputs for the tests of the public API. */
final class Fixtures {
    private Fixtures() {}

    static KernelException fails(Executable action, String... fragments) {
        KernelException thrown = assertThrows(KernelException.class, action);
        contains(thrown.getMessage(), fragments);
        return thrown;
    }

    static void holds(Tensor tensor, float... expected) {
        assertArrayEquals(expected, tensor.toArray());
    }

    static void holds(Tile tile, float... expected) {
        Tensor stored = Tensor.zeros(tile.rows().size(), tile.cols().size());
        stored.store(tile.rows(), tile.cols(), tile);
        holds(stored, expected);
    }

    static void holds(DoubleTile tile, double... expected) {
        double[] stored = new double[expected.length];
        Tensor.wrap(stored, tile.rows().size(), tile.cols().size()).store(tile.rows(), tile.cols(), tile);
        assertArrayEquals(expected, stored);
    }

    static void holds(IntTile tile, int... expected) {
        int[] stored = new int[expected.length];
        Tensor.wrap(stored, tile.rows().size(), tile.cols().size()).store(tile.rows(), tile.cols(), tile);
        assertArrayEquals(expected, stored);
    }

    static DoubleTile doubleRow(double... values) {
        return Tensor.wrap(values).loadDoublesAsRow(Kernels.range(values.length));
    }

    static IntTile intRow(int... values) {
        return indices(values).transpose();
    }

    /** A tensor of 0, 1, 2, ... */
    static Tensor counting(int... shape) {
        float[] values = Tensor.zeros(shape).toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
        }
        return Tensor.wrap(values, shape);
    }

    static Tile all(Tensor matrix) {
        return matrix.load(matrix.rows(), matrix.cols());
    }

    static Tile row(float... values) {
        return Tensor.wrap(values).loadAsRow(Kernels.range(values.length));
    }

    static IntTile indices(int... values) {
        return Tensor.wrap(values).loadIntsAsColumn(Kernels.range(values.length));
    }

    /** The place of the line that lies {@code linesAhead} below the call. */
    static String place(int linesAhead) {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        return caller.getFileName() + ":" + (caller.getLineNumber() + linesAhead);
    }
}
