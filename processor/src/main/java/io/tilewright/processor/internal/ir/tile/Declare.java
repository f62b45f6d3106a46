package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Value;
import java.util.Set;

/** Declares a buffer, which is the result. */
public enum Declare implements Operation {
    BUFFER,
    /** Operand: the buffer that this one is another name for. */
    REUSE;

    /** The buffer that a REUSE is another name for. */
    public static Value original(Op reuse) {
        return reuse.operand(0);
    }

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.ALLOCATES);
    }
}
