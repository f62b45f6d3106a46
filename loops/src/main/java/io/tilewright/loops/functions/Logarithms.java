package io.tilewright.loops.functions;

import static io.tilewright.loops.functions.Precision.LN_2;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** log and log1p, from the exponent field and a series in a mantissa near 1. */
final class Logarithms {
    static final double ROOT_OF_HALF = Math.sqrt(0.5);

    /** A number as 2^n * (1 + f). */
    record Parts(Expr n, Expr f) {
        /** Of a positive normal number, with 1 + f from {@code lowest} to twice that. */
        static Parts ofNormal(Body body, Expr number, double lowest) {
            Precision p = Precision.of(number);
            // AVX2 has no signed shift of longs, so the exponent keeps its bias.
            Expr bits = body.let("bits", number.reinterpret().add(p.bits(1) - p.bits(lowest)));
            Expr field = bits.shiftRightUnsigned(p.fractionBits());
            Expr mantissa = bits.and((1L << p.fractionBits()) - 1).add(p.bits(lowest));
            return new Parts(
                    body.let("n", field.add(p.roundedBits(0)).reinterpret().sub(p.rounder(p.bias))),
                    body.let("f", mantissa.reinterpret().sub(1)));
        }

        /** The same, of a number that may be subnormal. */
        static Parts of(Body body, Expr number, double lowest) {
            Precision p = Precision.of(number);
            Expr subnormal = body.let("subnormal", number.lt(Math.scalb(1.0, 1 - p.bias)));
            Expr normal = subnormal.select(number.mul(Math.scalb(1.0, p.fractionBits())), number);
            Parts parts = ofNormal(body, normal, lowest);
            return new Parts(body.let("power", subnormal.select(parts.n.sub(p.fractionBits()), parts.n)), parts.f);
        }
    }

    private Logarithms() {}

    static Expr log(Body body, Expr x) {
        body.comment("log: n ln 2 + log(1 + f), where x = 2^n * (1 + f)");
        Expr finite = body.let("finite", log(body, Parts.of(body, x, lowestMantissa(x))));
        return withSpecialValues(x, finite, x.lt(Double.POSITIVE_INFINITY), 0);
    }

    /** For a positive normal number only. */
    static Expr logOfNormal(Body body, Expr x) {
        return log(body, Parts.ofNormal(body, x, lowestMantissa(x)));
    }

    static Expr log1p(Body body, Expr x) {
        body.comment("log1p: n ln 2 + log(1 + f), where 1 + x rounds to 2^n * (1 + f), plus what that rounding lost");
        Expr sum = body.let("sum", x.add(1));
        Parts parts = Parts.ofNormal(body, sum, lowestMantissa(x));
        Expr lost = body.let("lost", x.sub(sum.sub(1)).div(sum));
        Expr finite = body.let(
                "finite", parts.n.fma(LN_2, curvature(body, parts.f, lost).add(parts.f)));
        return withSpecialValues(x, finite, x.lt(Double.POSITIVE_INFINITY).and(x.ne(0)), -1);
    }

    private static Expr log(Body body, Parts parts) {
        return parts.n.fma(LN_2, curvature(body, parts.f, parts.f));
    }

    private static double lowestMantissa(Expr x) {
        return Precision.of(x).choose(2.0 / 3, ROOT_OF_HALF);
    }

    /** log(1 + f) - f + addend. For doubles, one division saves twelve terms. */
    private static Expr curvature(Body body, Expr f, Expr addend) {
        if (Precision.of(f) == Precision.FLOAT) {
            return Series.LOG.at(body, "series", f).fma(f.mul(f), addend);
        }
        Expr u = body.let("u", f.div(f.fma(0.5, 1)));
        Expr square = body.let("square", u.mul(u));
        Expr series = Series.LOG_BY_RATIO.at(body, "series", square).fma(square, f.constant(1.0 / 12));
        return series.fma(square, f.mul(-0.5)).fma(u, addend);
    }

    /** An input that is not {@code ordinary} is its own result. */
    private static Expr withSpecialValues(Expr x, Expr finite, Expr ordinary, int pole) {
        return x.eq(pole).select(Double.NEGATIVE_INFINITY, x.lt(pole).select(Double.NaN, ordinary.select(finite, x)));
    }
}
