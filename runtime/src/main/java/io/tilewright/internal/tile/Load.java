package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Loads tiles of the buffer's type. Each checks bounds and type even when the tile is empty. It borrows the tensor's
 * array where the layout allows; otherwise it converts a small tile at once, and leaves a larger one remote.
 */
public final class Load {

    /** A shorter row is copied in less time than a loop takes to find it. */
    private static final int SHORTEST_PICKED_ROW = 32;

    private static final int SHORTEST_LONG_RUN = Math.max(2, Platform.lanes());

    private Load() {}

    public static void matrix(TileBuffer into, View from, int row, int rows, int col, int cols, @Nullable String at) {
        from.requireRegion(row, rows, col, cols, at);
        if (rows > 0 && hasLongRuns(into, from, 1, cols)) {
            into.point(
                    from.storage(at),
                    (int) from.indexOf(row, col),
                    rows == 1 ? cols : (int) from.stride(0),
                    rows,
                    cols);
            return;
        }
        into.elsewhere().setMatrix(from, row, rows, col, cols);
        take(into, from, at);
    }

    public static void asRow(TileBuffer into, View from, int start, int size, @Nullable String at) {
        vector(into, from, start, 1, size, at);
    }

    public static void asColumn(TileBuffer into, View from, int start, int size, @Nullable String at) {
        vector(into, from, start, size, 1, at);
    }

    /** Loads a region that may reach outside the matrix, where it holds {@code fill}. */
    public static void padded(
            TileBuffer into, View from, int row, int rows, int col, int cols, double fill, @Nullable String at) {
        int top = Math.max(row, 0);
        int left = Math.max(col, 0);
        long height = Math.min((long) row + rows, from.rows(at)) - top;
        long width = Math.min((long) col + cols, from.cols(at)) - left;
        if (height == rows && width == cols) {
            matrix(into, from, top, rows, left, cols, at);
            return;
        }
        from.requireLoadsAs(into.type(), at);
        from.readable(at);
        into.allocate(rows, cols, at);
        into.fill(fill);
        if (height > 0 && width > 0) {
            Plane inside = into.elsewhere();
            inside.setMatrix(from, top, (int) height, left, (int) width);
            inside.copyTo(into.storage(), into.at(top - row) + (left - col), cols);
        }
    }

    /** Loads the rows that a column of indices names. Long rows that a loop can read where they lie stay there. */
    public static void gatherRows(
            TileBuffer into, View from, TileBuffer indices, int col, int cols, @Nullable String at) {
        from.requireRegion(0, 0, col, cols, at);
        from.requireLoadsAs(into.type(), at);
        Indexed.requireOnFirstAxis(from, indices, at);
        from.readable(at);
        into.elsewhere().setMatrix(from, 0, from.rows(at), col, cols);
        into.pick(indices, at);
        if (cols < SHORTEST_PICKED_ROW || !into.isReachable(cols)) {
            into.settle(at);
        }
    }

    /** A load that only a matmul will read, which takes any type and layout where it lies. */
    public static void operand(TileBuffer into, View from, int row, int rows, int col, int cols, @Nullable String at) {
        from.requireRegion(row, rows, col, cols, at);
        into.elsewhere().setMatrix(from, row, rows, col, cols);
        into.refer(false);
        if (into.isRemote()) {
            from.requireLoadsAs(into.type(), at);
            from.readable(at);
        }
    }

    /** Whether runs of this length along an axis can be borrowed at once. Most can, and a small call notices the short cut. */
    private static boolean hasLongRuns(TileBuffer into, View from, int axis, int length) {
        Storage memory = from.storage(null);
        return length >= SHORTEST_LONG_RUN
                && from.stride(axis) == 1
                && memory.type() == into.type()
                && memory.array() != null
                && !from.isPacked();
    }

    private static void vector(TileBuffer into, View from, int start, int rows, int cols, @Nullable String at) {
        from.requireVectorRun(start, rows * cols, at);
        if (hasLongRuns(into, from, 0, rows * cols)) {
            into.point(from.storage(at), (int) from.offset() + start, cols, rows, cols);
            return;
        }
        into.elsewhere().setVector(from, start, rows, cols);
        take(into, from, at);
    }

    private static void take(TileBuffer into, View from, @Nullable String at) {
        into.refer(false);
        if (into.step == 0) {
            from.requireLoadsAs(into.type(), at);
            from.readable(at);
        }
        SlowPaths.note(into, at);
        into.settleIfSmall(false, at);
    }
}
