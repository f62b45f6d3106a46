package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Value;

/** What shape inference offers the size rule of a {@link TileOperation}. */
public interface Sizes {
    Size of(Value tile);

    /** Places a check before the operation. {@code what} names the two sizes in its message. */
    void requireSame(Value first, Value second, String what);
}
