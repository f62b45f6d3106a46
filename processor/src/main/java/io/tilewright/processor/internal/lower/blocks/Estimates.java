package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Merge;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Estimates the sizes and loop counts within a grid's body. A poor estimate costs speed, and nothing else. */
final class Estimates {
    /** For a size that comes from memory, or from a FIFO. */
    private static final Estimate UNKNOWN = Estimate.fixed(Amounts.of(256));

    private static final int MATRIX = 2;

    private final GridAxes axes;
    private final Amounts amounts;
    private final Map<Value, Estimate> known = new HashMap<>();
    private final Map<Value, Op> definitions;
    private final Set<Value> inside = new HashSet<>();
    private final Map<Value, List<Value>> merges = new HashMap<>();

    Estimates(Op grid, GridAxes axes, Amounts amounts) {
        this.axes = axes;
        this.amounts = amounts;
        definitions = grid.body().definitions();
        inside.addAll(definitions.keySet());
        grid.walk(op -> {
            op.regions().forEach(region -> inside.addAll(region.params()));
            Merge.of(op).forEach(merge -> merges.put(merge.value(), merge.sources()));
        });
        for (int axis = 0; axis < axes.cuts().size(); axis++) {
            GridAxes.Cut cut = axes.cuts().get(axis);
            if (cut.automatic()) {
                known.put(cut.blockSize(), new Estimate(axis, Amounts.of(1), Map.of()));
            } else {
                known.put(
                        cut.index(),
                        new Estimate(Estimate.FIXED, amounts.ofInt(cut.count()), Map.of(axis, Value.TRUE)));
            }
        }
        // In order, so that a long chain of arithmetic does not become a deep recursion.
        grid.body()
                .walk(op -> op.results().stream()
                        .filter(result -> result.type() == Scalar.INT)
                        .forEach(this::of));
    }

    Estimate of(Value value) {
        Estimate estimate = known.get(value);
        if (estimate == null) {
            known.put(value, UNKNOWN); // A loop's value may depend on itself.
            estimate = derive(value);
            known.put(value, estimate);
        }
        return estimate;
    }

    /** The distance from one index to another. If both move with a block, it is about that block's size. */
    Estimate between(Value start, Value end) {
        Estimate far = of(end);
        for (int axis : new TreeSet<>(of(start).positions().keySet())) {
            if (far.positions().containsKey(axis)) {
                GridAxes.Cut cut = axes.cuts().get(axis);
                return cut.split() == null ? UNKNOWN : of(cut.blockSize());
            }
        }
        return far;
    }

    private Estimate derive(Value value) {
        if (value.isUndefined() || value.type() != Scalar.INT) {
            return UNKNOWN;
        }
        if (!inside.contains(value)) {
            return Estimate.fixed(amounts.ofInt(value));
        }
        Op op = definitions.get(value);
        List<Value> sources = merges.get(value);
        if (sources != null) {
            Value choice = op != null && (op.is(Control.IF) || op.is(ScalarOp.SELECT)) ? op.operand(0) : null;
            return merge(sources, choice != null && !inside.contains(choice) ? choice : null);
        }
        if (op == null) {
            return UNKNOWN;
        }
        return switch (op.kind()) {
            case ScalarOp scalar -> arithmetic(scalar, op);
            case MathCall call when call.equals(MathCall.MIN) -> least(of(op.operand(0)), of(op.operand(1)));
            case MathCall call when call.equals(MathCall.MAX) -> sum(of(op.operand(0)), of(op.operand(1)));
            case RangeOp range -> range(range, op);
            case TensorOp question -> length(question, op);
            default -> UNKNOWN;
        };
    }

    /** {@code condition} chooses between the two sources, if that is known before the grid. */
    private Estimate merge(List<Value> sources, @Nullable Value condition) {
        Estimate first = of(sources.getFirst().isUndefined() ? sources.getLast() : sources.getFirst());
        if (condition == null || sources.stream().anyMatch(Value::isUndefined)) {
            return first;
        }
        Estimate second = of(sources.getLast());
        if (first.axis() != second.axis()) {
            return first;
        }
        Map<Integer, Value> positions = new HashMap<>();
        for (int axis = 0; axis < axes.cuts().size(); axis++) {
            Value grows = amounts.choose(
                    condition,
                    first.positions().getOrDefault(axis, Value.FALSE),
                    second.positions().getOrDefault(axis, Value.FALSE));
            if (!grows.equals(Value.FALSE)) {
                positions.put(axis, grows);
            }
        }
        return new Estimate(first.axis(), amounts.choose(condition, first.factor(), second.factor()), positions);
    }

