package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** log and log1p on floats, from the exponent field and a polynomial in a mantissa between 2/3 and 4/3. */
final class Logarithms {
    private static final int TWO_THIRDS_BITS = 0x3f2aaaab;
    private static final float LN_2 = 0.6931472f;

    /** A number as 2^n * (1 + f), where log(1 + f) = f + f^2 * series. */
    private record Parts(Expr n, Expr f, Expr series) {}

    private Logarithms() {}

    static Expr log(Body body, Expr x) {
        body.comment("log: n ln 2 + log(1 + f), where x = 2^n * (1 + f)");
        Expr subnormal = body.let("subnormal", x.lt(0x1p-126f));
        Parts parts = split(body, subnormal.select(x.mul(0x1p23f), x));
        Expr power = body.let("power", subnormal.select(parts.n.sub(23), parts.n));
        Expr finite = body.let("finite", power.fma(LN_2, parts.series.fma(parts.f.mul(parts.f), parts.f)));
        return withSpecialValues(x, finite, x.lt(Float.POSITIVE_INFINITY), 0);
    }

    static Expr log1p(Body body, Expr x) {
        body.comment("log1p: n ln 2 + log(1 + f), where 1 + x rounds to 2^n * (1 + f), plus what that rounding lost");
        Expr sum = body.let("sum", x.add(1));
        Parts parts = split(body, sum);
        Expr lost = body.let("lost", x.sub(sum.sub(1)).div(sum));
        Expr finite = body.let(
                "finite",
                parts.n.fma(LN_2, parts.series.fma(parts.f.mul(parts.f), lost).add(parts.f)));
        return withSpecialValues(x, finite, x.lt(Float.POSITIVE_INFINITY).and(x.ne(0)), -1);
    }

    private static Parts split(Body body, Expr number) {
        Expr bits = body.let("bits", number.reinterpret());
        Expr exponent = body.let("exponent", bits.sub(TWO_THIRDS_BITS).shiftRight(23));
        Expr n = body.let(
                "n", exponent.add(Rounding.roundedBits(0)).reinterpret().sub(Rounding.rounder(0)));
        Expr f = body.let("f", bits.sub(exponent.shiftLeft(23)).reinterpret().sub(1));
        Expr series = body.polynomial(
                "series",
                f,
                -0.49999937f,
                0.333332f,
                -0.2500775f,
                0.20011072f,
                -0.1641703f,
                0.13997169f,
                -0.15383598f,
                0.14020392f);
        return new Parts(n, f, series);
    }

    /** An input that is not {@code ordinary} is its own result. */
    private static Expr withSpecialValues(Expr x, Expr finite, Expr ordinary, int pole) {
        return x.eq(pole).select(Double.NEGATIVE_INFINITY, x.lt(pole).select(Double.NaN, ordinary.select(finite, x)));
    }
}
