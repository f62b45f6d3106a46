package io.tilewright.internal.math;

import io.tilewright.internal.platform.Platform;

/** The fused multiply-add of scalar code. Without the instruction, {@code Math.fma} would run on BigDecimal. */
public final class ScalarMath {
    private static final boolean IN_HARDWARE = Platform.fusesMultiplyAdd();

    /** Multiplying by this splits a double into halves whose products are exact. */
    private static final double SPLITTER = 0x1p27 + 1;

    private ScalarMath() {}

    /** Without the instruction the product is still exact, but the sum is rounded twice. */
    public static float fma(float a, float b, float c) {
        return IN_HARDWARE ? Math.fma(a, b, c) : (float) ((double) a * b + c);
    }

    public static double fma(double a, double b, double c) {
        return IN_HARDWARE ? Math.fma(a, b, c) : compensated(a, b, c);
    }

    /** Adds back what rounding the product and the sum has lost (Dekker's and Knuth's methods). */
    private static double compensated(double a, double b, double c) {
        double product = a * b;
        double aHigh = a * SPLITTER - (a * SPLITTER - a);
        double bHigh = b * SPLITTER - (b * SPLITTER - b);
        double aLow = a - aHigh;
        double bLow = b - bHigh;
        double lostInProduct = aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
        double sum = product + c;
        double ofC = sum - product;
        double lost = (product - (sum - ofC)) + (c - ofC) + lostInProduct;
        return lost != 0 && Double.isFinite(lost) ? sum + lost : sum;
    }
}
