package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/** Declares a buffer, which is the result. */
public enum Declare implements Operation {
    BUFFER,
    /** Operand: the buffer that this one is another name for. */
    REUSE;

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.ALLOCATES);
    }
}
