package io.tilewright.internal.memory;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A mutable description of a rectangle of a {@link Storage}: one with two strides, or part of a packed matrix. It is
 * <i>absent</i> until it is set. Nothing here checks bounds or access.
 */
@SuppressWarnings(
        "ReferenceEquality") // Storing a reference costs a collector's barrier, and it is mostly there already.
public final class Plane {
    private @Nullable Storage storage;

    /** The first element; of a packed matrix, where its panels start. */
    private long first;

    private long down;
    private long across;
    private int rows;
    private int cols;

    /** The rows of the whole packed matrix, or 0 if the rectangle has strides. */
    private int packedDepth;

    private int packedRow;
    private int packedCol;

    public void set(Storage memory, long firstElement, long rowStride, long colStride, int rowCount, int colCount) {
        if (storage != memory) {
            storage = memory;
        }
        first = firstElement;
        down = rowStride;
        across = colStride;
        rows = rowCount;
        cols = colCount;
        packedDepth = 0;
    }

    /** Becomes part of a matrix. */
    public void setMatrix(View matrix, int row, int rowCount, int col, int colCount) {
        if (matrix.isPacked()) {
            set(matrix.storage(null), matrix.offset(), matrix.stride(0), 1, rowCount, colCount);
            packedDepth = matrix.extent(0);
            packedRow = row;
            packedCol = col;
        } else {
            set(matrix.storage(null), matrix.indexOf(row, col), matrix.stride(0), matrix.stride(1), rowCount, colCount);
        }
    }

    /** Becomes part of a vector, as one row or one column. */
    public void setVector(View vector, int start, int rowCount, int colCount) {
        long step = vector.stride(0);
        set(vector.storage(null), vector.offset() + start * step, step, step, rowCount, colCount);
    }

    /** Becomes part of another, which may be this one. */
    public void setPart(Plane whole, int row, int rowCount, int col, int colCount) {
        int depth = whole.packedDepth;
        long start = depth == 0 ? whole.first + row * whole.down + col * whole.across : whole.first;
        packedRow = whole.packedRow + row;
        packedCol = whole.packedCol + col;
        set(whole.storage(), start, whole.down, whole.across, rowCount, colCount);
        packedDepth = depth;
    }

    /** Exchanges the axes of a rectangle that has strides. */
    public void turn() {
        set(storage(), first, across, down, cols, rows);
    }

    public void clear() {
        if (storage != null) {
            storage = null;
        }
    }

    public boolean isAbsent() {
        return storage == null;
    }

    public boolean isPacked() {
        return packedDepth != 0;
    }

    public Storage storage() {
        return Objects.requireNonNull(storage);
    }

    public long first() {
        return first;
    }

    public long down() {
        return down;
    }

    public long across() {
        return across;
    }

    public int rows() {
        return rows;
    }

    public int cols() {
        return cols;
    }

    public int packedDepth() {
        return packedDepth;
    }

    public int packedRow() {
        return packedRow;
    }

    public int packedCol() {
        return packedCol;
    }

    /** Whether the elements of each row, or of the only column, are adjacent. */
    public boolean hasAdjacentRuns() {
        return packedDepth == 0 && (cols == 1 ? rows == 1 || down == 1 : across == 1);
    }

    /** Whether all its elements are adjacent, in row-major order, and an int counts them. */
    public boolean isOneRun() {
        return hasAdjacentRuns() && (rows == 1 || down == cols) && (long) rows * cols <= Storage.MAX_ARRAY_LENGTH;
    }

    /** Whether its columns, rather than its rows, run along memory. */
    public boolean isColumnMajor() {
        return packedDepth == 0 && rows > 1 && cols > 1 && down < across;
    }

    /** Converts its elements into rows of {@code to}. */
    public void copyTo(Storage to, long toAt, long toDown) {
        if (packedDepth == 0) {
            Planes.copy(storage(), first, down, across, to, toAt, toDown, 1, rows, cols);
            return;
        }
        for (int col = 0, width; col < cols; col += width) {
            width = Math.min((int) (down - (packedCol + col) % down), cols - col);
            long at = first + PanelLayout.index(packedRow, packedCol + col, packedDepth, (int) down);
            Planes.copy(storage(), at, down, 1, to, toAt + col, toDown, 1, rows, width);
        }
    }

    /** Converts rows of {@code from} into its elements. */
    public void copyFrom(Storage from, long at, long fromDown) {
        Planes.copy(from, at, fromDown, 1, storage(), first, down, across, rows, cols);
    }

    /** Whether both are the same elements, of the same type, in the same order. */
    public boolean isSameAs(Plane other) {
        return Overlap.startTogether(storage(), first, other.storage(), other.first)
                && packedDepth == 0
                && rows == other.rows
                && cols == other.cols
                && (rows == 1 || down == other.down)
                && (cols == 1 || across == other.across);
    }
}
