package io.tilewright.internal.tile;

import io.tilewright.internal.memory.FloatPlanes;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tile as generated loops see it: element (i, j) is {@code data[at(i) + j]}. When there is one column the stride is
 * 1, so a column is contiguous. An int tile is held as raw bits. A buffer either <i>owns</i> dense storage, which grows
 * on demand and is kept, or <i>borrows</i> part of a tensor's array. One thread uses it at a time.
 */
@SuppressWarnings("ReferenceEquality") // Arrays and buffers are the same only if they are the same object.
public final class TileBuffer {
    /** The most elements in a tile that needs storage of its own. */
    public static final int MAX_ELEMENTS = TileLimit.MAX_ELEMENTS;

    /** The floats in 4 KiB. A load waits for an earlier store that is a multiple of this away. */
    private static final int PAGE = 1024;

    /** Buffers are allocated end to end. With this remainder, their elements lie well apart within a page. */
    private static final int STAGGER = 388;

    private static final float[] EMPTY = new float[0];

    public float[] data = EMPTY;
    public int offset;
    public int stride;
    public int rows;
    public int cols;

    /** The distance between columns: 1, except after {@link Load#operand}. */
    public int colStride = 1;
    /** Only after {@link Load#operand}: the tile is part of a packed matrix, whose panels start at the offset. */
    public boolean packed;
    /** Where in the packed matrix the tile starts. */
    public int packedRow;

    public int packedCol;
    /** The rows of the whole packed matrix. */
    public int packedDepth;

    private float[] own = EMPTY;
    /** The most elements of {@link #own} that a tile has had since {@link #takeNeededBytes}. */
    private int needed;
    /** Where {@link Store#close} must write this buffer; absent unless it is an open target that could not borrow. */
    View destination = new View();

    public TileBuffer() {}

    /** The index in {@link #data} at which a row starts. */
    public int at(int row) {
        return offset + row * stride;
    }

    public boolean isBorrowed() {
        return data != own;
    }

    /** The memory that the buffer keeps between uses. */
    public long retainedBytes() {
        return (long) own.length * Float.BYTES;
    }

    /** How much of that memory was needed since this was last asked. */
    public long takeNeededBytes() {
        long bytes = (long) needed * Float.BYTES;
        needed = 0;
        return bytes;
    }

    /** Becomes an owned tile with undefined contents; but if it already owns that shape, they are kept. */
    public void allocate(int newRows, int newCols, @Nullable String at) {
        reserve(newRows, newCols, at);
        point(own, 0, newCols, newRows, newCols);
    }

    /** Sets every element; in an open store target, those may be the tensor's. */
    public void fill(float value) {
        if (stride == cols) {
            Arrays.fill(data, offset, offset + rows * cols, value);
        } else {
            for (int i = 0; i < rows; i++) {
                Arrays.fill(data, at(i), at(i) + cols, value);
            }
        }
    }

    /** Becomes an owned copy of {@code source}. */
    public void copy(TileBuffer source, @Nullable String at) {
        if (source == this) {
            takeOwnCopy(at);
        } else {
            allocate(source.rows, source.cols, at);
            source.copyTo(own);
        }
    }

    /** Exchanges everything with {@code other}, without copying elements. */
    public void swap(TileBuffer other) {
        float[] array = data;
        data = other.data;
        other.data = array;
        array = own;
        own = other.own;
        other.own = array;

        int value = offset;
        offset = other.offset;
        other.offset = value;
        value = stride;
        stride = other.stride;
        other.stride = value;
        value = rows;
        rows = other.rows;
        other.rows = value;
        value = cols;
        cols = other.cols;
        other.cols = value;
        value = colStride;
        colStride = other.colStride;
        other.colStride = value;

        if (packed || other.packed || !destination.isAbsent() || !other.destination.isAbsent()) {
            swapRareState(other);
        }
    }

    /** Becomes an owned 0 x 0 tile that refers to no tensor. Its own storage is kept. */
    public void clear() {
        point(own, 0, 0, 0, 0);
        destination.clear();
    }

    /** Copies a borrowed tile into the buffer's own storage. A packed operand cannot change, so it stays borrowed. */
    public void detach(@Nullable String at) {
        if (!packed) {
            takeOwnCopy(at);
        }
    }

