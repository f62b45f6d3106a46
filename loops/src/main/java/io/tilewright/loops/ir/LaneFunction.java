package io.tilewright.loops.ir;

import java.util.List;

/**
 * An elementwise function, as code that builds its arithmetic for the lane of its first argument, which is also the
 * lane of its result.
 */
public record LaneFunction(String name, Builder builder) {
    /** Adds the steps to {@code body} and returns the result. The arguments are variables or constants. */
    @FunctionalInterface
    public interface Builder {
        Expr build(Body body, List<Expr> arguments);
    }

    /** As {@link Builder}, for one argument. */
    @FunctionalInterface
    public interface OfOne {
        Expr build(Body body, Expr x);
    }

    public static LaneFunction ofOne(String name, OfOne builder) {
        return new LaneFunction(name, (body, arguments) -> builder.build(body, arguments.getFirst()));
    }

    public Expr apply(Expr... arguments) {
        return new Expr.Call(this, List.of(arguments));
    }
}
