package io.tilewright.processor.internal.ir.tile;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.LaneFunction;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** What an {@link Elementwise} function computes for one element, in the loop IR. */
@FunctionalInterface
public interface LoopCode {
    /** The arguments are variables or constants, and {@code position} counts along the loop's run. */
    Expr of(List<Expr> arguments, Expr position);

    static LoopCode one(UnaryOperator<Expr> code) {
        return (arguments, _) -> code.apply(arguments.getFirst());
    }

    static LoopCode two(BinaryOperator<Expr> code) {
        return (arguments, _) -> code.apply(arguments.getFirst(), arguments.getLast());
    }

    static LoopCode calling(LaneFunction function) {
        return (arguments, _) -> new Expr.Call(function, arguments);
    }
}
