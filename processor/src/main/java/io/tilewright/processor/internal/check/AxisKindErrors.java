package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reports tiles whose axis kinds disagree between paths, or do not suit their use. */
final class AxisKindErrors {
    private final AxisKinds kinds;
    private final Diagnostics diagnostics;
    private final Map<FifoDeclaration, Op> firstPushes = new HashMap<>();

    /** Tiles that follow from a reported mistake; their kinds prove nothing. */
    private final Set<Value> doubtful = new HashSet<>();

    private AxisKindErrors(AxisKinds kinds, Diagnostics diagnostics) {
        this.kinds = kinds;
        this.diagnostics = diagnostics;
    }

    static void report(Region body, AxisKinds kinds, Diagnostics diagnostics) {
        new AxisKindErrors(kinds, diagnostics).visit(body);
    }

    private void visit(Region region) {
        for (Op op : region.ops()) {
            if (LoopOp.is(op)) {
                List<LoopOp.Carried> carried = new LoopOp(op).carried();
                carried.stream()
                        .filter(value -> doubtful.contains(value.initial()))
                        .forEach(value -> doubtful.add(value.param()));
                visit(op.body());
                for (LoopOp.Carried value : carried) {
                    merge(op, value.result(), value.initial(), "before the loop", value.next(), "after an iteration");
                }
            } else if (op.kind() instanceof Control) {
                op.regions().forEach(this::visit);
                for (int i = 0; i < op.results().size(); i++) {
                    Value first = op.body().yields().get(i);
                    Value second = op.regions().getLast().yields().get(i);
                    merge(op, op.results().get(i), first, "in one branch", second, "in the other");
                }
            } else if (op.operands().stream().anyMatch(doubtful::contains)) {
                op.results().stream().filter(Value::isTile).forEach(doubtful::add);
            } else {
                use(op);
            }
        }
    }

    private void merge(Op op, Value result, Value first, String firstPath, Value second, String secondPath) {
        if (doubtful.contains(first) || doubtful.contains(second)) {
            doubtful.add(result);
        } else if (result.isTile() && first.isVariable() && second.isVariable() && conflict(first, second)) {
            String name = result.name() == null ? "this tile" : "'" + result.name() + "'";
            diagnostics.error(
                    op.location(),
                    ShapeMessage.AXIS_KINDS,
                    name,
                    describe(first),
                    firstPath,
                    describe(second),
                    secondPath);
            doubtful.add(result);
        }
    }

    private void use(Op op) {
        TileOperation operation = TileOperation.of(op);
        TileOperation.Misfit misfit = operation == null ? null : operation.misfit(kinds::of);
        if (misfit != null) {
            diagnostics.error(op.location(), misfit.message(), describe(misfit.tile()));
            doubtful.addAll(op.results());
        } else if (op.kind() instanceof FifoOp fifo && fifo.step() == FifoOp.Step.PUSH) {
            push(op, fifo.end().fifo());
        }
    }

    private void push(Op op, FifoDeclaration fifo) {
        Value tile = op.operand(0);
        Op first = firstPushes.computeIfAbsent(fifo, _ -> op);
        boolean splitsUnitRows =
                fifo.layout() == FifoDeclaration.Layout.ROWS && kinds.of(tile).rows() == Axis.UNIT;
        boolean splitsUnitCols =
                fifo.layout() == FifoDeclaration.Layout.COLS && kinds.of(tile).cols() == Axis.UNIT;
        if (splitsUnitRows || splitsUnitCols) {
            String axis = splitsUnitRows ? "rows" : "columns";
            diagnostics.error(op.location(), ShapeMessage.SPLIT_UNIT_AXIS, fifo.name(), axis, describe(tile));
        } else if (conflict(tile, first.operand(0))) {
            diagnostics.error(
                    op.location(),
                    ShapeMessage.FIFO_AXIS_KINDS,
                    fifo.name(),
                    describe(tile),
                    first.location().place(),
                    describe(first.operand(0)));
        }
    }

    private boolean conflict(Value first, Value second) {
        return kinds.of(first).contradictsAxesOf(kinds.of(second));
    }

    private String describe(Value tile) {
        TileType type = kinds.of(tile);
        String noun = type.rows() == Axis.UNIT
                ? (type.cols() == Axis.UNIT ? "a single element" : "a row")
                : (type.cols() == Axis.UNIT ? "a column" : "a matrix");
        return (noun + " (" + type.rows() + " x " + type.cols() + ")").toLowerCase(Locale.ROOT);
    }
}
