package io.tilewright.internal.tile;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Ranges;
import org.jspecify.annotations.Nullable;

/** The tile operations that move elements. {@code into} is never the source, and ends up owned. */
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

    private static KernelException outside(
            TileBuffer source, int row, int rows, int col, int cols, @Nullable String at) {
        return Fault.at(
                at,
                "the slice " + Ranges.describe(row, rows) + " x " + Ranges.describe(col, cols)
                        + " is outside a tile of " + source.rows + " x " + source.cols);
    }
}
