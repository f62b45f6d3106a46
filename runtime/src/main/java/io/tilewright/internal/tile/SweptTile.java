package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.tile.Sweep.Axes;
import org.jspecify.annotations.Nullable;

/** One operand of a {@link Sweep}: where all of it lies, and a buffer for the current piece. */
final class SweptTile {
    final Plane whole = new Plane();
    final TileBuffer piece = new TileBuffer(DType.F32);

    private final Totals totals = new Totals();
    private Axes axes = Axes.BOTH;
    private boolean written;
    private Sweep.@Nullable Fold fold;

    /** Whether the piece is that of the last call, and whether a fold is under way. */
    private boolean current;

    private boolean opensFold;
    private int firstRow;
    private int firstCol;

    void read(TileBuffer tile, Axes tileAxes) {
        set(tile, tileAxes, false, null);
    }

    void write(TileBuffer tile) {
        set(tile, Axes.BOTH, true, null);
    }

    void fold(TileBuffer tile, Axes tileAxes, Sweep.Fold tileFold) {
        set(tile, tileAxes, true, tileFold);
    }

    /** Whether its pieces can all stay where they are, in runs of this length. */
    boolean liesWell(int length, boolean isColumn, boolean reachesOffHeap) {
        Storage memory = whole.storage();
        if (memory.type() != piece.type() || !whole.hasAdjacentRuns()) {
            return false;
        }
        if (memory.array() == null) {
            return reachesOffHeap && memory.isNative() && length >= Platform.lanes() && isRun(isColumn);
        }
        long lastRun = whole.first() + (whole.rows() - 1) * whole.down();
        return length >= Platform.lanes() || memory.capacity() - lastRun >= Platform.lanes();
    }

    void prepare(int row, int rows, int col, int cols, boolean isColumn, boolean reachesOffHeap) {
        boolean hasRows = axes == Axes.BOTH || axes == Axes.COLUMN;
        boolean hasCols = axes == Axes.BOTH || axes == Axes.ROW;
        int top = hasRows ? row : 0;
        int height = hasRows ? rows : 1;
        int left = hasCols ? col : 0;
        int width = hasCols ? cols : 1;
        if (fold != null) {
            piece.allocate(height, width, null);
            opensFold = !current;
        } else if (!current || top != firstRow || left != firstCol) {
            piece.elsewhere().setPart(whole, top, height, left, width);
            piece.refer(written);
            int length = isColumn ? rows : cols;

            if (!((reachesOffHeap && isRun(isColumn)) ? piece.isReachable(length) : piece.isDirect(length))) {
                piece.beRemote(written);
                piece.settle(null);
            }
        }
        current = true;
        firstRow = top;
        firstCol = left;
    }

    /** {@code complete} tells whether a fold has now seen all pieces of its rows or columns. */
    void finish(boolean complete) {
        if (fold != null) {
            int length = piece.rows * piece.cols;
            int at = (int) whole.first() + firstRow + firstCol;
            current = !complete;
            if (opensFold && complete) {
                Planes.copy(piece.storage(), 0, length, 1, whole.storage(), at, length, 1, 1, length);
                return;
            }
            if (opensFold) {
                totals.start(fold, length);
            }
            totals.addAll(piece.storage(), length);
            if (complete) {
                totals.copyTo(whole.storage(), at, length);
            }
        } else if (written) {
            piece.flush();
        }
    }

    void clear() {
        whole.clear();
        piece.release();
    }

    private boolean isRun(boolean isColumn) {
        return axes == Axes.BOTH || axes == (isColumn ? Axes.COLUMN : Axes.ROW);
    }

    private void set(TileBuffer tile, Axes tileAxes, boolean isWritten, Sweep.@Nullable Fold tileFold) {
        whole.setPart(tile.plane(), 0, tile.rows, 0, tile.cols);
        piece.holding(tile.type());
        axes = tileAxes;
        written = isWritten;
        fold = tileFold;
        current = false;
    }
}
