package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Fold;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** The vectors in which one fold of a run accumulates, with its steps and the fold of its lanes at the end. */
final class Accumulators {
    private static final int MOST_LANES = 16;
    private static final int FEWEST_LANES = 2;

    private final Stmt.Total total;
    private final Fold fold;
    /** One state for each turn. The next step adds to the first. */
    private final List<List<Variable>> states = new ArrayList<>();

    /** Declares the accumulators. With {@code headed}, {@link #start} gives the first turn's their values. */
    Accumulators(Stmt.Total total, int turns, boolean headed, Body out) {
        this.total = total;
        fold = total.fold();
        for (int turn = 0; turn < (fold.rounds() ? turns : 1); turn++) {
            boolean first = turn == 0;
            states.add(fold.identity().stream()
                    .map(identity -> first && headed
                            ? out.declare("folded", identity.type().withVarying(true))
                            : out.carry(first ? "folded" : "other", identity))
                    .toList());
        }
    }

    /** Starts from the head of a run, of which only the lanes of {@code counted} count. */
    void start(Expr value, Expr position, Expr counted, Body out) {
        List<Expr> state = fold.enter().of(out, value, position);
        // Adding the identity turns -0 into 0, as it does in the scalar form.
        List<Expr> first = fold.rounds() ? fold.combine().of(out, state, fold.identity()) : state;
        for (int i = 0; i < first.size(); i++) {
            out.assign(
                    states.getFirst().get(i),
                    counted.select(first.get(i), fold.identity().get(i)));
        }
    }

    /**
     * An accumulator is only ever an argument here. To call a method on it, C2 would need a type profile, and where
     * that is missing or mixed it boxes every vector, for good.
     */
    void step(Expr value, Expr position, Body out) {
        List<Expr> next = fold.combine().of(out, fold.enter().of(out, value, position), List.copyOf(states.getFirst()));
        if (states.size() > 1) {
            out.comment("The accumulators take turns, so that each step need not wait for the last.");
            next = next.stream().<Expr>map(part -> out.let("newest", part)).toList();
            for (int turn = 1; turn < states.size(); turn++) {
                assign(states.get(turn - 1), List.copyOf(states.get(turn)), out);
            }
        }
        assign(states.getLast(), next, out);
    }

    /** Folds the turns and then the lanes, in a fixed order, and declares the result. */
    void finish(boolean wide, Body out) {
        List<Variable> state = states.getFirst();
        List<Expr> own = List.copyOf(state);
        if (states.size() > 1) {
            assign(state, fold.combine().of(out, List.copyOf(states.getLast()), own), out);
        }
        List<Expr> last;
        if (fold.combine().of(new Body(), own, own).getFirst() instanceof Expr.Binary step
                && step.type().lane().isInteger()
                && own.equals(List.of(step.left()))
                && own.equals(List.of(step.right()))) {
            last = List.of(out.let("reduced", new Expr.Reduce(step.operator(), step.left())));
        } else {
            for (int distance = (wide ? MOST_LANES / 2 : MOST_LANES) / 2; distance >= 1; distance /= 2) {
                foldLanes(distance, distance < (wide ? FEWEST_LANES : 2 * FEWEST_LANES), out);
            }
            last = own.stream()
                    .<Expr>map(part -> out.let("reduced", new Expr.FirstLane(part)))
                    .toList();
        }
        out.add(new Stmt.Let(total.result(), fold.leave().of(out, last)));
    }

    private void foldLanes(int distance, boolean always, Body out) {
        List<Variable> state = states.getFirst();
        List<Stmt> step = Body.of(body -> {
            List<Expr> swapped = state.stream()
                    .<Expr>map(part -> new Expr.Swap(part, distance))
                    .map(part -> state.size() == 1 ? part : body.let("swapped", part))
                    .toList();
            assign(state, fold.combine().of(body, swapped, List.copyOf(state)), body);
        });
        out.addAll(always ? step : List.of(new Stmt.If(Expr.LANES.gt(distance), step, List.of())));
    }

    /** Assigns all parts of a state at once. */
    static void assign(List<Variable> state, List<Expr> values, Body out) {
        List<Expr> held = values.size() == 1
                ? values
                : values.stream().<Expr>map(value -> out.let("next", value)).toList();
        for (int i = 0; i < state.size(); i++) {
            out.assign(state.get(i), held.get(i));
        }
    }
}
