package io.tilewright.processor.internal.emit.functions;

import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Expr;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.core.DD;

/** What the language promises of each function of one argument. */
@SuppressWarnings("ImmutableEnumChecker") // the lambdas hold no state
enum Function {
    EXP(Functions.EXP::apply, Math::exp, Exact::exp, 4, 0, Double.POSITIVE_INFINITY),
    EXP_TO_ONE(
            x -> Functions.EXP_TO_ONE.apply(x.abs().neg()),
            x -> Math.exp(-Math.abs(x)),
            x -> Exact.exp(x.abs().negate()),
            4,
            0,
            1),
    EXPM1(Functions.EXPM1::apply, Math::expm1, Exact::expm1, 4, -1, Double.POSITIVE_INFINITY),
    LOG(Functions.LOG::apply, Math::log, Exact::log, 4),
    LOG1P(Functions.LOG1P::apply, Math::log1p, Exact::log1p, 4),
    TANH(Functions.TANH::apply, Math::tanh, Exact::tanh, 4, -1, 1),
    SIGMOID(Functions.SIGMOID::apply, x -> 1 / (1 + Math.exp(-x)), Exact::sigmoid, 4, 0, 1),
    ERF(Functions.ERF::apply, ErrorFunction::erf, Exact::erf, 8, -1, 1),
    ERFC(Functions.ERFC::apply, ErrorFunction::erfc, Exact::erfc, 8, 0, 2),
    SIN(Functions.SIN::apply, Math::sin, x -> Exact.sine(x, 0), 4, -1, 1),
    COS(Functions.COS::apply, Math::cos, x -> Exact.sine(x, 1), 4, -1, 1),
    RSQRT(x -> Elementwise.RSQRT.code().of(List.of(x), x), x -> 1 / Math.sqrt(x), Exact::rsqrt, 4),
    FLOOR(Functions.FLOOR::apply, Math::floor, DD::floor, 0),
    CEIL(Functions.CEIL::apply, Math::ceil, DD::ceil, 0),
    RINT(Functions.RINT::apply, Math::rint, x -> DD.of(Math.rint(x.hi())), 0);

    final UnaryOperator<Expr> code;
    final int allowedUlps;
    private final DoubleUnaryOperator quick;
    private final UnaryOperator<DD> exact;
    private final double low;
    private final double high;

    Function(UnaryOperator<Expr> code, DoubleUnaryOperator quick, UnaryOperator<DD> exact, int allowedUlps) {
        this(code, quick, exact, allowedUlps, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    Function(
            UnaryOperator<Expr> code,
            DoubleUnaryOperator quick,
            UnaryOperator<DD> exact,
            int allowedUlps,
            double low,
            double high) {
        this.code = code;
        this.quick = quick;
        this.exact = exact;
        this.allowedUlps = allowedUlps;
        this.low = low;
        this.high = high;
    }

    String method() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The error in ulps. It is infinite for a result that is out of range, or is a wrong special value. */
    double error(Numbers numbers, double x, double got) {
        double expected = quick.applyAsDouble(x);
        if (x == 0 || !Double.isFinite(x) || !Double.isFinite(expected)) {
            return Double.compare(got, numbers.round(expected)) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        if (got < low || got > high) {
            return Double.POSITIVE_INFINITY;
        }
        return numbers.ulpsOff(got, expected, () -> exact.apply(DD.of(x)));
    }
}
