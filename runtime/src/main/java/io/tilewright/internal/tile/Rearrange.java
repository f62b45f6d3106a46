package io.tilewright.internal.tile;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.FloatPlanes;
import io.tilewright.internal.memory.Ranges;
import org.jspecify.annotations.Nullable;

/** The tile operations that move or pick elements. {@code into} is never the source, and ends up owned. */
public final class Rearrange {
    private Rearrange() {}

    public static void transpose(TileBuffer into, TileBuffer source, @Nullable String at) {
        into.allocate(source.cols, source.rows, at);
        FloatPlanes.copy(
                source.data, source.offset, 1, source.stride, into.data, 0, into.stride, 1, into.rows, into.cols);
    }

    public static void slice(
            TileBuffer into, TileBuffer source, int row, int rows, int col, int cols, @Nullable String at) {
        if (!Ranges.isInside(row, rows, source.rows) || !Ranges.isInside(col, cols, source.cols)) {
            throw outside(source, row, rows, col, cols, at);
        }
        into.allocate(rows, cols, at);
        FloatPlanes.copy(source.data, source.at(row) + col, source.stride, 1, into.data, 0, cols, 1, rows, cols);
    }

    /** An int column of each row's first NaN, or else first maximum, counting from {@code firstIndex}; -1 if empty. */
    public static void argMax(TileBuffer into, TileBuffer source, int firstIndex, @Nullable String at) {
        argExtreme(into, source, firstIndex, 1, at);
    }

    public static void argMin(TileBuffer into, TileBuffer source, int firstIndex, @Nullable String at) {
        argExtreme(into, source, firstIndex, -1, at);
    }

    private static void argExtreme(
            TileBuffer into, TileBuffer source, int firstIndex, float sign, @Nullable String at) {
        into.allocate(source.rows, 1, at);
        for (int i = 0; i < source.rows; i++) {
            int index =
                    source.cols == 0 ? -1 : firstIndex + firstGreatest(source.data, source.at(i), source.cols, sign);
            into.data[i] = Float.intBitsToFloat(index);
        }
    }

    private static int firstGreatest(float[] data, int first, int count, float sign) {
        int position = 0;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int j = 0; j < count; j++) {
            float value = data[first + j] * sign;
            // One comparison, rarely true, catches both a new maximum and a NaN.
            if (!(value <= greatest)) {
                if (Float.isNaN(value)) {
                    return j;
                }
                greatest = value;
                position = j;
            }
        }
        return position;
    }

    private static KernelException outside(
            TileBuffer source, int row, int rows, int col, int cols, @Nullable String at) {
        return Fault.at(
                at,
                "the slice " + Ranges.describe(row, rows) + " x " + Ranges.describe(col, cols)
                        + " is outside a tile of " + source.rows + " x " + source.cols);
    }
}
