package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Expr.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks scopes and types, and that values vary only where the form allows it. A breach is a bug of a builder or pass. */
public final class Verifier {
    /** What may vary. */
    public enum Form {
        /** Values inside runs. */
        ELEMENTWISE,
        /** Any value. There are no runs left. */
        VECTOR,
        /** Nothing. */
        SCALAR
    }

    private final Procedure procedure;
    private final Form form;
    private final Set<Variable> visible = new HashSet<>();
    private Stmt.@Nullable Run run;

    private Verifier(Procedure procedure, Form form) {
        this.procedure = procedure;
        this.form = form;
    }

    /** Throws an IllegalStateException that names the breach. */
    public static void verify(Procedure procedure, Form form) {
        Verifier verifier = new Verifier(procedure, form);
        for (Procedure.Parameter parameter : procedure.parameters()) {
            if (parameter instanceof Procedure.OfScalar scalar) {
                verifier.visible.add(scalar.variable());
            }
        }
        verifier.expression(procedure.work());
        verifier.block(procedure.body(), null, true);
    }

    /** A block is {@code direct} unless it is nested inside a run's body. */
    private void block(List<Stmt> body, @Nullable Variable counter, boolean direct) {
        List<Variable> declared = new ArrayList<>();
        if (counter != null) {
            declare(counter, declared);
        }
        body.forEach(stmt -> statement(stmt, declared, direct));
        declared.forEach(visible::remove);
    }

    private void declare(Variable variable, List<Variable> declared) {
        check(visible.add(variable), variable.name() + " is declared twice");
        declared.add(variable);
    }

    private void statement(Stmt stmt, List<Variable> declared, boolean direct) {
        Trees.expressions(stmt).forEach(this::expression);
        switch (stmt) {
            case Stmt.Let s -> {
                check(s.value() == null || fits(s.value(), s.variable().type()), "a value does not fit its variable");
                declare(s.variable(), declared);
            }
            case Stmt.Assign s -> {
                expression(s.variable());
                check(
                        fits(s.value(), s.variable().type()),
                        "a value does not fit " + s.variable().name());
                check(run == null || s.variable().type().varying(), "a run assigns a uniform variable");
            }
            case Stmt.Store s -> {
                place(s.place());
                check(fits(s.value(), s.place().load().type()), "a value does not fit its place");
                check(run == null || s.place().isVarying(), "a run stores to one place");
                check(run == null || direct || run.edge() == Stmt.Edge.WHOLE, "a ragged run has a nested store");
            }
            case Stmt.For s -> {
                Type index = s.index().type();
                check(!index.varying() && index.lane().isInteger(), "a loop's index is no uniform integer");
                check(
                        fits(s.start(), index) && fits(s.end(), index) && fits(s.step(), index),
                        "a loop's bounds differ");
                block(s.body(), s.index(), run == null);
            }
            case Stmt.If s -> {
                check(s.condition().type().mask() && !s.condition().type().varying(), "a condition is no uniform mask");
                block(s.yes(), null, run == null);
                block(s.no(), null, run == null);
            }
            case Stmt.Block s -> block(s.body(), null, run == null);
            case Stmt.Run s -> {
                check(form == Form.ELEMENTWISE && run == null, "a run is nested, or was left over");
                run = s;
                block(s.body(), s.position(), true);
                run = null;
                s.totals().forEach(total -> declare(total.result(), declared));
            }
            case Stmt.Accumulate s ->
                check(run != null && direct && run.totals().contains(s.total()), "a fold is outside its run's body");
            case Stmt.Transpose s -> {
                check(form == Form.ELEMENTWISE && run == null, "a transpose is in a run, or was left over");
                check(s.from().format().lane() == s.to().format().lane(), "a transpose changes the lane");
            }
            case Stmt.Return s -> check(!s.value().type().varying(), "a vector is returned");
            case Stmt.Fence _, Stmt.Comment _ -> {}
        }
    }

    private void expression(Expr root) {
        Trees.eachPart(root, expr -> {
            boolean mayVary = form == Form.VECTOR || run != null;
            check(mayVary || !expr.type().varying(), "a value varies outside a run");
            check(isWellTyped(expr), expr.getClass().getSimpleName() + " has operands of the wrong type");
        });
    }

    private boolean isWellTyped(Expr expr) {
        Type type = expr.type();
        boolean number = !type.mask();
        boolean integer = number && type.lane().isInteger();
        return switch (expr) {
            case Expr.Constant _, Expr.LaneCount _ -> true;
            case Variable variable -> check(visible.contains(variable), variable.name() + " is not in scope");
            case Expr.RowStart e -> e.tile().kind().isTile() && fits(e.row(), Type.uniform(Lane.I32));
            case Expr.Load e -> place(e.place());
            case Expr.Pick e ->
                place(e.first())
                        && !e.first().isVarying()
                        && type.lane().bytes() == Integer.BYTES
                        && fits(e.index(), Type.varying(Lane.I32));
            case Expr.Unary e ->
                switch (e.operator()) {
                    case NEG, ABS -> number;
                    case SQRT -> number && !integer;
                    case NOT -> !number || integer;
                    case BIT_COUNT -> integer;
                    case FROM_HALF -> type.equals(Type.uniform(Lane.F32));
                    case TO_HALF -> type.equals(Type.uniform(Lane.I32));
                };
            case Expr.Binary e ->
                switch (e.operator()) {
                    case AND, OR ->
                        number
                                ? integer && fits(e.right(), type)
                                : e.right().type().mask();
                    case DIV, REM ->
                        number
                                && fits(e.right(), type)
                                && (!type.varying() || (!integer && e.operator() == Operators.Binary.DIV));
                    default ->
                        number
                                && fits(e.right(), type)
                                && (integer || !e.operator().isBitwise());
                };
            case Expr.Fma e -> number && !integer && fits(e.right(), type) && fits(e.addend(), type);
            case Expr.Compare e ->
                fits(e.left(), Type.varying(type.lane())) && fits(e.right(), Type.varying(type.lane()));
            case Expr.Select e -> e.mask().type().mask() && number && fits(e.no(), type);
            case Expr.Convert _, Expr.Reinterpret _ -> number;
            case Expr.Call _ -> form != Form.VECTOR || !type.varying();
            case Expr.Patch e -> e.mask().type().mask() && fits(e.argument(), type);
            case Expr.AcrossLanes _ -> form == Form.VECTOR;
        };
    }

    private boolean place(Place place) {
        boolean segment = place.memory().kind() == Memory.Kind.SEGMENT;
        Expr position = place.position();
        boolean consecutive = run == null ? position instanceof Expr.LaneIndex : position.equals(run.position());
        return check(
                fits(place.start(), Type.uniform(place.memory().kind().start()))
                        && (consecutive || fits(position, Type.uniform(Lane.I32)))
                        && (segment || place.format() == place.memory().format()),
                "a place in " + place.memory().name() + " is malformed");
    }

    /** A uniform value may stand where a varying one is wanted. */
    private static boolean fits(Expr value, Type wanted) {
        Type type = value.type();
        return type.lane() == wanted.lane() && type.mask() == wanted.mask() && (wanted.varying() || !type.varying());
    }

    private boolean check(boolean holds, String breach) {
        if (!holds) {
            throw new IllegalStateException("in the loop " + procedure.name() + ", " + breach);
        }
        return true;
    }
}
