package io.tilewright.processor.internal.emit.functions;

import java.util.stream.IntStream;

/** A double reference for erf and erfc, quick enough for every float: Taylor steps from a table of slow values. */
final class ErrorFunction {
    private static final int STEPS = 256;
    private static final int END = 11;
    private static final int TERMS = 8;
    private static final double SLOPE = 2 / Math.sqrt(Math.PI);
    private static final double[][] TAYLOR = IntStream.rangeClosed(0, END * STEPS)
            .mapToObj(i -> taylor((double) i / STEPS))
            .toArray(double[][]::new);

    private ErrorFunction() {}

    static double erf(double x) {
        return Math.abs(x) < 1e-3 ? x * SLOPE * (1 - x * x / 3) : Math.copySign(1 - erfc(Math.abs(x)), x);
    }

    static double erfc(double x) {
        if (x < 0) {
            return 2 - erfc(-x);
        }
        if (x > END) {
            return 0;
        }
        int nearest = (int) (x * STEPS + 0.5);
        double step = x - (double) nearest / STEPS;
        double sum = 0;
        for (int n = TERMS - 1; n >= 0; n--) {
            sum = sum * step + TAYLOR[nearest][n];
        }
        return sum;
    }

    /** From y'' = -2xy'. */
    private static double[] taylor(double x) {
        double[] terms = new double[TERMS];
        terms[0] = x < 2 ? 1 - series(x) : continuedFraction(x);
        terms[1] = -SLOPE * Math.exp(-x * x);
        for (int n = 0; n + 2 < TERMS; n++) {
            terms[n + 2] = -2 * (x * (n + 1) * terms[n + 1] + n * terms[n]) / ((n + 1) * (n + 2));
        }
        return terms;
    }

    private static double series(double x) {
        double sum = 0;
        double term = x;
        for (int n = 1; n < 60; n++) {
            sum += term;
            term *= 2 * x * x / (2 * n + 1);
        }
        return SLOPE * Math.exp(-x * x) * sum;
    }

    private static double continuedFraction(double x) {
        double denominator = x;
        for (int n = 200; n > 0; n--) {
            denominator = x + n / (2 * denominator);
        }
        return SLOPE * Math.exp(-x * x) / (2 * denominator);
    }
}
