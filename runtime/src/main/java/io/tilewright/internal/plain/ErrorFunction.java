package io.tilewright.internal.plain;

/** erf and erfc to within a few ulp of a double, from formulas that need no fitted coefficients. */
final class ErrorFunction {
    /** Below this erf is computed, and from it on erfc. Each is about a half here, so neither loses bits to 1 - f. */
    private static final double CROSSOVER = 0.5;
    /** From here on erfc is below the least double. */
    private static final double UNDERFLOW = 28;

    private static final int SERIES_TERMS = 14;
    /** The trapezoid rule's step. Its error is about exp(-(pi / step)^2), which is 4e-23. */
    private static final double STEP = 7.0 / 16;

    private static final double[] WEIGHTS = new double[17];

    static {
        for (int k = 0; k < WEIGHTS.length; k++) {
            WEIGHTS[k] = StrictMath.exp(-square(k * STEP)) * (k == 0 ? 0.5 : 1);
        }
    }

    private ErrorFunction() {}

    static double erf(double x) {
        return Math.abs(x) < CROSSOVER ? series(x) : Math.copySign(1 - tail(Math.abs(x)), x);
    }

    static double erfc(double x) {
        return x >= CROSSOVER ? tail(x) : 1 - erf(x);
    }

    /** The Maclaurin series of erf, from its last term to its first. */
    private static double series(double x) {
        double sum = 0;
        for (int n = SERIES_TERMS; n >= 0; n--) {
            sum = 1.0 / (2 * n + 1) - sum * x * x / (n + 1);
        }
        return 2 / Math.sqrt(Math.PI) * sum * x;
    }

    /**
     * erfc(x) is (2x / pi) exp(-x^2) times the integral of exp(-t^2) / (t^2 + x^2) over positive t. This takes it by the
     * trapezoid rule, less the term that the integrand's pole adds while it is near.
     */
    private static double tail(double x) {
        if (x >= UNDERFLOW) {
            return 0;
        }
        double sum = 0;
        for (int k = WEIGHTS.length - 1; k >= 0; k--) {
            sum += WEIGHTS[k] / (square(k * STEP) + x * x);
        }
        // The head's square is exact. A rounded x^2 would cost hundreds of ulp in the exponential.
        double head = (float) x;
        double scaled = 2 * STEP / Math.PI * x * sum * StrictMath.exp((head - x) * (head + x));
        double pole = x < Math.PI / STEP ? 2 / StrictMath.expm1(Math.TAU / STEP * x) : 0;
        return scaled * StrictMath.exp(-head * head) - pole;
    }

    private static double square(double x) {
        return x * x;
    }
}
