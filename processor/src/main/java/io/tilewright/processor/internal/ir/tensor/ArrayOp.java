package io.tilewright.processor.internal.ir.tensor;

import static io.tilewright.processor.internal.ir.Handle.DTYPE;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;

/** What a loop of element accesses asks of a tensor, to index its memory itself. */
public enum ArrayOp implements Builtin {
    /** Tensor, element type, number of axes. */
    CAN_READ(arrays("canRead", TENSOR, DTYPE, INT)),
    CAN_WRITE(arrays("canWrite", TENSOR, DTYPE, INT)),
    /** Whether two tensors have the same offset and row stride. */
    ALIKE(arrays("alike", TENSOR, TENSOR)),

    /** Whether a vector is all of an array. */
    IS_WHOLE(arrays("isWhole", TENSOR)),

    FLOATS(arrays("floats", TENSOR)),
    DOUBLES(arrays("doubles", TENSOR)),
    INTS(arrays("ints", TENSOR)),
    LONGS(arrays("longs", TENSOR)),
    OFFSET(arrays("offset", TENSOR)),
    ROW_STRIDE(arrays("rowStride", TENSOR)),
    /** Tensor, axis. */
    EXTENT(RuntimeCall.onFirst("extent", TENSOR, INT)),
    /** Tensor, axis, index, and the size of the axis. */
    CHECK(arrays("check", TENSOR, INT, INT, INT).failing());

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    ArrayOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall arrays(String method, Type... operands) {
        return RuntimeCall.of("memory.ElementArrays", method, operands);
    }

    /** The operation that gives a tensor's array of such elements. */
    public static ArrayOp arrayOf(Scalar element) {
        return valueOf(element.name() + "S");
    }

    @Override
    public List<Value> checkedIndices(Op op) {
        return this == CHECK ? List.of(op.operand(2)) : List.of();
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
        return "array." + Builtin.super.mnemonic();
    }
}
