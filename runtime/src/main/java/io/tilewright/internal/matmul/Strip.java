package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.Storage;

/** What stays the same while a microkernel moves along a few rows of the result. A has contiguous rows; B is in panels. */
final class Strip {
    Object a = Workspace.array(Operand.NOTHING);
    int aAt;
    int aDown;
    Storage b = Operand.NOTHING;
    int panelStride;

    int rows;
    int depth;

    /** Whether the product is added to the result. */
    boolean adds;

    /** Lets go of the user's memory. */
    void clear() {
        a = Workspace.array(Operand.NOTHING);
        b = Operand.NOTHING;
    }
}
