package io.tilewright.processor.internal.ir.scalar;

import static io.tilewright.processor.internal.ir.Handle.STRING;
import static io.tilewright.processor.internal.ir.Scalar.BOOLEAN;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/** Checked arithmetic on ranges, and assertions. */
public enum RangeOp implements Builtin {
    /** Start and end, to the size. */
    SIZE("size", INT, INT),
    /** Start, size and distance, to the new start. */
    SHIFT("shift", INT, INT, INT),
    /** Size, i and n, to the distance of part i from the start. */
    PART_OFFSET("partOffset", INT, INT, INT),
    PART_SIZE("partSize", INT, INT, INT),
    /** Size and block size, to the number of blocks. */
    COUNT("count", INT, INT),
    /** Start, size, block size, and a block's start and size, to its index. */
    INDEX_OF("indexOf", INT, INT, INT, INT, INT),
    /** Two sizes that must be equal, and what they are, such as "the sizes given to same". No result. */
    SAME("same", INT, INT, STRING),
    /** A condition and a message. No result. */
    REQUIRE("require", BOOLEAN, STRING);

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    RangeOp(String method, Type... operands) {
        call = RuntimeCall.of("memory.Ranges", method, operands).failing();
    }

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public RuntimeCall call() {
        return call;
    }
}
