package io.tilewright.loops.ir;

import java.util.List;

/**
 * A reduction, as data. Its state is one accumulator for each of the {@code identity}'s constants.
 *
 * @param enter makes a state of one element
 * @param combine joins two states. It must commute
 * @param leave makes the result of the last state
 * @param rounds whether the order of combining shows in the result, so that the scalar form must keep the vector form's
 */
public record Fold(String name, List<Expr> identity, Enter enter, Combine combine, Leave leave, boolean rounds) {
    @FunctionalInterface
    public interface Enter {
        List<Expr> of(Body body, Expr value, Expr position);
    }

    @FunctionalInterface
    public interface Combine {
        List<Expr> of(Body body, List<Expr> newer, List<Expr> older);
    }

    @FunctionalInterface
    public interface Leave {
        Expr of(Body body, List<Expr> state);
    }
}
