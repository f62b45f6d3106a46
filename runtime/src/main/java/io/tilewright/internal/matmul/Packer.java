package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.warm.LoopSet;

/** Copies from an array into panels, or a strip, of the same type. Its subclasses are generated. */
abstract class Packer extends LoopSet {
    /** Fills whole panels from a block whose rows are contiguous. */
    abstract void fill(Object from, int at, int down, Storage to, long toAt, int panelStride, int depth, int panels);

    /** Fills columns of one panel from the rows of a block, which is at least a vector each way. */
    abstract void turn(Object from, int at, int down, Storage to, long toAt, int depth, int cols);

    /** Copies the main kernel's number of rows, of which {@code rows} are real. They are at least a vector deep. */
    abstract void copyStrip(Object from, int at, int down, Object to, int toAt, int toDown, int rows, int depth);
}
