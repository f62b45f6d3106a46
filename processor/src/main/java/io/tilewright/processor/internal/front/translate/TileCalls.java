package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.TileOp;
import java.util.List;
import java.util.Locale;

/** The methods of {@code Tile}, {@code IntTile} and {@code Mask}, and the functions that make them. */
final class TileCalls {
    private static final TileType.Axis RANGE = TileType.Axis.RANGE;
    private static final TileType.Axis UNIT = TileType.Axis.UNIT;

    private TileCalls() {}

    static List<Value> ofKernels(EvaluatedCall call) {
        return switch (call.name()) {
            case "zeros" ->
                call.emitTile(Elementwise.SPLAT, RANGE, RANGE, List.of(Value.of(0f), call.size(0), call.size(1)));
            case "full" ->
                call.emitTile(Elementwise.SPLAT, RANGE, RANGE, List.of(call.value(2), call.size(0), call.size(1)));
            case "fullColumn" ->
                call.emitTile(Elementwise.SPLAT, RANGE, UNIT, List.of(call.value(1), call.size(0), Value.ONE));
            case "fullRow" ->
                call.emitTile(Elementwise.SPLAT, UNIT, RANGE, List.of(call.value(1), Value.ONE, call.size(0)));
            case "rowIndices" ->
                call.emitTile(Elementwise.INDICES, RANGE, UNIT, List.of(call.value(0), call.size(0), Value.ONE));
            case "colIndices" ->
                call.emitTile(Elementwise.INDICES, UNIT, RANGE, List.of(call.value(0), Value.ONE, call.size(0)));
            default -> elementwise(call);
        };
    }

    static List<Value> ofTile(EvaluatedCall call) {
        String name = call.name();
        if (name.matches("(row|col)(Sum|Prod|Max|Min)")) {
            return reduce(call, name.substring(3), name.startsWith("row") ? Reduction.Over.ROW : Reduction.Over.COL);
        }
        if (call.type() == Primitive.FLOAT) {
            return reduce(call, name, Reduction.Over.ALL);
        }
        return switch (name) {
            case "rows" -> List.of(Value.ZERO, call.query(TileOp.ROWS, "Rows"));
            case "cols" -> List.of(Value.ZERO, call.query(TileOp.COLS, "Cols"));
            case "transpose" -> call.emit(TileOp.TRANSPOSE);
            case "slice" -> call.emit(TileOp.SLICE);
            case "rowArgMax" -> call.emit(TileOp.ARG_MAX);
            case "rowArgMin" -> call.emit(TileOp.ARG_MIN);
            case "matmul" -> call.emit(Matmul.PLAIN);
            case "div" -> call.emit(call.type() == ApiType.INT_TILE ? Elementwise.INT_DIV : Elementwise.DIV);
            default -> elementwise(call);
        };
    }

    private static List<Value> reduce(EvaluatedCall call, String fold, Reduction.Over over) {
        return call.emit(new Reduction(Reduction.Fold.valueOf(fold.toUpperCase(Locale.ROOT)), over));
    }

    /** By name, so a new elementwise operation needs nothing here. */
    private static List<Value> elementwise(EvaluatedCall call) {
        for (Elementwise operation : Elementwise.values()) {
            if (operation.arity() == call.arguments().size()
                    && operation.methodName().equals(call.name())) {
                return call.emit(operation);
            }
        }
        throw call.unsupported();
    }
}
