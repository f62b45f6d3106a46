package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.Folding;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.TopPositions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Folds constants and constant branches, shares repeated scalar and view operations, stops carrying values that never
 * change, and deletes what is dead. It never removes a failure.
 */
public final class Simplify extends Rewriter {
    /** Folding exposes invariants, which fold again; what is left after a few rounds costs little. */
    private static final int MAX_ROUNDS = 4;

    private record Computation(Operation kind, List<Value> operands, List<Type> types) {}

    private final Map<Computation, Op> available = new HashMap<>();
    private final Deque<Computation> inOrder = new ArrayDeque<>();
    private final Map<Value, Value> invariants;

    private Simplify(Map<Value, Value> invariants) {
        this.invariants = invariants;
    }

    /** For IR without size checks, in which an unused tile operation may yet fail. */
    public static Kernel beforeShapes(Kernel kernel) {
        return simplify(
                kernel,
                op -> !(op.kind() instanceof Control) && op.operands().stream().anyMatch(Value::isTile));
    }

    public static Kernel run(Kernel kernel) {
        return simplify(kernel, _ -> false);
    }

    private static Kernel simplify(Kernel kernel, Predicate<Op> alsoNeeded) {
        Region body = kernel.body();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Map<Value, Value> invariants = Invariants.find(body);
            if (round > 0 && invariants.isEmpty()) {
                break;
            }
            body = DeadCode.remove(new Simplify(invariants).rewrite(body), alsoNeeded);
        }
        return kernel.withBody(body);
    }

    @Override
    public Region rewrite(Region region) {
        int outer = inOrder.size();
        Region rewritten = super.rewrite(region);
        while (inOrder.size() > outer) {
            available.remove(inOrder.pop());
        }
        return rewritten;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (op.is(Control.IF)) {
            branch(op, out);
        } else if (LoopOp.is(op)) {
            loop(new LoopOp(op), out);
        } else if (!op.regions().isEmpty()) {
            keep(op, out);
        } else if (!Folding.passes(op.kind(), op.operands())) {
            plain(op, out);
        }
    }

    private void plain(Op op, RegionBuilder out) {
        Value folded =
                op.results().size() == 1 ? Folding.fold(op.kind(), op.result().type(), op.operands()) : null;
        if (folded != null) {
            replace(op.result(), folded);
            return;
        }
        // Sharing a tile would keep its buffer alive for longer than the user wrote. Only a search for the top is
        // worth that, since a user who wants both the values and the indices has to ask twice.
        if (Set.of(Effect.FAILS).containsAll(op.kind().effects())
                && (op.is(TopPositions.KIND) || op.results().stream().noneMatch(Value::isTile))) {
            Computation computation = new Computation(
                    op.kind(),
                    op.operands(),
                    op.results().stream().map(Value::type).toList());
            Op earlier = available.putIfAbsent(computation, op);
            if (earlier != null) {
                replaceAll(op.results(), earlier.results());
                return;
            }
            inOrder.push(computation);
        }
        out.add(op);
    }

    private void branch(Op op, RegionBuilder out) {
        if (op.operand(0).constant() instanceof Boolean taken) {
            replaceAll(op.results(), inline(op.regions().get(taken ? 0 : 1), out));
            return;
        }
        Region yes = rewrite(op.regions().get(0));
        Region no = rewrite(op.regions().get(1));
        for (int i = 0; i < op.results().size(); i++) {
            Value result = op.results().get(i);
            Value first = yes.yields().get(i);
            Value second = no.yields().get(i);
            if (first.equals(second)) {
                replace(result, first);
            } else if (result.type() instanceof Scalar
                    && comesFromOutside(first, yes)
                    && comesFromOutside(second, no)) {
                replace(result, out.value(ScalarOp.SELECT, result.type(), op.location(), op.operand(0), first, second));
            }
        }
        out.add(op.withRegions(List.of(yes, no)));
    }

    private static boolean comesFromOutside(Value value, Region region) {
        return region.ops().stream().noneMatch(op -> op.results().contains(value));
    }

    private void loop(LoopOp loop, RegionBuilder out) {
        List<LoopOp.Carried> changing = new ArrayList<>();
        boolean neverRuns = neverRuns(loop.op());
        for (LoopOp.Carried value : loop.carried()) {
            if (neverRuns || invariants.containsKey(value.param())) {
                replace(value.param(), value.initial());
                replace(value.result(), value.initial());
            } else {
                changing.add(value);
            }
        }
        if (!neverRuns) {
            keep(loop.with(changing), out);
        }
    }

    private static boolean neverRuns(Op loop) {
        return (loop.is(Control.WHILE) && loop.operand(0).equals(Value.FALSE))
                || (loop.is(Control.FOR)
                        && loop.operand(0).constant() instanceof Integer start
                        && loop.operand(1).constant() instanceof Integer end
                        && start >= end);
    }

    private void replaceAll(List<Value> old, List<Value> replacements) {
        for (int i = 0; i < old.size(); i++) {
            replace(old.get(i), replacements.get(i));
        }
    }
}
