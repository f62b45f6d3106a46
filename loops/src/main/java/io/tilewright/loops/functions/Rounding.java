package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** rint, floor and ceil, which the Vector API lacks, and the tricks on bits that the other functions share. */
final class Rounding {
    private Rounding() {}

    /** The power of two whose exponent field is in the low bits of {@code field}. */
    static Expr powerOfTwo(Expr field) {
        return field.shiftLeft(Precision.of(field).fractionBits()).reinterpret();
    }

    /** {@code magnitude}, which must not be negative, with the sign of x. */
    static Expr withSignOf(Expr x, Expr magnitude) {
        return x.reinterpret()
                .and(Precision.of(x).signBit())
                .or(magnitude.reinterpret())
                .reinterpret();
    }

    /** |x|, or the replacement if that is past the limit. A NaN stays. */
    static Expr clampedMagnitude(Body body, Expr x, double limit, double replacement) {
        Expr magnitude = body.let("magnitude", x.abs());
        return body.let("clamped", magnitude.gt(limit).select(replacement, magnitude));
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

    static Expr ceil(Body body, Expr x) {
        body.comment("ceil: the nearest whole number, plus one if that lies below; a zero keeps the sign");
        Expr nearest = body.let("nearest", nearest(body, x));
        return withSignOf(x, x.gt(nearest).select(nearest.add(1), nearest));
    }

    private static Expr nearest(Body body, Expr x) {
        double large = Math.scalb(1.0, Precision.of(x).fractionBits());
        Expr magnitude = body.let("magnitude", x.abs());
        Expr whole = body.let(
                "whole", magnitude.lt(large).select(magnitude.add(large).sub(large), magnitude));
        return withSignOf(x, whole);
    }
}
