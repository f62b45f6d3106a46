package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.warm.LoopSet;

/** Multiplies a few rows of A by a few columns of B, with the sums in registers. Its subclasses are generated. */
abstract class Microkernel extends LoopSet {
    /**
     * A kernel with its size.
     *
     * @param copyStride 0 if it reads A where it lies, and else the stride of the copy that it reads from index 0
     */
    record Shaped(Microkernel code, int rows, int cols, int copyStride) {}

    final Shaped shaped(DType type, int rows, int vectors, int copyStride) {
        return new Shaped(this, rows, vectors * Workspace.lanes(type), copyStride);
    }

    /**
     * Sets {@code strip.rows} rows of c to the strip's rows of A times the columns of B that start at {@code bAt}, or adds
     * that to them. It does the same for the next panels, if there are several.
     */
    abstract void run(Strip strip, long bAt, Object c, int cAt, int cDown, int panels);

    /** Makes the copy of A that this kernel reads, of rows that are at least a vector deep. */
    void copyStrip(Object from, int at, int down, Strip to) {
        throw new IllegalStateException(getClass().getName() + " reads no copy");
    }
}
