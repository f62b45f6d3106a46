package io.tilewright.loops;

import io.tilewright.loops.functions.Folds;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Stmt;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Small procedures for the tests. Each takes the arrays {@code x} and {@code y}, and a length. */
public final class Samples {
    public static final Expr ZERO = Expr.of(0);

    /** What a sample's body does with its parameters. */
    @FunctionalInterface
    public interface Code {
        void write(Body body, Memory x, Memory y, Expr length);
    }

    private Samples() {}

    public static Procedure of(Format from, Format to, Memory.Kind kind, Code code) {
        Procedure.Builder method = new Procedure.Builder("sample");
        Memory x = method.memory("x", from, kind);
        Memory y = method.memory("y", to, kind);
        Expr length = method.size("length", Procedure.SOME_LENGTH);
        return method.build(body -> code.write(body, x, y, length));
    }

    public static Procedure of(Lane lane, Code code) {
        return of(Format.of(lane), Format.of(lane), Memory.Kind.ARRAY, code);
    }

    /** Sets y to a function of x and of the position. */
    public static Procedure map(Format from, Format to, Stmt.Edge edge, BinaryOperator<Expr> function) {
        return of(
                from,
                to,
                Memory.Kind.ARRAY,
                (body, x, y, length) -> body.run(
                        length,
                        edge,
                        (each, i) -> each.store(
                                y.at(ZERO, i),
                                function.apply(each.let("value", x.at(ZERO, i).load()), i))));
    }

    public static Procedure map(Lane lane, UnaryOperator<Expr> function) {
        return map(Format.of(lane), Format.of(lane), Stmt.Edge.WHOLE, (value, _) -> function.apply(value));
    }

    /** Returns a fold of x. */
    public static Procedure fold(Lane lane, Operators.Binary operator) {
        return of(
                lane,
                (body, x, _, length) -> body.add(new Stmt.Return(body.run(
                                length,
                                Stmt.Edge.SHORT,
                                (each, i) -> each.fold(
                                        Folds.of(operator, lane), x.at(ZERO, i).load()))
                        .getFirst())));
    }
}
