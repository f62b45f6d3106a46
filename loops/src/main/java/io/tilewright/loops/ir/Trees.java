package io.tilewright.loops.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Visits and rebuilds expressions and statements, so that a pass names only the nodes that it changes. */
public final class Trees {
    private Trees() {}

    /** The expression with each of its own operands replaced. */
    public static Expr mapOperands(Expr expr, UnaryOperator<Expr> f) {
        return switch (expr) {
            case Expr.Constant _, Expr.Variable _, Expr.LaneCount _, Expr.LaneIndex _, Expr.UpperLanes _ -> expr;
            case Expr.RowStart e -> new Expr.RowStart(e.tile(), f.apply(e.row()));
            case Expr.Load e -> new Expr.Load(map(e.place(), f));
            case Expr.Pick e -> new Expr.Pick(map(e.first(), f), f.apply(e.lane()), e.mask(), e.offset());
            case Expr.Unary e -> new Expr.Unary(e.operator(), f.apply(e.operand()));
            case Expr.Binary e -> new Expr.Binary(e.operator(), f.apply(e.left()), f.apply(e.right()));
            case Expr.Fma e -> new Expr.Fma(f.apply(e.left()), f.apply(e.right()), f.apply(e.addend()));
            case Expr.Compare e -> new Expr.Compare(e.operator(), f.apply(e.left()), f.apply(e.right()));
            case Expr.Select e -> new Expr.Select(f.apply(e.mask()), f.apply(e.yes()), f.apply(e.no()));
            case Expr.Convert e -> new Expr.Convert(e.lane(), f.apply(e.operand()));
            case Expr.Reinterpret e -> new Expr.Reinterpret(f.apply(e.operand()));
            case Expr.Call e ->
                new Expr.Call(e.function(), e.arguments().stream().map(f).toList());
            case Expr.Patch e ->
                new Expr.Patch(f.apply(e.usual()), f.apply(e.mask()), e.owner(), e.method(), f.apply(e.argument()));
            case Expr.Swap e -> new Expr.Swap(f.apply(e.operand()), e.distance());
            case Expr.Zip e -> new Expr.Zip(f.apply(e.even()), f.apply(e.odd()), e.upper());
            case Expr.FirstLane e -> new Expr.FirstLane(f.apply(e.operand()));
            case Expr.Reduce e -> new Expr.Reduce(e.operator(), f.apply(e.operand()));
        };
    }

    public static Place map(Place place, UnaryOperator<Expr> f) {
        return new Place(place.memory(), place.format(), f.apply(place.start()), f.apply(place.position()));
    }

    /** The statement with its own expressions replaced, and then its blocks. */
    public static Stmt map(Stmt stmt, UnaryOperator<Expr> f, UnaryOperator<List<Stmt>> blocks) {
        return switch (stmt) {
            case Stmt.Let s -> s.value() == null ? s : new Stmt.Let(s.variable(), f.apply(s.value()));
            case Stmt.Assign s -> new Stmt.Assign(s.variable(), f.apply(s.value()));
            case Stmt.Store s ->
                new Stmt.Store(map(s.place(), f), f.apply(s.value()), s.mask() == null ? null : f.apply(s.mask()));
            case Stmt.For s ->
                new Stmt.For(
                        s.index(), f.apply(s.start()), f.apply(s.end()), f.apply(s.step()), blocks.apply(s.body()));
            case Stmt.If s -> new Stmt.If(f.apply(s.condition()), blocks.apply(s.yes()), blocks.apply(s.no()));
            case Stmt.Block s -> new Stmt.Block(blocks.apply(s.body()));
            case Stmt.Run s ->
                new Stmt.Run(
                        s.position(), f.apply(s.length()), s.edge(), blocks.apply(s.body()), s.totals(), s.turns());
            case Stmt.Accumulate s -> new Stmt.Accumulate(s.total(), f.apply(s.value()));
            case Stmt.Transpose s ->
                new Stmt.Transpose(map(s.from(), f), f.apply(s.fromStride()), map(s.to(), f), f.apply(s.toStride()));
            case Stmt.Return s -> new Stmt.Return(f.apply(s.value()));
            case Stmt.Fence _, Stmt.Comment _ -> stmt;
        };
    }

    public static List<Expr> operands(Expr expr) {
        Collecting<Expr> operands = new Collecting<>();
        mapOperands(expr, operands);
        return operands.seen;
    }

    /** The statement's own expressions, without those of its blocks. */
    public static List<Expr> expressions(Stmt stmt) {
        Collecting<Expr> expressions = new Collecting<>();
        map(stmt, expressions, UnaryOperator.identity());
        return expressions.seen;
    }

    public static List<List<Stmt>> blocks(Stmt stmt) {
        Collecting<List<Stmt>> blocks = new Collecting<>();
        map(stmt, UnaryOperator.identity(), blocks);
        return blocks.seen;
    }

    /** Visits all statements, at any depth. */
    public static void eachStatement(List<Stmt> body, Consumer<Stmt> visitor) {
        for (Stmt stmt : body) {
            visitor.accept(stmt);
            for (List<Stmt> block : blocks(stmt)) {
                eachStatement(block, visitor);
            }
        }
    }

    /** Visits all expressions and their operands, at any depth. */
    public static void eachExpression(List<Stmt> body, Consumer<Expr> visitor) {
        eachStatement(body, stmt -> {
            for (Expr expr : expressions(stmt)) {
                eachPart(expr, visitor);
            }
        });
    }

    /** Visits an expression's operands, at any depth, and then the expression. */
    public static void eachPart(Expr expr, Consumer<Expr> visitor) {
        for (Expr operand : operands(expr)) {
            eachPart(operand, visitor);
        }
        visitor.accept(expr);
    }

    /** A class, because a lambda that captures is slow to make in javac's cold JVM. */
    private static final class Collecting<T> implements UnaryOperator<T> {
        final List<T> seen = new ArrayList<>(3);

        @Override
        public T apply(T element) {
            seen.add(element);
            return element;
        }
    }
}
