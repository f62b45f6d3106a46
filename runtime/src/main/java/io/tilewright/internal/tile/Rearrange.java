package io.tilewright.internal.tile;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Ranges;
import org.jspecify.annotations.Nullable;

/** The tile operations that move or pick elements. {@code into} is never the source, and ends up owned. */
public final class Rearrange {
    private Rearrange() {}

    public static void transpose(TileBuffer into, TileBuffer source, @Nullable String at) {
        into.allocate(source.cols, source.rows, at);
        Planes.copy(
                source.storage(),
                source.offset,
                1,
                source.stride,
                into.storage(),
                0,
                into.stride,
                1,
                into.rows,
                into.cols);
    }

    /** {@code into} takes the source's type. */
    public static void slice(
            TileBuffer into, TileBuffer source, int row, int rows, int col, int cols, @Nullable String at) {
        if (!Ranges.isInside(row, rows, source.rows) || !Ranges.isInside(col, cols, source.cols)) {
            throw outside(source, row, rows, col, cols, at);
        }
        into.holding(source.type()).allocate(rows, cols, at);
        Planes.copy(source.storage(), source.at(row) + col, source.stride, 1, into.storage(), 0, cols, 1, rows, cols);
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
        if (source.rows == 0 || source.cols == 0) {
            into.fill(-1);
            return;
        }
        float[] floats = (float[]) source.data;
        int[] indices = (int[]) into.data;
        for (int i = 0; i < source.rows; i++) {
            indices[i] = firstIndex + firstGreatest(floats, source.at(i), source.cols, sign);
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
