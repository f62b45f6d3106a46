package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.warm.LoopSet;

/** The loops of small products, over arrays of one type. Its subclasses are generated. */
abstract class SmallLoops extends LoopSet {
    /** The most rows and columns of B for {@link #byTiny}. */
    static final int TINY = 4;

    static SmallLoops of(DType type) {
        return type == DType.F32 ? F32SmallLoops.INSTANCE : F64SmallLoops.INSTANCE;
    }

    /** Sets c to a times b plus the addend. Each array but a must have room for a vector from the start of each row. */
    abstract void inStrips(
            Object a,
            int aAt,
            int aDown,
            Object b,
            int bAt,
            int bDown,
            Object c,
            int cAt,
            int cDown,
            Object addend,
            int addendAt,
            int addendDown,
            int rows,
            int depth,
            int cols);

    /** Does {@code count} products, whose matrices lie a step apart. */
    abstract void byTiny(
            Object a,
            int aAt,
            int aDown,
            Object b,
            int bAt,
            int bDown,
            Object c,
            int cAt,
            int cDown,
            boolean adds,
            int rows,
            int depth,
            int cols,
            int count,
            int aStep,
            int bStep,
            int cStep);

    abstract void add(Object from, int at, Object to, int toAt, int toStep, int count);
}
