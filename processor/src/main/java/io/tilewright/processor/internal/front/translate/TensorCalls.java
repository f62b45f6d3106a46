package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import io.tilewright.processor.internal.ir.tile.LoadOp;
import io.tilewright.processor.internal.ir.tile.StoreOp;
import java.util.List;

/** The methods of {@code Tensor}. */
final class TensorCalls {
    private static final Value F32 = Value.constant(Handle.DTYPE, "F32");
    private static final TileType.Axis RANGE = TileType.Axis.RANGE;
    private static final TileType.Axis UNIT = TileType.Axis.UNIT;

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
            case "packed" -> call.emit(TensorOp.PACK);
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
            case "load" -> call.emitTile(LoadOp.MATRIX, call.axis(1), call.axis(2), matrixOperands(call));
            case "loadInts" -> call.emitTile(LoadOp.INTS, call.axis(1), call.axis(2), matrixOperands(call));
            case "loadPadded" -> call.emitTile(LoadOp.PADDED, RANGE, RANGE, call.flat());
            case "loadAsRow" -> call.emitTile(LoadOp.AS_ROW, UNIT, RANGE, call.flat());
            case "loadAsColumn" -> call.emitTile(LoadOp.AS_COLUMN, RANGE, UNIT, call.flat());
            case "loadIntsAsRow" -> call.emitTile(LoadOp.INTS_AS_ROW, UNIT, RANGE, call.flat());
            case "loadIntsAsColumn" -> call.emitTile(LoadOp.INTS_AS_COLUMN, RANGE, UNIT, call.flat());
            case "gatherRows" -> call.emitTile(LoadOp.GATHER_ROWS, TileType.Axis.UNKNOWN, RANGE, call.flat());
            case "store" ->
                call.arguments().size() == 3
                        ? call.emit(StoreOp.VECTOR)
                        : call.emit(StoreOp.MATRIX, matrixOperands(call));
            case "storeAdd" -> call.emit(StoreOp.ADD, matrixOperands(call));
            case "scatterAddRows" -> call.emit(StoreOp.SCATTER_ADD);
            default -> throw call.unsupported();
        };
    }

    private static Value size(EvaluatedCall call) {
        return call.query(
                TensorOp.SIZE, call.value(1).constant() instanceof Integer axis && axis >= 0 ? "Size" + axis : "Size");
    }

    /** The tensor, its rows, its columns, and the tile if there is one. */
    private static List<Value> matrixOperands(EvaluatedCall call) {
        List<Value> tile = call.arguments().size() > 3 ? List.of(call.value(3)) : List.of();
        return EvaluatedCall.join(List.of(call.value(0)), call.span(1), call.span(2), tile);
    }
}
