package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.scalar.RangeOp;

/** Needs simplified IR with its size checks. Reports those that compare two different constants. */
public final class CheckSizes {
    private CheckSizes() {}

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        kernel.body().walk(op -> {
            if (op.is(RangeOp.SAME)
                    && op.operand(0).constant() instanceof Integer first
                    && op.operand(1).constant() instanceof Integer second
                    && !first.equals(second)) {
                diagnostics.error(op.location(), ShapeMessage.SIZE_MISMATCH, op.operand(2), first, second);
            }
        });
    }
}
