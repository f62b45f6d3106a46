package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Expr;

/** What the functions need to know of floats or of doubles. A constant is rounded to its lane where it is used. */
enum Precision {
    FLOAT(Float.PRECISION, Float.MAX_EXPONENT),
    DOUBLE(Double.PRECISION, Double.MAX_EXPONENT);

    static final double LN_2 = 0.6931471805599453;

    /** The bits of a significand, with the hidden one. */
    final int digits;

    /** The exponent field of 1. */
    final int bias;

    Precision(int digits, int bias) {
        this.digits = digits;
        this.bias = bias;
    }

    /** Of a number, or of its bits. */
    static Precision of(Expr value) {
        return value.type().lane().bytes() == Float.BYTES ? FLOAT : DOUBLE;
    }

    <T> T choose(T forFloats, T forDoubles) {
        return this == FLOAT ? forFloats : forDoubles;
    }

    int fractionBits() {
        return digits - 1;
    }

    long signBit() {
        return bits(-0.0);
    }

    long bits(double value) {
        return this == FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    /** What rounding {@link #LN_2} to this precision loses. */
    double restOfLn2() {
        return choose(-1.9046542e-9, 2.3190468138462996e-17);
    }

    /** So few bits of ln 2 that its product with any exponent is exact. */
    double shortLn2() {
        return choose(0x1.62e4p-1, 0x1.62e42fefa38p-1);
    }

    double restOfShortLn2() {
        return choose(1.4286068e-6, 5.497923018708371e-14);
    }

    /**
     * A constant whose addition rounds a small number to a whole one, n. The low bits of the sum hold n + offset, so
     * shifting them into the exponent field gives a power of two.
     */
    double rounder(int offset) {
        return Math.scalb(1.5, fractionBits()) + offset;
    }

    /** The bits of such a sum whose low bits hold {@code field}. */
    long roundedBits(int field) {
        return bits(rounder(field));
    }
}
