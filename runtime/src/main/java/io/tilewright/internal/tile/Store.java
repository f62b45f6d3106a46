package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/**
 * Stores tiles. Each checks everything before it writes. A tile that borrows memory which its own store may change is
 * detached first, so it keeps its value.
 */
public final class Store {
    private Store() {}

    public static void matrix(View to, int row, int col, TileBuffer tile, @Nullable String at) {
        to.requireRegion(row, tile.rows, col, tile.cols, at);
        requireWritable(to, tile, at);
        tile.elsewhere().setMatrix(to, row, tile.rows, col, tile.cols);
        write(tile, at);
    }

    /** Stores a tile that is one row or one column. */
    public static void vector(View to, int start, TileBuffer tile, @Nullable String at) {
        to.requireVectorRun(start, tile.rows * tile.cols, at);
        requireWritable(to, tile, at);
        tile.elsewhere().setVector(to, start, tile.rows, tile.cols);
        write(tile, at);
    }

    /** Adds each row of the tile, in order, to the row that its index names, rounding to the tensor's type each time. */
    public static void scatterAddRows(View to, TileBuffer indices, int col, TileBuffer tile, @Nullable String at) {
        Ranges.same(indices.rows, tile.rows, "the row counts of scatterAddRows", at);
        to.requireRegion(0, 0, col, tile.cols, at);
        to.requireStores(tile.type(), at);
        Indexed.requireOnFirstAxis(to, indices, at);
        Storage memory = to.writable(at);
        tile.detachFrom(to, at);
        indices.detachFrom(to, at);
        if (tile.rows > 0 && tile.cols > 0) {
            NamedRows.add(tile, indices, memory, to.indexOf(0, col), to.stride(0), to.stride(1));
        }
    }

    /** Makes {@code target} the place to compute a region into, until {@link #close}. Its contents are undefined. */
    public static void open(TileBuffer target, View to, int row, int rows, int col, int cols, @Nullable String at) {
        openMatrix(target, to, row, rows, col, cols, true, at);
    }

    /** Like {@link #open}, but the target holds what is in the region now. */
    public static void openForAdd(
            TileBuffer target, View to, int row, int rows, int col, int cols, @Nullable String at) {
        openMatrix(target, to, row, rows, col, cols, false, at);
    }

    public static void openRow(TileBuffer target, View to, int start, int size, @Nullable String at) {
        openVector(target, to, start, 1, size, true, at);
    }

    public static void openColumn(TileBuffer target, View to, int start, int size, @Nullable String at) {
        openVector(target, to, start, size, 1, true, at);
    }

    public static void openRowForAdd(TileBuffer target, View to, int start, int size, @Nullable String at) {
        openVector(target, to, start, 1, size, false, at);
    }

    public static void openColumnForAdd(TileBuffer target, View to, int start, int size, @Nullable String at) {
        openVector(target, to, start, size, 1, false, at);
    }

    /** For two targets of one loop. If they may overlap, the later one waits until it is closed, and so wins. */
    public static void keepApart(TileBuffer later, TileBuffer earlier, @Nullable String at) {
        if (later.isBorrowed() && Overlap.mayOverlap(earlier.elsewhere(), later.elsewhere())) {
            later.beRemote(true);
            later.settle(at);
        }
    }

    /** Writes an open target out, unless it has been written where it lies. */
    public static void close(TileBuffer target) {
        target.flush();
    }

    private static void openMatrix(
            TileBuffer target, View to, int row, int rows, int col, int cols, boolean unread, @Nullable String at) {
        to.requireRegion(row, rows, col, cols, at);
        target.elsewhere().setMatrix(to, row, rows, col, cols);
        take(target, to, unread, at);
    }

    private static void openVector(
            TileBuffer target, View to, int start, int rows, int cols, boolean unread, @Nullable String at) {
        to.requireVectorRun(start, rows * cols, at);
        target.elsewhere().setVector(to, start, rows, cols);
        take(target, to, unread, at);
    }

    private static void take(TileBuffer target, View to, boolean unread, @Nullable String at) {
        target.refer(unread);
        if (target.step == 0 || to.forbidsWrites()) {
            requireWritable(to, target, at);
        }
        SlowPaths.note(target, at);
        target.settleIfSmall(unread, at);
    }

    private static void requireWritable(View to, TileBuffer tile, @Nullable String at) {
        to.requireStores(tile.type(), at);
        to.writable(at);
    }

    private static void write(TileBuffer tile, @Nullable String at) {
        Plane place = tile.elsewhere();
        tile.detachFrom(place, at);
        place.copyFrom(tile.storage(), tile.offset, tile.stride);
    }
}
