package io.tilewright.processor.internal.emit.loops;

import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** What the language promises of each function. */
@SuppressWarnings("ImmutableEnumChecker") // the lambdas hold no state
enum Function {
    EXP(Math::exp, 4, 0, Double.POSITIVE_INFINITY),
    LOG(Math::log, 4),
    LOG1P(Math::log1p, 4),
    TANH(Math::tanh, 4, -1, 1),
    SIGMOID(x -> 1 / (1 + Math.exp(-x)), 4, 0, 1),
    ERF(ErrorFunction::erf, 8, -1, 1),
    ERFC(ErrorFunction::erfc, 8, 0, 2),
    SIN(Math::sin, 4, -1, 1),
    COS(Math::cos, 4, -1, 1),
    RSQRT(x -> 1 / Math.sqrt(x), 4),
    FLOOR(Math::floor, 0),
    RINT(Math::rint, 0);

    final DoubleUnaryOperator exact;
    final int allowedUlps;
    private final double low;
    private final double high;

    Function(DoubleUnaryOperator exact, int allowedUlps) {
        this(exact, allowedUlps, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    Function(DoubleUnaryOperator exact, int allowedUlps, double low, double high) {
        this.exact = exact;
        this.allowedUlps = allowedUlps;
        this.low = low;
        this.high = high;
    }

    String method() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The error in ulps: infinite for a result that is out of range, of the wrong sign, or a wrong special value. */
    double error(float x, float got, double expected) {
        float rounded = (float) expected;
        if (x == 0 || expected == 0 || !Float.isFinite(x) || !Float.isFinite(rounded)) {
            return Float.compare(got, rounded) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        boolean sameSign = (Float.floatToRawIntBits(got) ^ Float.floatToRawIntBits(rounded)) >= 0;
        return sameSign && got >= low && got <= high
                ? Math.abs(got - expected) / Math.ulp(rounded)
                : Double.POSITIVE_INFINITY;
    }
}
