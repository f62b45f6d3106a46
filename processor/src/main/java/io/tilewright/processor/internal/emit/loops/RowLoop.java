package io.tilewright.processor.internal.emit.loops;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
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
 * A fused loop, seen as a method over runs of adjacent elements: each row, or the whole of a column. Its parameters are
 * the inputs, the outputs, the row count if it {@link #hasRows}, the length of a run, and the positions skipped if it
 * {@link #countsPositions}. An input that is the same all along a run is a scalar there. A reduction folds along each
 * run, or across the runs into an output.
 */
public record RowLoop(Fused shape, Region body) {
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
        return total() != null;
    }

    /** Whether an element depends on its position, so that a call for part of the tile must say where that starts. */
    public boolean countsPositions() {
        return body.contains(op -> op.is(Elementwise.INDICES));
    }

    /** The names of its operations, in order. */
    public List<String> steps() {
        return body.ops().stream()
                .map(op -> op.kind() instanceof Reduction reduction
                        ? reduction.fold().name().toLowerCase(Locale.ROOT)
                        : ((Elementwise) op.kind()).methodName())
                .toList();
    }

    /** The reduction whose result the method returns, if any. It gives the last of the yields. */
    @Nullable
    Reduction total() {
        return body.yields().isEmpty() || body.yields().getLast().isTile()
                ? null
                : reductionOf(body.yields().getLast());
    }

    boolean isRun(Value input) {
        return input.isTile()
                && (isColumn()
                        ? input.tileType().rows() == Axis.RANGE
                        : input.tileType().cols() == shape.cols());
    }

    /** Whether each element of the input is read once, and is not broadcast. */
    boolean streams(Value input) {
        return isRun(input) && (!hasRows() || input.tileType().rows() == Axis.RANGE);
    }

    /** Whether it streams only ints, and gives only folds of ints, as a dot product of bytes does. */
    boolean onlyFoldsInts() {
        List<Value> streamed = body.params().stream().filter(this::streams).toList();
        return !streamed.isEmpty()
                && streamed.stream().allMatch(input -> input.holds(Element.INT))
                && body.yields().stream()
                        .allMatch(result -> reductionOf(result) != null
                                && LoopBuilder.laneOf(result).isInteger());
    }

    /** How many runs it reads and writes side by side. */
    int runCount() {
        return (int) body.params().stream().filter(this::isRun).count()
                + outputs().size();
    }

    /** The values that it leaves in buffers. */
    List<Value> outputs() {
        return body.yields().stream().filter(Value::isTile).toList();
    }

    /** The reduction that gives this value, if one does. */
    @Nullable
    Reduction reductionOf(Value value) {
        for (Op op : body.ops()) {
            if (op.kind() instanceof Reduction reduction && op.result().equals(value)) {
                return reduction;
            }
        }
        return null;
    }

    /** Whether the reduction updates a whole run of its output for each run, instead of making one value of the run. */
    boolean isAcross(Reduction reduction) {
        return reduction.over() == (isColumn() ? Reduction.Over.ROW : Reduction.Over.COL);
    }

    /** Whether a run may span rows that lie end to end: nothing is broadcast from a tile, and nothing is folded. */
    boolean ignoresRows() {
        return hasRows() && isElementwise() && broadcastsNoTile();
    }

    boolean isElementwise() {
        return body.ops().stream().allMatch(op -> op.kind() instanceof Elementwise);
    }

    /** Whether any tile that it reads or stores has several elements along the run. */
    boolean hasRuns() {
        return (isColumn() || shape.cols() == Axis.RANGE)
                && (body.params().stream().anyMatch(this::isRun)
                        || outputs().stream().anyMatch(output -> reductionOf(output) == null));
    }

    /** Whether it can run over narrow rows end to end, once broadcast tiles are written out and folds are put off. */
    boolean mayBeFlattened() {
        return hasRows()
                && !ignoresRows()
                && !countsPositions()
                && body.ops().stream()
                        .allMatch(op -> op.kind() instanceof Elementwise || op.kind() instanceof Reduction);
    }

    /** Whether it takes one value for each row, or folds into a tile. */
    boolean tellsRowsApart() {
        return body.params().stream()
                        .anyMatch(input -> input.isTile() && input.tileType().rows() == Axis.RANGE && !isRun(input))
                || outputs().stream().anyMatch(output -> reductionOf(output) != null);
    }

    private boolean broadcastsNoTile() {
        return body.params().stream()
                .filter(Value::isTile)
                .allMatch(input -> input.tileType().rows() == Axis.RANGE && isRun(input));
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
}
