package io.tilewright.loops.functions;

import io.tilewright.loops.ir.LaneFunction;

/**
 * The elementwise functions. They use only correctly rounded operations, so a result's bits depend on its input alone:
 * not on its neighbours, the vector width or the JIT compiler. docs/numerics.md gives the error bounds and how the
 * coefficients were fitted.
 */
public final class Functions {
    public static final LaneFunction EXP = LaneFunction.ofOne("exp", Exponentials::exp);
    public static final LaneFunction SIGMOID = LaneFunction.ofOne("sigmoid", Exponentials::sigmoid);
    public static final LaneFunction TANH = LaneFunction.ofOne("tanh", Exponentials::tanh);
    public static final LaneFunction ERF = LaneFunction.ofOne("erf", Exponentials::erf);
    public static final LaneFunction ERFC = LaneFunction.ofOne("erfc", Exponentials::erfc);
    public static final LaneFunction LOG = LaneFunction.ofOne("log", Logarithms::log);
    public static final LaneFunction LOG1P = LaneFunction.ofOne("log1p", Logarithms::log1p);
    public static final LaneFunction SIN = LaneFunction.ofOne("sin", Trigonometry::sin);
    public static final LaneFunction COS = LaneFunction.ofOne("cos", Trigonometry::cos);
    public static final LaneFunction RINT = LaneFunction.ofOne("rint", Rounding::rint);
    public static final LaneFunction FLOOR = LaneFunction.ofOne("floor", Rounding::floor);

    private Functions() {}
}
