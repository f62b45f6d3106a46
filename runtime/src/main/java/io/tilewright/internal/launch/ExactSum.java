package io.tilewright.internal.launch;

import java.util.Arrays;

/**
 * A sum of doubles that is rounded only once, at the end, so it has the same bits in whatever order and groups the terms
 * come. It is a fixed-point number that spans every double, in digits of 32 bits.
 */
final class ExactSum {
    private static final int DIGIT_BITS = 32;
    private static final long DIGIT = (1L << DIGIT_BITS) - 1;
    private static final int FRACTION_BITS = Double.PRECISION - 1;
    /** The exponent of the lowest bit. */
    private static final int LEAST_EXPONENT = Double.MIN_EXPONENT - FRACTION_BITS;
    /** A digit lies in a long, which has room for the carries of this many terms. */
    private static final int TERMS_BETWEEN_CARRIES = 1 << 30;

    /** The lowest first: 2,098 bits for the doubles, 62 for their number, and a digit for the sign. */
    private final long[] digits = new long[69];

    private double nonFinite;
    private int uncarried;

    void clear() {
        Arrays.fill(digits, 0);
        nonFinite = 0;
        uncarried = 0;
    }

    void add(double term) {
        if (!Double.isFinite(term)) {
            nonFinite += term;
            return;
        }
        int exponent = Math.getExponent(term);
        long fraction = Double.doubleToRawLongBits(term) & ((1L << FRACTION_BITS) - 1);
        long significand = exponent < Double.MIN_EXPONENT ? fraction : fraction | 1L << FRACTION_BITS;
        int position = Math.max(0, exponent - Double.MIN_EXPONENT);
        int at = position / DIGIT_BITS;
        int shift = position % DIGIT_BITS;
        long sign = term < 0 ? -1 : 1;
        long upper = significand >>> (DIGIT_BITS - shift);
        digits[at] += sign * (significand << shift & DIGIT);
        digits[at + 1] += sign * (upper & DIGIT);
        digits[at + 2] += sign * (upper >>> DIGIT_BITS);
        if (++uncarried == TERMS_BETWEEN_CARRIES) {
            carry();
        }
    }

    void add(ExactSum other) {
        for (int i = 0; i < digits.length; i++) {
            digits[i] += other.digits[i];
        }
        nonFinite += other.nonFinite;
        carry();
    }

    /** The nearest double. It leaves this sum spent, until it is cleared. */
    double finish() {
        if (nonFinite != 0) {
            return nonFinite;
        }
        carry();
        boolean negative = digits[digits.length - 1] < 0;
        if (negative) {
            for (int i = 0; i < digits.length; i++) {
                digits[i] = -digits[i];
            }
            carry();
        }
        return negative ? -magnitude() : magnitude();
    }

    private double magnitude() {
        int top = digits.length - 1;
        while (top > 0 && digits[top] == 0) {
            top--;
        }
        // The leading 63 bits, of which the last also notes whether any bit below is set.
        int length = top * DIGIT_BITS + Long.SIZE - Long.numberOfLeadingZeros(digits[top]);
        int dropped = Math.max(0, length - (Long.SIZE - 1));
        long leading = 0;
        for (int i = 0; i <= top; i++) {
            int shift = i * DIGIT_BITS - dropped;
            if (shift >= 0) {
                leading |= digits[i] << shift;
            } else {
                int lost = Math.min(-shift, DIGIT_BITS);
                leading |= digits[i] >>> lost | ((digits[i] & ((1L << lost) - 1)) == 0 ? 0 : 1);
            }
        }
        return Math.scalb((double) leading, dropped + LEAST_EXPONENT);
    }

    /** Leaves every digit but the last, which holds the sign, in 32 bits. */
    private void carry() {
        for (int i = 0; i < digits.length - 1; i++) {
            digits[i + 1] += digits[i] >> DIGIT_BITS;
            digits[i] &= DIGIT;
        }
        uncarried = 0;
    }
}
