package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Op;

/** An operation that one call into the runtime performs, once its tiles are in memory. */
public interface Delegated extends TileOperation {
    /** That {@link BufferCall}, in place of {@code op}. */
    Op toCall(Op op);
}
