package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Fold;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Stmt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns each run into a loop over single elements. A fold that rounds keeps a partial result for each lane of each of
 * the vector form's accumulators, and joins them in the same order, so that both forms give the same bits.
 */
final class Scalarize extends Rewriter {
    private final Map<Variable, Variable> uniform = new HashMap<>();
    private final Map<Stmt.Total, State> states = new HashMap<>();

    /** Where a fold accumulates. */
    private interface State {
        void step(Expr value, Body out);

        List<Expr> finish(Body out);
    }

    @Override
    void statement(Stmt stmt, Body out) {
        switch (stmt) {
            case Stmt.Run run -> run(run, out);
            case Stmt.Accumulate step -> state(step.total()).step(expression(step.value(), out), out);
            case Stmt.Transpose square -> transpose(square, out);
            case Stmt.Fence _ -> {}
            case Stmt.Let let -> super.statement(new Stmt.Let(uniform(let.variable()), let.value()), out);
            case Stmt.Assign assign ->
                super.statement(new Stmt.Assign(uniform(assign.variable()), assign.value()), out);
            default -> super.statement(stmt, out);
        }
    }

    @Override
    Expr expression(Expr expr, Body out) {
        return switch (expr) {
            case Variable variable -> uniform(variable);
            case Expr.Pick pick ->
                expression(
                        pick.first().plus(pick.index().and(Expr.LANES.sub(1))).load(), out);
            default -> super.expression(expr, out);
        };
    }

    private Variable uniform(Variable variable) {
        return variable.type().varying()
                ? uniform.computeIfAbsent(
                        variable,
                        _ -> new Variable(variable.name(), variable.type().withVarying(false)))
                : variable;
    }

    private State state(Stmt.Total total) {
        return Objects.requireNonNull(states.get(total));
    }

    private void run(Stmt.Run run, Body out) {
        Variable position = uniform(run.position());
        Expr slots = run.turns() == 1 ? Expr.LANES : Expr.LANES.mul(run.turns());
        Variable slot = new Variable("slot", position.type());
        for (Stmt.Total total : run.totals()) {
            Fold fold = total.fold();
            states.put(
                    total,
                    fold.rounds() ? new Partials(fold, position, slot, slots, out) : new Single(fold, position, out));
        }
        Body body = new Body();
        if (run.totals().stream().anyMatch(total -> total.fold().rounds())) {
            Expr index = position.and(slots.sub(1));
            if (run.edge() != Stmt.Edge.WHOLE) {
                Expr odd = out.let("odd", Vectorize.headLength(run.length()));
                index = position.lt(odd).select(position, position.sub(odd).and(slots.sub(1)));
            }
            body.add(new Stmt.Let(slot, index));
        }
        body.addAll(rewrite(run.body()));
        out.add(new Stmt.For(position, Expr.of(0), run.length(), Expr.of(1), body.build()));
        for (Stmt.Total total : run.totals()) {
            out.add(new Stmt.Let(
                    total.result(), total.fold().leave().of(out, state(total).finish(out))));
        }
    }

    private static void transpose(Stmt.Transpose square, Body out) {
        out.loop(
                "down",
                Expr.LANES,
                (rows, i) -> rows.loop("across", Expr.LANES, (body, j) -> {
                    Place from = square.from().plus(square.fromStride().mul(j)).plus(i);
                    body.store(square.to().plus(square.toStride().mul(i)).plus(j), from.load());
                }));
    }

    /** The state of a fold whose order does not matter. */
    private record Single(Fold fold, Expr position, List<Variable> parts) implements State {
        Single(Fold fold, Expr position, Body out) {
            this(
                    fold,
                    position,
                    fold.identity().stream()
                            .map(first -> out.let("folded", first))
                            .toList());
        }

        @Override
        public void step(Expr value, Body out) {
            List<Expr> entered = fold.enter().of(out, value, position);
            Accumulators.assign(parts, fold.combine().of(out, entered, List.copyOf(parts)), out);
        }

        @Override
        public List<Expr> finish(Body out) {
            return List.copyOf(parts);
        }
    }

    /** A state for each of {@code slots} lanes. The current element goes to {@code slot}. */
    private record Partials(Fold fold, Expr position, Expr slot, Expr slots, List<Memory> parts) implements State {
        Partials(Fold fold, Expr position, Expr slot, Expr slots, Body out) {
            this(
                    fold,
                    position,
                    slot,
                    slots,
                    fold.identity().stream().map(Partials::memoryFor).toList());
            out.loop("each", slots, (body, each) -> store(each, fold.identity(), body));
        }

        private static Memory memoryFor(Expr identity) {
            return new Memory("partials", Format.of(identity.type().lane()), Memory.Kind.PARTIALS);
        }

        @Override
        public void step(Expr value, Body out) {
            store(slot, fold.combine().of(out, fold.enter().of(out, value, position), load(slot)), out);
        }

        /** Joins the upper half to the lower until one is left. */
        @Override
        public List<Expr> finish(Body out) {
            out.loop("level", slots.sub(1).bitCount(), (levels, level) -> {
                Expr half = levels.let("half", slots.shiftRight(level.add(1)));
                levels.loop(
                        "each",
                        half,
                        (body, each) -> store(each, fold.combine().of(body, load(each.add(half)), load(each)), body));
            });
            return load(Expr.of(0));
        }

        private List<Expr> load(Expr index) {
            return parts.stream().map(part -> part.at(index).load()).toList();
        }

        private void store(Expr index, List<Expr> values, Body out) {
            List<Expr> held = values.stream()
                    .map(value -> values.size() == 1 ? value : out.shared("next", value))
                    .toList();
            for (int i = 0; i < parts.size(); i++) {
                out.store(parts.get(i).at(index), held.get(i));
            }
        }
    }
}
