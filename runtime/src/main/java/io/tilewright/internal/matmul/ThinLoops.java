package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.warm.LoopSet;

/** Multiplies a few vectors, the rows of x, by a matrix w of one type. Its subclasses are generated. */
abstract class ThinLoops extends LoopSet {
    /** The rows of a wide matrix that are read side by side, each a stream for the prefetcher. */
    static final int BAND = 8;

    /** Sets each vector's row of sums to its dot products with {@code count} rows of w, each at least a vector deep. */
    abstract void dots(
            Object x,
            int xAt,
            int xDown,
            Storage w,
            long wAt,
            long wDown,
            Object sums,
            int sumsAt,
            int sumsDown,
            int vectors,
            int depth,
            int count);

    /**
     * Adds to each vector's row of sums the rows of w, each times its element of that vector. There must be at least a
     * vector of columns, and blocks must be whole. The sums are kept four vectors at a time, and a vector that would
     * reach past the last column ends on it instead.
     *
     * @param band how many rows are taken across all the columns at a time
     */
    abstract void addScaledRows(
            Object x,
            int xAt,
            int xDown,
            Storage w,
            long wAt,
            long wDown,
            Object sums,
            int sumsAt,
            int sumsDown,
            int vectors,
            int depth,
            int count,
            int band);

    /** The same, with the same bits, for whole bands of {@link #BAND} rows and whole vectors. Blocks have no such loop. */
    void addLongRows(
            Object x,
            int xAt,
            int xDown,
            Storage w,
            long wAt,
            long wDown,
            Object sums,
            int sumsAt,
            int sumsDown,
            int vectors,
            int depth,
            int count) {
        addScaledRows(x, xAt, xDown, w, wAt, wDown, sums, sumsAt, sumsDown, vectors, depth, count, BAND);
    }

    /** The same for whole panels, which lie {@code wDown} apart. Up to eight vectors of sums past the last are spoiled. */
    abstract void addPanels(
            Object x,
            int xAt,
            int xDown,
            Storage w,
            long wAt,
            long wDown,
            Object sums,
            int sumsAt,
            int sumsDown,
            int vectors,
            int depth,
            int count,
            int panelVectors);
}
