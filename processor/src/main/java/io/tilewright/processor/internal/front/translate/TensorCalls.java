package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import java.util.List;

/** The methods of {@code Tensor}. Its loads and stores are in {@link TileCalls}. */
final class TensorCalls {
    private static final Value F32 = Value.constant(Handle.DTYPE, "F32");

    private TensorCalls() {}

    static List<Value> ofTensor(EvaluatedCall call) {
        return switch (call.name()) {
            case "zeros" -> {
                boolean typed = !call.arguments().isEmpty() && call.typeOf(0) == ApiType.DTYPE;
                yield call.emit(TensorOp.ZEROS, typed ? call.flat() : EvaluatedCall.join(List.of(F32), call.flat()));
            }
            case "dtype" -> call.emit(TensorOp.DTYPE);
            case "ndim" -> List.of(call.query(TensorOp.NDIM, "Ndim"));
            case "size" -> List.of(size(call));
            case "axis" -> List.of(Value.ZERO, size(call));
            case "rows" -> List.of(Value.ZERO, call.query(TensorOp.ROWS, "Rows"));
            case "cols" -> List.of(Value.ZERO, call.query(TensorOp.COLS, "Cols"));
            case "shape" -> call.flat();
            case "select" -> call.emit(TensorOp.SELECT);
            case "slice" -> call.emit(TensorOp.SLICE);
            case "transpose" -> call.emit(TensorOp.TRANSPOSE);
            case "reshape" -> call.emit(TensorOp.RESHAPE);
            case "to" -> call.emit(TensorOp.CONVERT);
            case "packed" -> call.emit(call.arguments().size() == 1 ? TensorOp.PACK : TensorOp.PACK_AS);
            case "copyFrom" -> call.emit(TensorOp.COPY_FROM);
            case "fill" -> call.emit(TensorOp.FILL);
            case "get", "getInt", "getLong", "getDouble" ->
                call.emit(new ElementAccess(
                        false,
                        ((Primitive) call.type()).scalar(),
                        call.arguments().size() - 1));
            case "set", "setInt", "setLong", "setDouble" ->
                call.emit(new ElementAccess(
                        true,
                        (Scalar) call.flat().getLast().type(),
                        call.arguments().size() - 2));
            default -> TileCalls.of(ApiType.TENSOR, call);
        };
    }

    private static Value size(EvaluatedCall call) {
        return call.query(
                TensorOp.SIZE, call.value(1).constant() instanceof Integer axis && axis >= 0 ? "Size" + axis : "Size");
    }
}
