package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.CommunicatorQuery;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the branches and loops that a rank or a team's membership may steer. Memory counts as free of both. */
final class RankDependence {
    private final Set<Value> dependent = new HashSet<>();

    RankDependence(Region body) {
        int before;
        do {
            before = dependent.size();
            body.walk(this::spread);
        } while (dependent.size() > before);
    }

    boolean steers(Op op) {
        if (op.is(Control.FOR) || op.is(Control.WHILE)) {
            LoopOp loop = new LoopOp(op);
            return any(loop.ownOperands()) || any(loop.ownYields());
        }
        return op.is(Control.IF) && any(op.operands());
    }

    /** Whether it is a counted loop whose start or end may depend on the rank. */
    boolean bounds(Op op) {
        return op.is(Control.FOR) && any(new LoopOp(op).ownOperands());
    }

    private void spread(Op op) {
        if (LoopOp.is(op)) {
            LoopOp loop = new LoopOp(op);
            if (any(loop.ownOperands())) {
                dependent.addAll(loop.ownParams());
            }
            for (LoopOp.Carried value : loop.carried()) {
                if (steers(op) || any(List.of(value.initial(), value.next()))) {
                    dependent.addAll(List.of(value.param(), value.result()));
                }
            }
        } else if (op.is(Control.IF)) {
            for (int i = 0; i < op.results().size(); i++) {
                if (steers(op)
                        || any(List.of(
                                op.body().yields().get(i),
                                op.regions().getLast().yields().get(i)))) {
                    dependent.add(op.results().get(i));
                }
            }
        } else if (RankCalls.asksRank(op) || op.is(CommunicatorQuery.IS_MEMBER) || any(op.operands())) {
            dependent.addAll(op.results());
        }
    }

    private boolean any(List<Value> values) {
        return values.stream().anyMatch(dependent::contains);
    }
}
