package io.tilewright.internal.memory;

import io.tilewright.internal.warm.LoopSet;

/**
 * Copies rectangles from one type of element to another, or to the same. The module {@code loops} generates a subclass
 * for each pair of types, and {@link Planes} chooses among its methods.
 */
abstract class Converter extends LoopSet {
    /** Rows of at least a vector, whose elements are adjacent on both sides. */
    abstract void rows(Storage from, long at, long down, Storage to, long toAt, long toDown, int rows, int cols);

    abstract void strided(
            Storage from,
            long at,
            long down,
            long across,
            Storage to,
            long toAt,
            long toDown,
            long toAcross,
            int rows,
            int cols);

    /** Between arrays, from adjacent elements down the columns to adjacent ones along the rows; a vector or more each way. */
    void transpose(Storage from, long at, long across, Storage to, long toAt, long toDown, int rows, int cols) {
        strided(from, at, 1, across, to, toAt, toDown, 1, rows, cols);
    }
}
