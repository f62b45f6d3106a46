package io.tilewright.processor.internal.front.translate;

import static io.tilewright.processor.internal.front.tree.ApiType.DOUBLE_TILE;
import static io.tilewright.processor.internal.front.tree.ApiType.INT_TILE;
import static io.tilewright.processor.internal.front.tree.ApiType.KERNELS;
import static io.tilewright.processor.internal.front.tree.ApiType.MASK;
import static io.tilewright.processor.internal.front.tree.ApiType.TENSOR;
import static io.tilewright.processor.internal.front.tree.ApiType.TILE;
import static io.tilewright.processor.internal.ir.TileType.Axis.RANGE;
import static io.tilewright.processor.internal.ir.TileType.Axis.UNIT;
import static io.tilewright.processor.internal.ir.TileType.Axis.UNKNOWN;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.ArgExtreme;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.Gather;
import io.tilewright.processor.internal.ir.tile.GatherRows;
import io.tilewright.processor.internal.ir.tile.LoadKind;
import io.tilewright.processor.internal.ir.tile.LoadMatrix;
import io.tilewright.processor.internal.ir.tile.LoadVector;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.Scan;
import io.tilewright.processor.internal.ir.tile.Scatter;
import io.tilewright.processor.internal.ir.tile.ScatterAddRows;
import io.tilewright.processor.internal.ir.tile.Signature;
import io.tilewright.processor.internal.ir.tile.Slice;
import io.tilewright.processor.internal.ir.tile.StoreMatrix;
import io.tilewright.processor.internal.ir.tile.StoreVector;
import io.tilewright.processor.internal.ir.tile.TakeCols;
import io.tilewright.processor.internal.ir.tile.TileKind;
import io.tilewright.processor.internal.ir.tile.Transpose;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The table of the API's methods that make, compute or store tiles, with the operation that each one means. */
final class TileCalls {
    /** {@code arguments} counts the receiver too. */
    private record Method(ApiType owner, String name, int arguments) {}

    private static final Map<Method, Function<EvaluatedCall, List<Value>>> TABLE = new HashMap<>();

    static {
        for (Elementwise function : Elementwise.values()) {
            if (function.isRandom()) {
                add(KERNELS, function.methodName(), 3, call -> ComposedCalls.random(call, function));
            } else if (function.hasReceiver()) {
                for (Signature signature : function.signatures()) {
                    ApiType receiver = tileOf(signature.takes().getFirst());
                    operation(receiver, function.methodName(), function.arity(), function);
                }
            }
        }
        for (ApiType tile : List.of(TILE, DOUBLE_TILE, INT_TILE)) {
            everyTile(tile);
        }
        for (ApiType tile : List.of(TILE, DOUBLE_TILE)) {
            operation(tile, "rowArgMax", 2, ArgExtreme.MAX);
            operation(tile, "rowArgMin", 2, ArgExtreme.MIN);
            add(tile, "rowTop", 2, ComposedCalls::rowTop);
            add(tile, "rowArgTop", 3, ComposedCalls::rowArgTop);
            operation(tile, "matmul", 2, Matmul.Form.PLAIN);
        }
        add(MASK, "count", 1, call -> List.of(ComposedCalls.foldOfMask(call, Reduction.Fold.SUM)));
        add(MASK, "any", 1, call -> ComposedCalls.isPositive(call, Reduction.Fold.MAX));
        add(MASK, "all", 1, call -> ComposedCalls.isPositive(call, Reduction.Fold.MIN));

        operation(KERNELS, "where", 3, Elementwise.WHERE);
        add(KERNELS, "zeros", 2, call -> filled(call, Value.of(0f)));
        add(KERNELS, "full", 3, call -> filled(call, call.value(2)));
        add(KERNELS, "fullColumn", 2, call -> column(call, Elementwise.SPLAT, call.value(1)));
        add(KERNELS, "fullRow", 2, call -> row(call, Elementwise.SPLAT, call.value(1)));
        add(KERNELS, "rowIndices", 1, call -> column(call, Elementwise.INDICES, call.value(0)));
        add(KERNELS, "colIndices", 1, call -> row(call, Elementwise.INDICES, call.value(0)));

        for (String elements : List.of("", "Doubles", "Ints")) {
            add(TENSOR, "load" + elements, 3, call -> load(call, LoadMatrix.PLAIN));
            fixedLoad("load" + elements + "AsRow", 2, LoadVector.AS_ROW, UNIT, RANGE);
            fixedLoad("load" + elements + "AsColumn", 2, LoadVector.AS_COLUMN, RANGE, UNIT);
            fixedLoad("gather" + elements, 2, Gather.KIND, UNKNOWN, UNKNOWN);
        }
        add(TENSOR, "loadPadded", 4, call -> load(call, LoadMatrix.PADDED));
        add(TENSOR, "loadDoublesPadded", 4, call -> load(call, LoadMatrix.PADDED));
        fixedLoad("gatherRows", 3, GatherRows.KIND, UNKNOWN, RANGE);
        fixedLoad("gatherDoubleRows", 3, GatherRows.KIND, UNKNOWN, RANGE);

        operation(TENSOR, "store", 3, StoreVector.SET);
        add(TENSOR, "store", 4, call -> call.emit(StoreMatrix.SET, matrixOperands(call)));
        add(TENSOR, "storeAdd", 3, call -> ComposedCalls.storeAdd(call, StoreVector.ADD, call.flat()));
        add(TENSOR, "storeAdd", 4, call -> ComposedCalls.storeAdd(call, StoreMatrix.ADD, matrixOperands(call)));
        operation(TENSOR, "scatterAddRows", 4, ScatterAddRows.KIND);
        operation(TENSOR, "scatter", 3, Scatter.SET);
        add(TENSOR, "scatterAdd", 3, call -> call.emit(call.value(2).isTile() ? Scatter.ADD : Scatter.COUNT));
    }

