package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.LaneFunction;
import java.util.Objects;

/**
 * The elementwise functions of floats and doubles. They use only correctly rounded operations, so a result's bits depend on its input alone:
 * not on its neighbours, the vector width or the JIT compiler. docs/numerics.md gives the error bounds and how the
 * coefficients were fitted.
 */
public final class Functions {
    public static final LaneFunction EXP = LaneFunction.ofOne("exp", Exponentials::exp);
    /** For an argument that is at most 0, or NaN. */
    public static final LaneFunction EXP_TO_ONE = LaneFunction.ofOne("expToOne", Exponentials::expToOne);

    public static final LaneFunction EXPM1 = LaneFunction.ofOne("expm1", Exponentials::expm1);
    public static final LaneFunction SIGMOID = LaneFunction.ofOne("sigmoid", Exponentials::sigmoid);
    public static final LaneFunction TANH = LaneFunction.ofOne("tanh", Exponentials::tanh);
    public static final LaneFunction ERF = LaneFunction.ofOne("erf", ErrorFunctions::erf);
    public static final LaneFunction ERFC = LaneFunction.ofOne("erfc", ErrorFunctions::erfc);
    public static final LaneFunction LOG = LaneFunction.ofOne("log", Logarithms::log);
    public static final LaneFunction LOG1P = LaneFunction.ofOne("log1p", Logarithms::log1p);
    public static final LaneFunction SIN = LaneFunction.ofOne("sin", Trigonometry::sin);
    public static final LaneFunction COS = LaneFunction.ofOne("cos", Trigonometry::cos);
    public static final LaneFunction RINT = LaneFunction.ofOne("rint", Rounding::rint);
    public static final LaneFunction FLOOR = LaneFunction.ofOne("floor", Rounding::floor);

    public static final LaneFunction CEIL = LaneFunction.ofOne("ceil", Rounding::ceil);
    public static final LaneFunction POW = new LaneFunction("pow", Powers::pow);

    private Functions() {}

    /** {@link #POW} of variables or constants, or plain arithmetic where a constant exponent allows it. */
    public static Expr pow(Expr x, Expr y) {
        return Objects.requireNonNullElseGet(Powers.byArithmetic(x, y), () -> POW.apply(x, y));
    }
}
