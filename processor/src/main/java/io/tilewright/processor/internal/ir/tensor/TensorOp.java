package io.tilewright.processor.internal.ir.tensor;

import static io.tilewright.processor.internal.ir.Effect.ALLOCATES;
import static io.tilewright.processor.internal.ir.Effect.READS;
import static io.tilewright.processor.internal.ir.Effect.WRITES;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.SHAPE;
import static io.tilewright.processor.internal.ir.RuntimeCall.onFirst;
import static io.tilewright.processor.internal.ir.Scalar.DOUBLE;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.RuntimeCall;

/** Questions to tensors, views of them, and new ones. */
public enum TensorOp implements Builtin {
    IS_NULL(onFirst("isAbsent", TENSOR)),
    NDIM(onFirst("ndim", TENSOR).failing()),
    SIZE(onFirst("size", TENSOR, INT).failing()),
    ROWS(onFirst("rows", TENSOR).failing()),
    COLS(onFirst("cols", TENSOR).failing()),
    DTYPE(onFirst("type", TENSOR).failing()),
    SELECT(onFirst("select", TENSOR, INT, INT).failing()),
    /** Tensor, axis, start, size. */
    SLICE(onFirst("slice", TENSOR, INT, INT, INT).failing()),
    TRANSPOSE(onFirst("transpose", TENSOR).failing()),
    RESHAPE(onFirst("reshape", TENSOR).failing().taking(SHAPE)),
    /** Target, source. */
    COPY_FROM(onFirst("copyFrom", TENSOR, TENSOR).failing(READS, WRITES)),
    FILL(onFirst("fill", TENSOR, DOUBLE).failing(WRITES)),
    // These four are methods of the Temporary that the emitter gives each use.
    ZEROS(onFirst("zeros", Handle.DTYPE).failing(ALLOCATES).taking(SHAPE)),
    CONVERT(onFirst("convert", TENSOR, Handle.DTYPE).failing(READS, ALLOCATES)),
    PACK(onFirst("pack", TENSOR).failing(READS, ALLOCATES)),
    PACK_AS(onFirst("packAs", TENSOR, Handle.DTYPE).failing(READS, ALLOCATES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    TensorOp(RuntimeCall call) {
        this.call = call;
    }

    @Override
    public boolean takesConstantTime() {
        return !call.effects().contains(READS)
                && !call.effects().contains(WRITES)
                && !call.effects().contains(ALLOCATES);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "tensor." + Builtin.super.mnemonic();
    }
}
