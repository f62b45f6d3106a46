package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.Folding;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a region as far as its constants allow, and shows an observer the operations that it meets. Where a condition is
 * unknown it follows every path, and says so. A value that is not known stays a variable.
 */
final class Interpreter {
    /** How often an operation runs for one report of it, from the most exact to the least. */
    enum Reach {
        ONCE,
        AT_MOST_ONCE,
        ANY_NUMBER;

        Reach within(Reach other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    interface Observer {
        boolean watches(Op op);

        /** Sees a watched operation with what is known of its operands, and gives its result if that is known. */
        @Nullable
        Value visit(Op op, List<Value> operands, Reach reach);
    }

    /** Keeps javac quick: a run that needs more steps proves nothing. */
    private static final int STEP_BUDGET = 50_000;

    /** How many iterations of a loop of unknown length are followed one by one, to find an early break. */
    private static final int UNCERTAIN_ITERATIONS = 2;

    private final Observer observer;
    private final int certainIterations;
    private final Map<Value, Value> known = new HashMap<>();
    private final IdentityHashMap<Op, Boolean> mattersByOp = new IdentityHashMap<>();
    private int steps;
    private boolean failed;

    /** A loop counts as one of unknown length once it has run {@code certainIterations} times. */
    Interpreter(Observer observer, int certainIterations) {
        this.observer = observer;
        this.certainIterations = certainIterations;
    }

    void assume(Value variable, Value constant) {
        known.put(variable, constant);
    }

    /** Returns false if the run says nothing, because it met a {@code require} that fails or ran out of steps. */
    boolean run(Region region) {
        region(region, Reach.ONCE);
        return !stopped();
    }

    private boolean stopped() {
        return failed || steps > STEP_BUDGET;
    }

    private List<Value> region(Region region, Reach reach) {
        for (Op op : region.ops()) {
            if (!stopped() && matters(op)) {
                steps++;
                step(op, reach);
            }
        }
        return values(region.yields());
    }

    private boolean matters(Op op) {
        return mattersByOp.computeIfAbsent(
                op,
                outer -> outer.results().stream().anyMatch(Interpreter::canSteer)
                        || outer.contains(inner -> inner.is(RangeOp.REQUIRE) || observer.watches(inner)));
    }

    private static boolean canSteer(Value value) {
        Type type = value.type();
        return !value.isTile() && type != Handle.TENSOR && type != Scalar.FLOAT && type != Scalar.DOUBLE;
    }

    private void step(Op op, Reach reach) {
        List<Value> operands = values(op.operands());
        Value result = observer.watches(op) ? observer.visit(op, operands, reach) : null;
        if (op.is(Control.IF)) {
            branch(op, operands.getFirst(), reach);
        } else if (LoopOp.is(op)) {
            loop(op, operands, reach);
        } else if (op.kind() instanceof Control) {
            region(op.body(), op.is(Control.GRID) ? Reach.ANY_NUMBER : reach);
        } else if (op.is(RangeOp.REQUIRE)) {
            failed |= operands.getFirst().equals(Value.FALSE);
        } else if (op.results().size() == 1) {
            bind(
                    op.result(),
                    result != null
                            ? result
                            : Folding.fold(op.kind(), op.result().type(), operands));
        }
    }

    private void branch(Op op, Value condition, Reach reach) {
        if (condition.constant() instanceof Boolean taken) {
            bind(op.results(), region(op.regions().get(taken ? 0 : 1), reach));
            return;
        }
        Reach either = reach.within(Reach.AT_MOST_ONCE);
        bind(
                op.results(),
                common(op, region(op.body(), either), region(op.regions().getLast(), either)));
    }

    private void loop(Op op, List<Value> operands, Reach reach) {
        LoopOp loop = new LoopOp(op);
        List<Value> params = op.body().params();
        List<Value> carriedParams = params.subList(loop.ownParams().size(), params.size());
        List<Value> state = operands.subList(loop.ownOperands().size(), operands.size());
        Value goOn = op.is(Control.WHILE) ? operands.getFirst() : Value.TRUE;
        List<Value> exit = null;
        int uncertain = 0;
        for (int iteration = 0; !stopped(); iteration++, steps++) {
            Value index = null;
            Value inRange = op.is(Control.WHILE) ? Value.TRUE : null;
            if (op.is(Control.FOR) && operands.getFirst().constant() instanceof Integer start) {
                index = Value.of(start + iteration);
                inRange = Folding.fold(ScalarOp.LT, Scalar.BOOLEAN, List.of(index, operands.get(1)));
            }
            boolean ends = goOn.equals(Value.FALSE) || Value.FALSE.equals(inRange);
            if (ends || !goOn.equals(Value.TRUE) || !Value.TRUE.equals(inRange)) {
                exit = exit == null ? state : common(op, exit, state);
            }
            if (ends) {
                bind(op.results(), Objects.requireNonNull(exit));
                return;
            }
            if (iteration >= certainIterations || (exit != null && ++uncertain > UNCERTAIN_ITERATIONS)) {
                params.forEach(known::remove);
                region(op.body(), Reach.ANY_NUMBER);
                op.results().forEach(known::remove);
                return;
            }
            if (op.is(Control.FOR)) {
                bind(params.getFirst(), index);
            }
            bind(carriedParams, state);
            List<Value> yields = region(op.body(), exit == null ? reach : reach.within(Reach.AT_MOST_ONCE));
            goOn = op.is(Control.STREAM) ? Value.TRUE : yields.getFirst();
            state = yields.subList(loop.ownYields().size(), yields.size());
        }
    }

    /** What is known of the operation's results when they may be either list. */
    private static List<Value> common(Op op, List<Value> left, List<Value> right) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> left.get(i).equals(right.get(i))
                        ? left.get(i)
                        : op.results().get(i))
                .toList();
    }

    private void bind(List<Value> variables, List<Value> values) {
        for (int i = 0; i < variables.size(); i++) {
            bind(variables.get(i), values.get(i));
        }
    }

    private void bind(Value variable, @Nullable Value value) {
        if (value == null || value.isVariable()) {
            known.remove(variable);
        } else {
            known.put(variable, value);
        }
    }

    private List<Value> values(List<Value> values) {
        return values.stream().map(value -> known.getOrDefault(value, value)).toList();
    }
}
