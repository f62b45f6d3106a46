package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/**
 * {@code window.allReduce(signal, op)}, by the kind of the innermost kernel that holds it. Operands: window, signal and
 * operator, which is SUM where the user gave none.
 */
public enum WindowAllReduce implements Operation {
    IN_HOST,
    /** In a vector or cube kernel. */
    IN_TILE_KERNEL;

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.FAILS, SYNCHRONIZES);
    }

    @Override
    public String mnemonic() {
        return "window.all_reduce<" + Operation.super.mnemonic() + ">";
    }
}
