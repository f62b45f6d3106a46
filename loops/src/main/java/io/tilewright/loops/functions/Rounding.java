package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;

/** rint and floor, which the Vector API lacks, and the rounding trick that the other functions share. */
final class Rounding {
    private Rounding() {}

    /**
     * A constant whose addition rounds a small float to a whole number n. The low bits of the sum hold n + bias, so
     * shifting them into the exponent field gives a power of two.
     */
    static float rounder(int bias) {
        return 0x1.8p23f + bias;
    }

    /** The bits of such a sum whose low bits hold {@code field}. */
    static int roundedBits(int field) {
        return Float.floatToRawIntBits(rounder(field));
    }

    /** The power of two whose exponent field is in the low bits of {@code field}. */
    static Expr powerOfTwo(Expr field) {
        return field.shiftLeft(fractionBits(field)).reinterpret();
    }

    /** {@code magnitude}, which must not be negative, with the sign of x. */
    static Expr withSignOf(Expr x, Expr magnitude) {
        Expr bits = x.reinterpret();
        long sign = bits.type().lane() == Lane.I32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
        return bits.and(sign).or(magnitude.reinterpret()).reinterpret();
    }

    static Expr rint(Body body, Expr x) {
        body.comment("rint: adding a large power of two drops the fraction; larger numbers have none");
        return nearest(body, x);
    }

    static Expr floor(Body body, Expr x) {
        body.comment("floor: the nearest whole number, less one if that lies above");
        Expr nearest = body.let("nearest", nearest(body, x));
        return x.lt(nearest).select(nearest.sub(1), nearest);
    }

    private static Expr nearest(Body body, Expr x) {
        double large = Math.scalb(1.0, fractionBits(x));
        Expr magnitude = body.let("magnitude", x.abs());
        Expr whole = body.let(
                "whole", magnitude.lt(large).select(magnitude.add(large).sub(large), magnitude));
        return withSignOf(x, whole);
    }

    private static int fractionBits(Expr value) {
        return (value.type().lane().bytes() == Float.BYTES ? Float.PRECISION : Double.PRECISION) - 1;
    }
}
