package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Expr.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Collects the statements of one block. */
public final class Body {
    /** A body with fewer operations than this would wait on a single floating-point accumulator. */
    private static final int LIGHT_BODY = 12;

    private final List<Stmt> statements = new ArrayList<>();
    private final List<Stmt.Total> totals = new ArrayList<>();

    /** The statements that {@code code} adds to a new body. */
    public static List<Stmt> of(Consumer<Body> code) {
        Body body = new Body();
        code.accept(body);
        return body.build();
    }

    public List<Stmt> build() {
        return List.copyOf(statements);
    }

    public void add(Stmt statement) {
        statements.add(statement);
    }

    public void addAll(List<Stmt> more) {
        statements.addAll(more);
    }

    public void comment(String text) {
        add(new Stmt.Comment(text));
    }

    public Variable let(String name, Expr value) {
        return let(name, value.type(), value);
    }

    /** A variable that varies, even if its first value does not: an accumulator inside a run. */
    public Variable carry(String name, Expr first) {
        return let(name, first.type().withVarying(true), first);
    }

    /** The value itself if it costs nothing to use twice, and else a variable that holds it. */
    public Expr shared(String name, Expr value) {
        return value instanceof Variable || value instanceof Expr.Constant ? value : let(name, value);
    }

    public Variable declare(String name, Type type) {
        Variable variable = new Variable(name, type);
        add(new Stmt.Let(variable, null));
        return variable;
    }

    public void assign(Variable variable, Expr value) {
        add(new Stmt.Assign(variable, value));
    }

    public void store(Place place, Expr value) {
        add(new Stmt.Store(place, value, null));
    }

    public void loop(String name, Expr count, BiConsumer<Body, Variable> code) {
        loop(name, Expr.of(0), count, Expr.of(1), code);
    }

    public void loop(String name, Expr start, Expr end, Expr step, BiConsumer<Body, Variable> code) {
        Variable index = new Variable(name, start.type());
        add(new Stmt.For(index, start, end, step, of(body -> code.accept(body, index))));
    }

    public void when(Expr condition, Consumer<Body> yes) {
        add(new Stmt.If(condition, of(yes), List.of()));
    }

    public void when(Expr condition, Consumer<Body> yes, Consumer<Body> no) {
        add(new Stmt.If(condition, of(yes), of(no)));
    }

    /** Adds a run over one vector's worth of positions, and returns the results of its folds. */
    public List<Variable> eachLane(BiConsumer<Body, Variable> code) {
        return run(Expr.LANES, Stmt.Edge.WHOLE, code);
    }

    /** Adds a run, and returns the results of the folds that {@code code} makes, in order. */
    public List<Variable> run(Expr length, Stmt.Edge edge, BiConsumer<Body, Variable> code) {
        Variable position = new Variable(length.equals(Expr.LANES) ? "lane" : "i", Type.varying(Lane.I32));
        Body body = new Body();
        code.accept(body, position);
        boolean waits = !length.equals(Expr.LANES)
                && body.totals.stream().anyMatch(total -> total.fold().rounds())
                && Weights.of(body.statements) < LIGHT_BODY;
        add(new Stmt.Run(position, length, edge, body.build(), List.copyOf(body.totals), waits ? 2 : 1));
        return body.totals.stream().map(Stmt.Total::result).toList();
    }

    /** In a run's body: folds {@code value} over the run. */
    public void fold(Fold fold, Expr value) {
        Type type = fold.leave().of(new Body(), fold.identity()).type();
        Stmt.Total total = new Stmt.Total(fold, new Variable(fold.name(), type));
        totals.add(total);
        add(new Stmt.Accumulate(total, value));
    }

    /** Horner's rule. The coefficients start with the constant term. */
    public Variable polynomial(String name, Expr x, double... coefficients) {
        int degree = coefficients.length - 1;
        Expr sum = x.fma(coefficients[degree], coefficients[degree - 1]);
        for (int power = degree - 2; power >= 0; power--) {
            sum = sum.fma(x, x.constant(coefficients[power]));
        }
        return let(name, sum);
    }

    private Variable let(String name, Type type, Expr value) {
        Variable variable = new Variable(name, type);
        add(new Stmt.Let(variable, value));
        return variable;
    }
}
