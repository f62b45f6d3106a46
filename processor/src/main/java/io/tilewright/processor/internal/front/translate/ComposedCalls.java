package io.tilewright.processor.internal.front.translate;

import static io.tilewright.processor.internal.ir.TileType.Axis.RANGE;
import static io.tilewright.processor.internal.ir.TileType.Axis.UNIT;

import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.TakeCols;
import io.tilewright.processor.internal.ir.tile.TileKind;
import io.tilewright.processor.internal.ir.tile.TopPositions;
import java.util.List;

/** The methods of {@link TileCalls} that mean several operations, each of which then fuses as it would on its own. */
final class ComposedCalls {
    private static final Value I32 = Value.constant(Handle.DTYPE, "I32");

    private ComposedCalls() {}

    /** Folds a mask as ones and zeros. */
    static Value foldOfMask(EvaluatedCall call, Reduction.Fold fold) {
        Value ones = call.tile(Elementwise.WHERE, Element.INT, call.value(0), Value.ONE, Value.ZERO);
        return call.integer(new Reduction(fold, Reduction.Over.ALL), ones);
    }

    /** The extremes of no ints make {@code any()} of an empty mask false, and {@code all()} true. */
    static List<Value> isPositive(EvaluatedCall call, Reduction.Fold fold) {
        return call.emit(ScalarOp.GT, List.of(foldOfMask(call, fold), Value.ZERO));
    }

    static List<Value> rowTop(EvaluatedCall call) {
        return call.emit(TakeCols.OF_TOP, List.of(call.value(0), topPositions(call, call.value(1))));
    }

    static List<Value> rowArgTop(EvaluatedCall call) {
        Value what = Value.constant(Handle.STRING, "the column counts of the tile and of the range that names them");
        call.translation()
                .effect(RangeOp.SAME, call.at(), List.of(call.integer(Extent.COLS, call.value(0)), call.size(1), what));
        Value positions = topPositions(call, call.value(2));
        Value first = call.value(1);
        if (first.equals(Value.ZERO)) {
            return List.of(positions);
        }
        Value isPadding = call.tile(Elementwise.LT, Element.MASK, positions, Value.ZERO);
        return call.emit(
                Elementwise.WHERE,
                List.of(isPadding, positions, call.tile(Elementwise.ADD, Element.INT, positions, first)));
    }

    private static Value topPositions(EvaluatedCall call, Value k) {
        return call.tile(TopPositions.KIND, Element.INT, call.value(0), k);
    }

    /** A loop adds ints before it saturates them to bytes, so for bytes the tile is first clamped until no sum wraps. */
    static List<Value> storeAdd(EvaluatedCall call, TileKind kind, List<Value> operands) {
        Value tile = operands.getLast();
        if (!tile.holds(Element.INT)) {
            return call.emit(kind, operands);
        }
        Translation translation = call.translation();
        Value type = translation.value(TensorOp.DTYPE, Handle.DTYPE, call.at(), call.value(0));
        Value wraps = translation.value(ScalarOp.EQ, Scalar.BOOLEAN, call.at(), type, I32);
        Value highest = call.integer(ScalarOp.SELECT, wraps, Value.of(Integer.MAX_VALUE), Value.of(0xff))
                .named("highest");
        Value capped = call.tile(Elementwise.MIN, Element.INT, tile, highest);
        Value clamped = call.tile(
                Elementwise.MAX,
                Element.INT,
                capped,
                call.integer(ScalarOp.COMPLEMENT, highest).named("lowest"));
        return call.emit(kind, EvaluatedCall.join(operands.subList(0, operands.size() - 1), List.of(clamped)));
    }

    /** A random tile is a function of the two ranges' indices and of the seed. */
    static List<Value> random(EvaluatedCall call, Elementwise draw) {
        Translation translation = call.translation();
        Value rows = translation.value(
                Elementwise.INDICES,
                new TileType(Element.INT, RANGE, UNIT),
                call.at(),
                call.value(1),
                call.size(1),
                Value.ONE);
        Value cols = translation.value(
                Elementwise.INDICES,
                new TileType(Element.INT, UNIT, RANGE),
                call.at(),
                call.value(2),
                Value.ONE,
                call.size(2));
        Value seed = call.value(0);
        Value upper = translation.value(ScalarOp.USHR, Scalar.LONG, call.at(), seed, Value.of(Integer.SIZE));
        Value low = call.integer(ScalarOp.CAST, seed).named("seedLow");
        Value high = call.integer(ScalarOp.CAST, upper).named("seedHigh");
        return call.emitTile(draw, RANGE, RANGE, List.of(rows, cols, low, high));
    }
}
