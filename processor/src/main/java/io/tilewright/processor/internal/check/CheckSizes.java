package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.scalar.RangeOp;

/** Needs simplified IR with its size checks. Reports those that compare two different constants. */
public final class CheckSizes {
    private static final String BROADCAST_ADVICE =
            ". Only a unit axis broadcasts, and only in arithmetic: load an [n, 1]"
                    + " matrix with load(rows, 0), and a [1, n] one with load(0, cols)";

    private CheckSizes() {}

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        kernel.body().walk(op -> {
            if (op.is(RangeOp.SAME)
                    && op.operand(0).constant() instanceof Integer first
                    && op.operand(1).constant() instanceof Integer second
                    && !first.equals(second)) {
                String advice = first == 1 || second == 1 ? BROADCAST_ADVICE : " (only unit axes broadcast)";
                diagnostics.error(op.location(), ShapeMessage.SIZE_MISMATCH, op.operand(2), first, second, advice);
            }
        });
    }
}
