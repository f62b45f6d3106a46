package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import io.tilewright.loops.ir.Place;
import io.tilewright.loops.ir.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns each run into a loop over whole vectors, and expands its folds. A ragged run first peels a head: the run's first
 * vector, which overlaps the loop's first. The head is computed before the loop and stored after it, so that an update
 * in place needs no mask. Folds count only the lanes that the loop leaves to it.
 */
final class Vectorize extends Rewriter {
    private static final Expr LANE = new Expr.LaneIndex();

    private final boolean wide;

    Vectorize(boolean wide) {
        this.wide = wide;
    }

    /** How many elements the head counts: from 1 to a whole vector. */
    static Expr headLength(Expr length) {
        return length.sub(1).and(Expr.LANES.sub(1)).add(1);
    }

    @Override
    void statement(Stmt stmt, Body out) {
        if (!(stmt instanceof Stmt.Run run)) {
            super.statement(stmt, out);
            return;
        }
        boolean ragged = run.edge() != Stmt.Edge.WHOLE;
        Map<Stmt.Total, Accumulators> folds = new LinkedHashMap<>();
        run.totals().forEach(total -> folds.put(total, new Accumulators(total, run.turns(), ragged, out)));
        if (run.length().equals(Expr.LANES) && !ragged) {
            out.addAll(new Step(run, Expr.of(0), folds).rewrite(run.body()));
        } else if (!ragged) {
            loop(run, Expr.of(0), folds, out);
        } else {
            Expr odd = out.let("odd", headLength(run.length()));
            Head head = new Head(run, LANE.lt(odd), folds, out);
            out.add(new Stmt.Block(head.rewrite(run.body())));
            if (run.edge() == Stmt.Edge.SHORT && folds.isEmpty()) {
                // C2 keeps the head on the stack during the loop, which a row of one vector should not pay for.
                out.when(run.length().le(Expr.LANES), head::storeInto, longer -> {
                    loop(run, odd, folds, longer);
                    head.stores.forEach(longer::add);
                });
            } else {
                loop(run, odd, folds, out);
                head.storeInto(out);
            }
        }
        folds.values().forEach(fold -> fold.finish(wide, out));
    }

    private static void loop(Stmt.Run run, Expr start, Map<Stmt.Total, Accumulators> folds, Body out) {
        out.loop(
                "i",
                start,
                run.length(),
                Expr.LANES,
                (body, i) -> body.addAll(new Step(run, i, folds).rewrite(run.body())));
    }

    /** A run's body for the vector that starts at {@code first}. */
    private static class Step extends Rewriter {
        final Stmt.Run run;
        final Map<Stmt.Total, Accumulators> folds;
        private final Expr first;

        Step(Stmt.Run run, Expr first, Map<Stmt.Total, Accumulators> folds) {
            this.run = run;
            this.first = first;
            this.folds = folds;
        }

        @Override
        void statement(Stmt stmt, Body out) {
            switch (stmt) {
                case Stmt.Store s -> out.store(place(s.place()), expression(s.value(), out));
                case Stmt.Accumulate s -> accumulators(s).step(expression(s.value(), out), positions(), out);
                default -> super.statement(stmt, out);
            }
        }

        @Override
        Expr expression(Expr expr, Body out) {
            if (expr instanceof Expr.Load(Place place)) {
                return place(place).load();
            }
            return expr.equals(run.position()) ? positions() : super.expression(expr, out);
        }

        final Accumulators accumulators(Stmt.Accumulate step) {
            return Objects.requireNonNull(folds.get(step.total()));
        }

        final Place place(Place place) {
            return place.isVarying() ? place.plus(first).withPosition(LANE) : place;
        }

        final Expr positions() {
            return first.equals(Expr.of(0)) ? LANE : LANE.add(first);
        }
    }

    /** The first vector of a ragged run. Its results wait in variables of the enclosing block. */
    private static final class Head extends Step {
        private final Expr counted;
        private final Body enclosing;
        private final List<Stmt.Store> stores = new ArrayList<>();

        Head(Stmt.Run run, Expr counted, Map<Stmt.Total, Accumulators> folds, Body enclosing) {
            super(run, Expr.of(0), folds);
            this.counted = counted;
            this.enclosing = enclosing;
        }

        @Override
        void statement(Stmt stmt, Body out) {
            switch (stmt) {
                case Stmt.Store s -> {
                    Variable held = enclosing.declare(
                            s.place().memory().name() + "Head", s.place().load().type());
                    out.assign(held, expression(s.value(), out));
                    stores.add(new Stmt.Store(place(s.place()), held, null));
                }
                case Stmt.Accumulate s -> accumulators(s).start(expression(s.value(), out), positions(), counted, out);
                case Stmt.Comment _ -> {}
                default -> super.statement(stmt, out);
            }
        }

        void storeInto(Body out) {
            if (run.edge() == Stmt.Edge.RAGGED || stores.isEmpty()) {
                stores.forEach(out::add);
                return;
            }
            out.when(
                    run.length().lt(Expr.LANES),
                    masked ->
                            stores.forEach(store -> masked.add(new Stmt.Store(store.place(), store.value(), counted))),
                    whole -> stores.forEach(whole::add));
        }
    }
}
