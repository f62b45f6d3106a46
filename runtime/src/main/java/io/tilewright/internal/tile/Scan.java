package io.tilewright.internal.tile;

import io.tilewright.DType;
import org.jspecify.annotations.Nullable;

/** Inclusive scans. {@code into} is never the source, and ends up owned. */
public final class Scan {
    /** So many roundings keep a sum of floats, or of doubles, within its bound. */
    private static final int MOST_PLAIN_ROWS = 1024;

    /** A shorter row does not repay the first vector, which takes a step for each lane. */
    private static final int SHORTEST_IN_VECTORS = 24;

    private Scan() {}

    public static void alongRows(TileBuffer into, TileBuffer source, boolean products, @Nullable String at) {
        into.allocate(source.rows, source.cols, at);
        along(into, source, products, source.rows, source.cols);
    }

    /** {@code running} is scratch, and holds doubles. */
    public static void downColumns(
            TileBuffer into, TileBuffer running, TileBuffer source, boolean products, @Nullable String at) {
        int rows = source.rows;
        int cols = source.cols;
        into.allocate(rows, cols, at);
        if (rows == 0 || cols == 0) {
            return;
        }
        if (cols == 1) {
            along(into, source, products, 1, rows);
        } else if (products || rows <= MOST_PLAIN_ROWS || source.type() == DType.I32) {
            System.arraycopy(source.data, source.offset, into.data, into.offset, cols);
            ScanLoops.scanDown(into, source, products, rows, cols);
        } else {
            running.allocate(2, cols, at);
            running.fill(0);
            if (source.type() == DType.F32) {
                ScanLoops.sumsFarDownF32(into, running, source, rows, cols);
            } else {
                ScanLoops.sumsFarDownF64(into, running, source, rows, cols);
            }
        }
    }

    private static void along(TileBuffer into, TileBuffer source, boolean products, int rows, int cols) {
        if (cols < SHORTEST_IN_VECTORS) {
            ScanLoops.scanAlongShort(into, source, products, rows, cols);
        } else if (rows > 0) {
            ScanLoops.scanAlong(into, source, products, rows, cols);
        }
    }
}
