package io.tilewright.processor.internal.ir.fifo;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Locale;
import java.util.Set;

/** A step at one end of a FIFO. The front end makes PUSH and POP, and lowering places the rest around them. */
public record FifoOp(Step step, FifoEnd end) implements Operation {
    public enum Step {
        /** Waits for a free slot. */
        RESERVE,
        /** Operand: the tile. Once lowered, it gives up that buffer's memory. */
        PUSH,
        /** A push of a buffer that is still needed. */
        PUSH_COPY,
        /** Waits for a tile. */
        AWAIT,
        /** Result: the tile. */
        POP,
        FREE
    }

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.FAILS, Effect.SYNCHRONIZES);
    }

    @Override
    public String mnemonic() {
        return "fifo." + step.name().toLowerCase(Locale.ROOT) + "<" + end + ">";
    }
}
