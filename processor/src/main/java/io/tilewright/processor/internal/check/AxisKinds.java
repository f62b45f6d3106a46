package io.tilewright.processor.internal.check;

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
import java.util.List;
import java.util.Map;

/** The axis kinds of every tile in a kernel. Where paths disagree, the first one to give a kind wins. */
final class AxisKinds {
    private static final TileType UNKNOWN = TileType.unknown(TileType.Element.FLOAT);

    private final Region body;
    private final Map<Value, TileType> types = new HashMap<>();
    private final Map<FifoDeclaration, TileType> pushed = new HashMap<>();
    private boolean changed;

    AxisKinds(Region body) {
        this.body = body;
        settle();
    }

    TileType of(Value tile) {
        return types.getOrDefault(tile, tile.tileType());
    }

    /** Gives range axes to tiles that nothing gave kinds, such as those from a FIFO that is never pushed. */
    void assumeRanges() {
        TileType ranges = UNKNOWN.withAxes(Axis.RANGE, Axis.RANGE);
        body.walk(op -> {
            if (op.kind() instanceof FifoOp) {
                op.results().forEach(popped -> learn(popped, ranges));
            }
        });
        settle();
        body.walk(op -> {
            if (op.kind() instanceof Control) {
                op.results().forEach(merged -> learn(merged, ranges));
                op.body().params().forEach(carried -> learn(carried, ranges));
            }
        });
        settle();
    }

    /** Kinds flow backwards through loops and between stages, so one walk is not enough. */
    private void settle() {
        do {
            changed = false;
            visit(body);
        } while (changed);
    }

    private void visit(Region region) {
        for (Op op : region.ops()) {
            if (LoopOp.is(op)) {
                visitLoop(new LoopOp(op));
            } else if (op.kind() instanceof Control) {
                for (Region branch : op.regions()) {
                    visit(branch);
                    for (int i = 0; i < op.results().size(); i++) {
                        flow(branch.yields().get(i), op.results().get(i));
                    }
                }
            } else if (op.kind() instanceof FifoOp fifo && fifo.step() == FifoOp.Step.PUSH) {
                TileType old = pushed.getOrDefault(fifo.end().fifo(), UNKNOWN);
                TileType now = fillGaps(old, of(op.operand(0)));
                changed |= !now.equals(old);
                pushed.put(fifo.end().fifo(), now);
            } else if (op.results().size() == 1 && op.result().isTile()) {
                learn(op.result(), derive(op));
            }
        }
    }

    private void visitLoop(LoopOp loop) {
        List<LoopOp.Carried> carried = loop.carried();
        carried.forEach(value -> flow(value.initial(), value.param()));
        visit(loop.op().body());
        for (LoopOp.Carried value : carried) {
            flow(value.next(), value.param());
            flow(value.param(), value.result());
        }
    }

    private TileType derive(Op op) {
        if (op.kind() instanceof FifoOp fifo) {
            return pushed.getOrDefault(fifo.end().fifo(), UNKNOWN);
        }
        TileOperation operation = TileOperation.of(op);
        return operation != null && operation.resultType(this::of) instanceof TileType tile
                ? tile
                : UNKNOWN.withAxes(Axis.RANGE, Axis.RANGE);
    }

    private void flow(Value from, Value to) {
        if (from.isTile() && from.isVariable()) {
            learn(to, of(from));
        }
    }

    private void learn(Value value, TileType evidence) {
        if (value.isTile()) {
            TileType now = fillGaps(of(value), evidence);
            changed |= !now.equals(of(value));
            types.put(value, now);
        }
    }

    private static TileType fillGaps(TileType old, TileType evidence) {
        return old.withAxes(
                old.rows() == Axis.UNKNOWN ? evidence.rows() : old.rows(),
                old.cols() == Axis.UNKNOWN ? evidence.cols() : old.cols());
    }
}
