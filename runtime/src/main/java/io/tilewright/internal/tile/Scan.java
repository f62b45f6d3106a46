package io.tilewright.internal.tile;

import io.tilewright.DType;
import org.jspecify.annotations.Nullable;

/** Inclusive scans. {@code into} is never the source, and ends up owned. */
public final class Scan {
    private Scan() {}

    public static void alongRows(TileBuffer into, TileBuffer source, boolean products, @Nullable String at) {
        into.allocate(source.rows, source.cols, at);
        along(into, source, products, source.rows, source.cols);
    }

    /** {@code running} is scratch: ints for a tile of ints, and otherwise doubles. */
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
            return;
        }
        running.allocate(source.type() == DType.F64 ? 2 : 1, cols, at);
        running.fill(products ? 1 : 0);
        if (source.type() == DType.I32) {
            ScanLoops.sumsDownI32(into, running, source, rows, cols);
        } else if (source.type() == DType.F32) {
            if (products) {
                ScanLoops.productsDownF32(into, running, source, rows, cols);
            } else {
                ScanLoops.sumsDownF32(into, running, source, rows, cols);
            }
        } else if (products) {
            ScanLoops.productsDownF64(into, running, source, rows, cols);
        } else {
            ScanLoops.sumsDownF64(into, running, source, rows, cols);
        }
    }

    private static void along(TileBuffer into, TileBuffer source, boolean products, int rows, int cols) {
        if (rows == 0 || cols == 0) {
            return;
        }
        if (source.type() == DType.I32) {
            ScanLoops.sumsAlongI32(into, source, rows, cols);
        } else if (source.type() == DType.F32) {
            if (products) {
                ScanLoops.productsAlongF32(into, source, rows, cols);
            } else {
                ScanLoops.sumsAlongF32(into, source, rows, cols);
            }
        } else if (products) {
            ScanLoops.productsAlongF64(into, source, rows, cols);
        } else {
            ScanLoops.sumsAlongF64(into, source, rows, cols);
        }
    }
}