    private void takeOwnCopy(@Nullable String at) {
        if (isBorrowed()) {
            reserve(rows, cols, at);
            copyTo(own);
            point(own, 0, cols, rows, cols);
        }
    }

    /** Detaches only if writing to {@code written} could change the tile. */
    public void detachFrom(View written, @Nullable String at) {
        if (isBorrowed() && mayOverlap(written)) {
            detach(at);
        }
    }

    /** Detaches only if writing or closing the open store target could change the tile. */
    public void detachFrom(TileBuffer target, @Nullable String at) {
        if (isBorrowed() && mayOverlap(target)) {
            detach(at);
        }
    }

    /** Like {@link #detachFrom(TileBuffer, String)}, but not when the two are exactly the same elements. */
    public void detachUnlessSame(TileBuffer target, @Nullable String at) {
        boolean same = data == target.data
                && offset == target.offset
                && stride == target.stride
                && rows == target.rows
                && cols == target.cols
                && colStride == 1;
        if (!same) {
            detachFrom(target, at);
        }
    }

    /** Becomes a region of {@code array} whose columns are adjacent. */
    void point(float[] array, int first, int rowStride, int newRows, int newCols) {
        // Storing a reference costs a garbage collector's barrier, and in a loop it is mostly there already.
        if (data != array) {
            data = array;
        }
        offset = first;
        stride = rowStride;
        rows = newRows;
        cols = newCols;
        colStride = 1;
        packed = false;
    }

    /** Detaches only if storing this tile to a region of its shape could change it. */
    void detachFrom(Storage memory, long first, long down, long across, @Nullable String at) {
        if (memory.heapBase() != data) {
            return;
        }
        // Memory of another type laid over the array is too rare to be worth measuring.
        if (memory.floats() == null
                || Overlap.mayOverlap((int) first, (int) down, (int) across, rows, cols, offset, stride, rows, cols)) {
            detach(at);
        }
    }

    /** A packed matrix is never written, so nothing overlaps it. */
    private boolean mayOverlap(View written) {
        return !packed && Overlap.mayOverlap(written, data, offset, stride, colStride, rows, cols);
    }

    private boolean mayOverlap(TileBuffer target) {
        if (data != target.data) {
            return mayOverlap(target.destination);
        }
        return Overlap.mayOverlap(
                offset, stride, colStride, rows, cols, target.offset, target.stride, target.rows, target.cols);
    }

    private void copyTo(float[] dense) {
        if (packed) {
            PanelLayout.unpack(data, offset, packedDepth, packedRow, rows, packedCol, cols, dense, 0, cols);
        } else {
            FloatPlanes.copy(data, offset, stride, colStride, dense, 0, cols, 1, rows, cols);
        }
    }

    private void swapRareState(TileBuffer other) {
        boolean wasPacked = packed;
        packed = other.packed;
        other.packed = wasPacked;
        int value = packedRow;
        packedRow = other.packedRow;
        other.packedRow = value;
        value = packedCol;
        packedCol = other.packedCol;
        other.packedCol = value;
        value = packedDepth;
        packedDepth = other.packedDepth;
        other.packedDepth = value;
        View view = destination;
        destination = other.destination;
        other.destination = view;
    }

    private void reserve(int newRows, int newCols, @Nullable String at) {
        if ((long) newRows * newCols > own.length) {
            own = grown(newRows, newCols, at);
        }
        needed = Math.max(needed, newRows * newCols);
    }

    private float[] grown(int newRows, int newCols, @Nullable String at) {
        int count = TileLimit.count(newRows, newCols, at);
        // Growing by a quarter or more keeps a tile that widens in each iteration from allocating in each.
        int roomy = Math.min(own.length + own.length / 4, TileLimit.MAX_ELEMENTS);
        int length = Math.max(count, roomy);
        try {
            return new float[length < PAGE ? length : length + Math.floorMod(STAGGER - length, PAGE)];
        } catch (OutOfMemoryError e) {
            throw TileLimit.outOfMemory(newRows, newCols, e, at);
        }
    }
}
