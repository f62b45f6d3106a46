package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;
import org.jspecify.annotations.Nullable;

/**
 * One lane's sum of weights times factors. For F16 it also sums the weights' squares, which takes one instruction and
 * shows whether {@link Weight#read} has met one that is not finite.
 */
final class WeightedSum {
    private final Variable sum;
    private final @Nullable Variable squares;

    WeightedSum(Weight weight, Body body) {
        Expr zero = Expr.Constant.of(weight.lane(), 0);
        sum = body.carry("partial", zero);
        squares = weight == Weight.F16 ? body.carry("squares", zero) : null;
    }

    void add(Expr weight, Expr factor, Body body) {
        Expr value = squares == null ? weight : body.let("weight", weight);
        body.assign(sum, value.fma(factor, sum));
        if (squares != null) {
            body.assign(squares, value.fma(value, squares));
        }
    }

    /** NaN where the squares have reached 2^32. */
    Expr total(Body body) {
        if (squares == null) {
            return sum;
        }
        Expr overflow = body.carry("huge", sum.constant(0x1p96f)).mul(squares);
        return overflow.fma(body.carry("zero", sum.constant(0)), sum);
    }
}