    private TileCalls() {}

    static List<Value> of(ApiType owner, EvaluatedCall call) {
        Function<EvaluatedCall, List<Value>> meaning =
                TABLE.get(new Method(owner, call.name(), call.arguments().size()));
        if (meaning == null) {
            throw call.unsupported();
        }
        return meaning.apply(call);
    }

    private static void everyTile(ApiType tile) {
        for (Reduction.Fold fold : Reduction.Fold.values()) {
            for (Reduction.Over over : Reduction.Over.values()) {
                Reduction reduction = new Reduction(fold, over);
                operation(tile, reduction.methodName(), 1, reduction);
            }
        }
        add(tile, "rows", 1, call -> List.of(Value.ZERO, call.query(Extent.ROWS, "Rows")));
        add(tile, "cols", 1, call -> List.of(Value.ZERO, call.query(Extent.COLS, "Cols")));
        operation(tile, "transpose", 1, Transpose.KIND);
        operation(tile, "slice", 3, Slice.KIND);
        operation(tile, "takeCols", 2, TakeCols.CHECKED);
        for (boolean down : List.of(false, true)) {
            for (boolean products : List.of(false, true)) {
                Scan.Form scan = new Scan.Form(down, products);
                operation(tile, scan.methodName(), 1, scan);
            }
        }
    }

    private static void add(ApiType owner, String name, int arguments, Function<EvaluatedCall, List<Value>> meaning) {
        if (TABLE.put(new Method(owner, name, arguments), meaning) != null) {
            throw new CompilerBug(owner + "." + name + " has two meanings");
        }
    }

    /** A method whose arguments are the operation's operands as they stand. */
    private static void operation(ApiType owner, String name, int arguments, TileKind kind) {
        add(owner, name, arguments, call -> call.emit(kind));
    }

    /** Likewise, for a load whose axis kinds follow from its name. */
    private static void fixedLoad(String name, int arguments, LoadKind kind, Axis rows, Axis cols) {
        add(TENSOR, name, arguments, call -> call.emitTile(kind.giving(call.element()), rows, cols, call.flat()));
    }

    private static ApiType tileOf(Element element) {
        return switch (element) {
            case FLOAT -> TILE;
            case DOUBLE -> DOUBLE_TILE;
            case INT -> INT_TILE;
            case MASK -> MASK;
        };
    }

    private static List<Value> filled(EvaluatedCall call, Value scalar) {
        return call.emitTile(Elementwise.SPLAT, RANGE, RANGE, List.of(scalar, call.size(0), call.size(1)));
    }

    private static List<Value> column(EvaluatedCall call, Elementwise source, Value scalar) {
        return call.emitTile(source, RANGE, UNIT, List.of(scalar, call.size(0), Value.ONE));
    }

    private static List<Value> row(EvaluatedCall call, Elementwise source, Value scalar) {
        return call.emitTile(source, UNIT, RANGE, List.of(scalar, Value.ONE, call.size(0)));
    }

    private static List<Value> load(EvaluatedCall call, LoadKind kind) {
        return call.emitTile(kind.giving(call.element()), call.axis(1), call.axis(2), matrixOperands(call));
    }

    /** The tensor, its rows, its columns, and the tile or padding if there is one. */
    private static List<Value> matrixOperands(EvaluatedCall call) {
        List<Value> last = call.arguments().size() > 3 ? List.of(call.value(3)) : List.of();
        return EvaluatedCall.join(List.of(call.value(0)), call.span(1), call.span(2), last);
    }
}
