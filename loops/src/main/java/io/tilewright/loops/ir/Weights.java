package io.tilewright.loops.ir;

import java.util.List;

/** Counts the nodes that cost a vector instruction, with functions and folds as they will be expanded. */
public final class Weights {
    private static final int TRANSPOSE = 8;

    private Weights() {}

    public static int of(List<Stmt> body) {
        int weight = 0;
        for (Stmt stmt : body) {
            weight += switch (stmt) {
                case Stmt.Store _ -> 1;
                case Stmt.Transpose _ -> TRANSPOSE;
                case Stmt.Accumulate s -> step(s);
                default -> 0;
            };
            for (Expr expr : Trees.expressions(stmt)) {
                weight += of(expr);
            }
            for (List<Stmt> block : Trees.blocks(stmt)) {
                weight += of(block);
            }
        }
        return weight;
    }

    public static int of(Expr expr) {
        if (!expr.type().varying()) {
            return 0;
        }
        int weight = switch (expr) {
            case Expr.Variable _, Expr.Reinterpret _, Expr.LaneIndex _, Expr.UpperLanes _ -> 0;
            case Expr.Call call -> {
                Body body = new Body();
                Expr result = call.function().builder().build(body, standIns(call.arguments()));
                yield of(result) + of(body.build());
            }
            default -> 1;
        };
        for (Expr operand : Trees.operands(expr)) {
            weight += of(operand);
        }
        return weight;
    }

    private static int step(Stmt.Accumulate step) {
        Body body = new Body();
        Fold fold = step.total().fold();
        Expr value = new Expr.Variable("value", step.value().type().withVarying(true));
        List<Expr> state = fold.enter().of(body, value, new Expr.LaneIndex());
        int weight = fold.combine().of(body, state, fold.identity()).stream()
                .mapToInt(Weights::of)
                .sum();
        return weight + of(body.build());
    }

    private static List<Expr> standIns(List<Expr> arguments) {
        return arguments.stream()
                .<Expr>map(argument -> new Expr.Variable("x", argument.type()))
                .toList();
    }
}
