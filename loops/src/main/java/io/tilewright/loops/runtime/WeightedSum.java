package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Expr.Variable;

/** One lane's sum of weights times factors, both as {@link Weight} gives them. */
record WeightedSum(Weight type, Variable sum) {
    WeightedSum(Weight type, Body body) {
        this(type, body.carry("partial", Expr.Constant.of(type.lane(), 0)));
    }

    void add(Expr weight, Expr factor, Body body) {
        body.assign(sum, weight.fma(factor, sum));
    }

    Expr total(Body body) {
        return type.result(sum, body);
    }
}
