package io.tilewright.processor.internal.ir.tensor;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** The views of {@link TensorOp}, taken ahead of their place. Each keeps its failure for {@link #REACH}. */
public enum EarlyView implements Builtin {
    SELECT(early("select", TENSOR, INT, INT).failing()),
    SLICE(early("slice", TENSOR, INT, INT, INT).failing()),
    TRANSPOSE(early("transpose", TENSOR).failing()),
    REACH(early("reach", TENSOR).failing());

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    EarlyView(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall early(String method, Type... operands) {
        return RuntimeCall.of("memory.EarlyViews", method, operands);
    }

    /** Null for an operation that has no early form. */
    public static @Nullable EarlyView of(Operation kind) {

        if (!(kind instanceof TensorOp view)) {
            return null;
        }
        return switch (view) {
            case SELECT -> SELECT;
            case SLICE -> SLICE;
            case TRANSPOSE -> TRANSPOSE;
            default -> null;
        };
    }

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "early." + Builtin.super.mnemonic();
    }
}
