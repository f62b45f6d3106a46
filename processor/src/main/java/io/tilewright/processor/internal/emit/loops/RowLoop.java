package io.tilewright.processor.internal.emit.loops;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fused loop, seen as a method over contiguous runs: each row, or the whole of a column. Its parameters are the
 * inputs, the outputs, the row count if it {@link #hasRows}, and the length of a run. An input that is the same all along
 * a run is a scalar there. A reduction folds along each run, or across the runs into an output.
 */
public record RowLoop(Fused shape, Region body) {
    /** The statements around a loop's body, or those of a reduction. */
    private static final int FRAME_WEIGHT = 8;

    /** Whether one run covers the tile, down its only column. */
    public boolean isColumn() {
        return shape.rows() == Axis.RANGE && shape.cols() == Axis.UNIT;
    }

    /** Whether there may be several runs. */
    public boolean hasRows() {
        return shape.rows() == Axis.RANGE && shape.cols() == Axis.RANGE;
    }

    /** Whether the method returns a fold of all elements. */
    public boolean returnsTotal() {
        return foldAlong() != null && !body.yields().getLast().isTile();
    }

    boolean isRun(Value input) {
        return input.isTile()
                && (isColumn()
                        ? input.tileType().rows() == Axis.RANGE
                        : input.tileType().cols() == shape.cols());
    }

    private @Nullable Reduction reduction() {
        return !body.ops().isEmpty() && body.ops().getLast().kind() instanceof Reduction reduction ? reduction : null;
    }

    /** The fold that makes one float of each run, if any. */
    Reduction.@Nullable Fold foldAlong() {
        Reduction reduction = reduction();
        Reduction.Over across = isColumn() ? Reduction.Over.ROW : Reduction.Over.COL;
        return reduction == null || reduction.over() == across ? null : reduction.fold();
    }

    /** The fold that updates the last output, if any. */
    public Reduction.@Nullable Fold foldAcross() {
        Reduction reduction = reduction();
        return reduction == null || foldAlong() != null ? null : reduction.fold();
    }

    /** The values that are written as runs. */
    List<Value> outputs() {
        return body.yields().subList(0, body.yields().size() - (foldAlong() == null ? 0 : 1));
    }

    /** Whether a run may span rows that lie end to end: nothing is broadcast from a tile, and nothing is folded. */
    boolean ignoresRows() {
        return reduction() == null
                && body.params().stream()
                        .filter(Value::isTile)
                        .allMatch(input -> input.tileType().rows() == Axis.RANGE && isRun(input));
    }

    /** Integer division has no vector instruction. */
    boolean hasVectorForm() {
        return !body.contains(op -> op.is(Elementwise.INT_DIV) || op.is(Elementwise.INT_REM));
    }

    /** Equal for loops that one method can serve: the same operations on the same constants. */
    Object key() {
        Map<Value, Object> numbers = new HashMap<>();
        List<Object> key = new ArrayList<>(List.of(shape));
        for (Value param : body.params()) {
            numbers.put(param, numbers.size());
            key.add(param.type());
        }
        for (Op op : body.ops()) {
            key.add(List.of(op.kind(), op.result().type()));
            op.operands().forEach(operand -> key.add(numbers.getOrDefault(operand, operand)));
            numbers.put(op.result(), numbers.size());
        }
        body.yields().forEach(yield -> key.add(numbers.get(yield)));
        return key;
    }

    List<String> places() {
        return body.ops().stream().map(op -> op.location().place()).toList();
    }

    /** Roughly how many statements each form of it takes. */
    int weight() {
        return FRAME_WEIGHT
                + body.params().size()
                + body.yields().size()
                + body.ops().stream()
                        .mapToInt(op -> op.kind() instanceof Elementwise function ? function.weight() : FRAME_WEIGHT)
                        .sum();
    }

    /** The names of its operations, in order. */
    public List<String> steps() {
        return body.ops().stream()
                .map(op -> op.kind() instanceof Reduction reduction
                        ? reduction.fold().name().toLowerCase(Locale.ROOT)
                        : op.is(Elementwise.SPLAT) ? "full" : ((Elementwise) op.kind()).methodName())
                .toList();
    }
}