    private Estimate arithmetic(ScalarOp kind, Op op) {
        return switch (kind) {
            case ADD -> sum(of(op.operand(0)), of(op.operand(1)));
            case SUB -> between(op.operand(1), op.operand(0));
            case MUL -> product(op.operand(0), op.operand(1));
            case DIV, CHECKED_DIV -> quotient(op.operand(0), op.operand(1));
            default -> UNKNOWN;
        };
    }

    private Estimate range(RangeOp kind, Op op) {
        return switch (kind) {
            case SIZE -> between(op.operand(0), op.operand(1));
            case SHIFT -> of(op.operand(0));
            case COUNT -> quotient(op.operand(0), op.operand(1));
            case PART_SIZE -> quotient(op.operand(0), op.operand(2));
            default -> UNKNOWN;
        };
    }

    /** Beside a block's size a halo counts for nothing, and beside its position the size does not. */
    private Estimate sum(Estimate a, Estimate b) {
        if (a.axis() == b.axis()) {
            Map<Integer, Value> positions = new HashMap<>(a.positions());
            positions.putAll(b.positions());
            return new Estimate(a.axis(), amounts.plus(a.factor(), b.factor()), positions);
        }
        return !a.positions().isEmpty() || (b.positions().isEmpty() && !a.isFixed()) ? a : b;
    }

    /** A block's size is the lesser of the usual size, which comes first, and of what is left. */
    @SuppressWarnings("ReferenceEquality") // A known size may equal the guess for an unknown one.
    private Estimate least(Estimate a, Estimate b) {
        if (a == UNKNOWN) {
            return b;
        }
        return a.isFixed() && b.isFixed() && b != UNKNOWN
                ? new Estimate(Estimate.FIXED, amounts.apply(MathCall.MIN, a.factor(), b.factor()), a.positions())
                : a;
    }

    private Estimate product(Value left, Value right) {
        for (int axis : axes.automatic()) {
            GridAxes.Cut cut = axes.cuts().get(axis);
            if (left.equals(cut.index())) {
                return new Estimate(Estimate.FIXED, amounts.ofInt(cut.extent()), Map.of(axis, Value.TRUE));
            }
        }
        Estimate a = of(left);
        Estimate b = of(right);
        return new Estimate(
                Math.max(a.axis(), b.axis()),
                amounts.times(a.factor(), b.factor()),
                a.positions().isEmpty() ? b.positions() : a.positions());
    }

    private Estimate quotient(Value dividend, Value divisor) {
        Estimate a = of(dividend);
        Estimate b = of(divisor);
        if (!b.isFixed()) {
            return UNKNOWN;
        }
        Value ratio = amounts.apply(ScalarOp.DIV, a.factor(), b.factor());
        return new Estimate(
                a.axis(), a.isFixed() ? amounts.apply(MathCall.MAX, ratio, Amounts.of(1)) : ratio, a.positions());
    }

    private Estimate length(TensorOp question, Op op) {
        return switch (question) {
            case ROWS -> length(op.operand(0), 0, MATRIX);
            case COLS -> length(op.operand(0), 1, MATRIX);
            case SIZE ->
                op.operand(1).constant() instanceof Integer axis && axis >= 0
                        ? length(op.operand(0), axis, Math.max(MATRIX, axis + 1))
                        : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    /** Follows views back to a tensor from outside the grid. {@code ndim} is how many axes this one seems to have. */
    private Estimate length(Value tensor, int axis, int ndim) {
        if (tensor.isVariable() && !inside.contains(tensor)) {
            return Estimate.fixed(amounts.lengthOf(tensor, axis));
        }
        List<Value> sources = merges.get(tensor);
        if (sources != null) {
            // Of a loop's sources only the first is sure not to lead back here.
            return length(sources.getFirst(), axis, ndim);
        }
        Op view = definitions.get(tensor);
        if (view != null && (view.is(TensorOp.PACK) || view.is(TensorOp.PACK_AS))) {
            return length(view.operand(0), axis, ndim);
        }
        if (view != null && view.is(TensorOp.TRANSPOSE)) {
            return length(view.operand(0), axis < ndim - MATRIX ? axis : 2 * ndim - 3 - axis, ndim);
        }
        if (view != null && view.is(TensorOp.SELECT) && view.operand(1).constant() instanceof Integer dropped) {
            return length(view.operand(0), axis < dropped ? axis : axis + 1, ndim + 1);
        }
        if (view != null && view.is(TensorOp.SLICE) && view.operand(1).constant() instanceof Integer cut) {
            return cut == axis ? of(view.operand(3)) : length(view.operand(0), axis, ndim);
        }
        return UNKNOWN;
    }
}
