package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/** Stores as the user wrote them, of float or int tiles. Fusion turns each into {@link BufferOp}s. */
public enum StoreOp implements Operation {
    /** Tensor, first row, row count, first column, column count, tile. */
    MATRIX,
    /** As MATRIX. */
    ADD,
    /** Tensor, start, size, tile. */
    VECTOR,
    /** Tensor, index column, first column, column count, tile. */
    SCATTER_ADD;

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.FAILS, Effect.READS, Effect.WRITES);
    }

    @Override
    public String mnemonic() {
        return "store." + Operation.super.mnemonic();
    }
}
