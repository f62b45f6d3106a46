package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import io.tilewright.loops.ir.Trees;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one lane's work out of a scalar form that goes through a whole loop for each lane, as a microkernel's does. The JIT
 * compiler takes a method by its count of calls, so a method that does an eighth of the work is fast much sooner.
 */
public final class OneLane {
    /**
     * One lane's work, whose last parameter is the lane.
     *
     * @param rounds if that work is one loop up to this parameter, the part is a single round, whose number precedes the lane
     */
    public record Part(Procedure procedure, Expr.@Nullable Variable rounds) {}

    private OneLane() {}

    /** Null if {@code scalar} is of another shape. */
    public static @Nullable Part of(Procedure scalar) {
        if (scalar.body().isEmpty()
                || !(scalar.body().getLast() instanceof Stmt.For lanes)
                || !List.of(lanes.start(), lanes.end(), lanes.step())
                        .equals(List.of(Expr.of(0), Expr.LANES, Expr.of(1)))
                || lanes.body().stream().noneMatch(Stmt.For.class::isInstance)) {
            return null;
        }
        List<Stmt> body = new ArrayList<>(scalar.body().subList(0, scalar.body().size() - 1));
        if (!body.stream().allMatch(stmt -> canBeRepeated(stmt, lanes))) {
            return null;
        }
        List<Procedure.Parameter> parameters = new ArrayList<>(scalar.parameters());
        Expr.Variable rounds = null;
        if (lanes.body().getFirst() instanceof Stmt.For loop
                && lanes.body().size() == 1
                && countsUpToAParameter(loop, scalar)) {
            rounds = (Expr.Variable) loop.end();
            parameters.add(new Procedure.OfScalar(loop.index(), Expr.of(0), false));
            body.addAll(loop.body());
        } else {
            body.addAll(lanes.body());
        }
        parameters.add(new Procedure.OfScalar(lanes.index(), Expr.of(0), false));
        return new Part(
                new Procedure(scalar.name() + "InLane", parameters, scalar.work(), body, scalar.wide()), rounds);
    }

    private static boolean countsUpToAParameter(Stmt.For loop, Procedure scalar) {
        return loop.start().equals(Expr.of(0))
                && loop.step().equals(Expr.of(1))
                && scalar.parameters().stream()
                        .anyMatch(parameter -> parameter instanceof Procedure.OfScalar count
                                && count.variable().equals(loop.end()));
    }

    /** A comment, or a variable that depends on no memory and that no lane changes. */
    private static boolean canBeRepeated(Stmt stmt, Stmt.For lanes) {
        if (!(stmt instanceof Stmt.Let let)) {
            return stmt instanceof Stmt.Comment;
        }
        List<Object> obstacles = new ArrayList<>();
        Trees.eachExpression(List.of(let), expr -> {
            if (expr instanceof Expr.Load) {
                obstacles.add(expr);
            }
        });
        Trees.eachStatement(lanes.body(), inner -> {
            if (inner instanceof Stmt.Assign assign && assign.variable().equals(let.variable())) {
                obstacles.add(assign);
            }
        });
        return obstacles.isEmpty();
    }
}
