package io.tilewright.processor.internal.ir.tensor;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/** The steps of a loop over elements that reach its tensors. */
public enum Settled implements Operation {
    /** A tensor, to its {@link Handle#ELEMENTS}. */
    ELEMENTS,
    /** An array, to its length. */
    LENGTH,
    /** An array and an index, to the element. */
    READ,
    /** The same, and the element. */
    WRITE;

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public Set<Effect> effects() {
        return Set.of(this == WRITE ? Effect.WRITES : Effect.READS);
    }

    @Override
    public String mnemonic() {
        return "settled." + Operation.super.mnemonic();
    }
}
