package io.tilewright.loops.functions;

import static io.tilewright.loops.functions.Precision.LN_2;
import static io.tilewright.loops.functions.Rounding.clampedMagnitude;
import static io.tilewright.loops.functions.Rounding.powerOfTwo;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** erf and erfc, each with one formula for its whole range, since a vector would have to compute every branch. */
final class ErrorFunctions {
    private ErrorFunctions() {}

    static Expr erf(Body body, Expr x) {
        return Precision.of(x) == Precision.FLOAT ? erfByRatio(body, x) : erfByExponential(body, x);
    }

    private static Expr erfByRatio(Body body, Expr x) {
        body.comment("erf: x * P(x^2) / Q(x^2), which past |x| = 3.9 is a line that leaves [-1, 1]");
        // A NaN's sign may differ between the forms, but either square leaves the result NaN.
        Expr square = body.let("square", x.mul(x).reinterpret().min(0x41735c29).reinterpret());
        Expr ratio = body.let(
                "ratio", ratio(body, Series.ERF_TOP, Series.ERF_BOTTOM, square).mul(x));
        return ratio.lt(-1).select(-1, ratio.gt(1).select(1, ratio));
    }

    private static Expr erfByExponential(Body body, Expr x) {
        body.comment("erf: 1 - e^(-|x| * P(|x|) / Q(|x|)), with the sign of x");
        Expr clamped = clampedMagnitude(body, x, 6, 6);
        Expr power = body.let(
                "power",
                ratio(body, Series.ERF_TOP, Series.ERF_BOTTOM, clamped)
                        .mul(clamped)
                        .neg());
        return Rounding.withSignOf(x, Exponentials.growth(body, power, 0).abs());
    }

    static Expr erfc(Body body, Expr x) {
        body.comment("erfc: 2^n * e^-r * R(|x|), where x^2 = r - n ln 2; 2 less that for a negative x");
        Precision p = Precision.of(x);
        // 2^n is kept too large until the last step, lest it be subnormal. At the clamp its exponent field is 0.
        Expr clamped = clampedMagnitude(body, x, p.choose(10.1, 27.3), p.choose(10.23, 27.31));
        double rounder = p.rounder(p.bias + p.digits);
        Expr rounded = body.let("rounded", clamped.mul(clamped).fma(-1 / LN_2, rounder));
        Expr n = body.let("n", rounded.sub(rounder));
        Expr r = body.let("r", n.fma(p.restOfShortLn2(), clamped.fma(clamped, n.mul(p.shortLn2()))));
        Expr series = Series.CLOSER_EXP_OF_NEGATED.at(body, "series", r);
        Expr factor = scaledComplement(body, clamped);
        Expr scale = body.let("scale", powerOfTwo(rounded.reinterpret()));
        Expr tail = body.let(
                "tail", factor.mul(series).mul(Math.scalb(1.0, -p.digits)).mul(scale));
        return x.lt(0).select(tail.fma(-1, 2), tail);
    }

    /** e^(x^2) erfc x. A ratio that was close enough for doubles would lose too much in its own roundings. */
    private static Expr scaledComplement(Body body, Expr x) {
        if (Precision.of(x) == Precision.FLOAT) {
            return ratio(body, Series.ERFC_TOP, Series.ERFC_BOTTOM, x);
        }
        Expr inverse = body.let("inverse", x.constant(1).div(x.add(4)));
        Expr centred = body.let("centred", x.fma(inverse, x.constant(-0.5)));
        return Series.ERFC_TOP.at(body, "top", centred).mul(inverse);
    }

    private static Expr ratio(Body body, Series top, Series bottom, Expr x) {
        return top.at(body, "top", x).div(bottom.at(body, "bottom", x));
    }
}
