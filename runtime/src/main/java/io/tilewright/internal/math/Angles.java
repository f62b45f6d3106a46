package io.tilewright.internal.math;

/** The sine of any double, with the angle reduced in fixed point (Payne and Hanek's method). */
final class Angles {
    /** The binary expansion of 2 / pi, from 64 places before the point. */
    private static final long[] TWO_OVER_PI = {
        0,
        0xa2f9836e4e441529L,
        0xfc2757d1f534ddc0L,
        0xdb6295993c439041L,
        0xfe5163abdebbc561L,
        0xb7246e3a424dd2e0L,
        0x06492eea09d1921cL,
        0xfe1deb1cb129a73eL,
        0xe88235f52ebb4484L,
        0xe99c7026b45f7e41L,
        0x3991d639835339f4L,
        0x9c845f8bbdf9283bL,
        0x1ff897ffde05980fL,
        0xef2f118b5a0a6d1fL,
        0x6d367ecf27cb09b7L,
        0x4f463f669e5fea2dL,
        0x7527bac7ebe5f17bL,
        0x3d0739f78a5292eaL,
        0x6bfb5fb11f8d5d08L,
        0x56033046fc7b6babL
    };

    private static final int FRACTION_BITS = Double.PRECISION - 1;

    /** The angle of the last bit of a long that counts a quarter turn, and what rounding that loses. */
    private static final double UNIT = 0x1p-64 * Math.PI / 2;

    private static final double REST_OF_UNIT = 0x1p-64 * 6.123233995736766e-17;

    /** Taylor's coefficients: the cosine's at even powers, and the sine's at odd ones. */
    private static final double[] TAYLOR = new double[18];

    static {
        double factorial = 1;
        for (int power = 0; power < TAYLOR.length; factorial *= ++power) {
            TAYLOR[power] = ((power & 2) == 0 ? 1 : -1) / factorial;
        }
    }

    private Angles() {}

    /** sin(angle + quarterTurns * pi / 2), for an angle that is not negative. */
    static double sine(double angle, int quarterTurns) {
        if (angle < 0.75) {
            return inQuadrant(angle, quarterTurns);
        }
        if (!Double.isFinite(angle)) {
            return Double.NaN;
        }
        long mantissa = (Double.doubleToRawLongBits(angle) & ((1L << FRACTION_BITS) - 1)) | (1L << FRACTION_BITS);
        // Earlier bits of 2 / pi only add whole turns. The product counts quarter turns, with 126 fraction bits.
        int first = Math.getExponent(angle) - FRACTION_BITS + 62;
        long middle = bitsFrom(first + 64);
        long fromBelow = Math.unsignedMultiplyHigh(mantissa, bitsFrom(first + 128));
        long low = mantissa * middle + fromBelow;
        long carry = Long.compareUnsigned(low, fromBelow) < 0 ? 1 : 0;
        long high = mantissa * bitsFrom(first) + Math.unsignedMultiplyHigh(mantissa, middle) + carry;
        int nearest = (int) ((high + (1L << 61)) >>> 62);
        long rest = (high << 2) | (low >>> 62);
        double head = (double) rest;
        double tail = (double) (rest - (long) head) + (double) ((low << 2) >>> 1) * 0x1p-63;
        return inQuadrant(ScalarMath.fma(head, UNIT, tail * UNIT + head * REST_OF_UNIT), nearest + quarterTurns);
    }

    private static long bitsFrom(int position) {
        int word = position >> 6;
        int shift = position & 63;
        return (TWO_OVER_PI[word] << shift) | (TWO_OVER_PI[word + 1] >>> 1 >>> (63 - shift));
    }

    private static double inQuadrant(double r, int quadrant) {
        boolean ofSine = (quadrant & 1) == 0;
        double square = r * r;
        double sum = 0;
        for (int power = TAYLOR.length - (ofSine ? 1 : 2); power >= 2; power -= 2) {
            sum = (sum + TAYLOR[power]) * square;
        }
        double value = ofSine ? r + r * sum : 1 + sum;
        return (quadrant & 2) == 0 ? value : -value;
    }
}
