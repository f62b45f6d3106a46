package io.tilewright.loops.functions;

import static io.tilewright.loops.functions.Precision.LN_2;
import static io.tilewright.loops.functions.Rounding.clampedMagnitude;
import static io.tilewright.loops.functions.Rounding.powerOfTwo;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/**
 * exp and its relatives. A floating-point min or max costs several instructions on x86, so a clamp is an integer min
 * where NaN reaches the result by another way, and otherwise a compare and a blend.
 */
final class Exponentials {
    /** More powers of two than the subnormals of either type span. */
    private static final int SUBNORMAL_SHIFT = 64;

    private Exponentials() {}

    static Expr exp(Body body, Expr x) {
        // Squaring reaches the subnormals and infinity with a single power of two. At the lower clamp that power's
        // exponent field is 0, so masked scores give zero without the slow hardware path of an underflow.
        body.comment("exp: (2^n * e^(r/2))^2, where x = 2n ln 2 + r");
        Precision p = Precision.of(x);
        Expr clamped = body.let("clamped", x.lt(p.choose(-104, -746)).select(p.choose(-176, -1418), x));
        Expr exponent = exponent(body, clamped.fma(0.5 / LN_2, p.rounder(p.bias)), p.bias + p.bias / 2 + 2);
        Expr n = body.let("n", exponent.reinterpret().sub(p.rounder(p.bias)));
        Expr r = body.let("r", lessLogsOfTwo(clamped, n, 2));
        Expr root = body.let("root", Series.EXP_OF_HALF.at(body, "series", r).mul(powerOfTwo(exponent)));
        return root.mul(root);
    }

    /** With no overflow to reach, one power of two suffices if it is kept too large and the series too small. */
    static Expr expToOne(Body body, Expr x) {
        body.comment("exp of what cannot be positive: 2^n * e^r, where x = n ln 2 + r");
        Precision p = Precision.of(x);
        int field = p.bias + SUBNORMAL_SHIFT;
        // As in exp, the clamp gives an exponent field of 0.
        Expr clamped = body.let("clamped", x.lt(p.choose(-104, -746)).select(-field * LN_2, x));
        Expr rounded = body.let("rounded", clamped.fma(1 / LN_2, p.rounder(field)));
        Expr r = body.let("r", lessLogsOfTwo(clamped, body.let("n", rounded.sub(p.rounder(field))), 1));
        Expr series = Series.EXP_OF_NEGATED.atNegated(body, "series", r, -SUBNORMAL_SHIFT);
        return series.mul(powerOfTwo(rounded.reinterpret()));
    }

    static Expr expm1(Body body, Expr x) {
        body.comment("expm1: 2^n * (e^r - 1) + 2^n - 1, where x = n ln 2 + r; halved, so that 2^n cannot overflow");
        Precision p = Precision.of(x);
        int highest = p.choose(89, 710);
        Expr clamped = body.let("clamped", x.lt(-40).select(-40, x.gt(highest).select(highest, x)));
        Expr half = body.let("half", growth(body, clamped, -1));
        return x.abs().lt(Math.scalb(1.0, -p.digits)).select(x, half.add(half));
    }

    /** (e^x - 1) * 2^shift, for an x that leaves 2^shift * e^x well inside the range of normal numbers. */
    static Expr growth(Body body, Expr x, int shift) {
        Precision p = Precision.of(x);
        double rounder = p.rounder(p.bias + shift);
        Expr rounded = body.let("rounded", x.fma(1 / LN_2, rounder));
        Expr r = body.let("r", lessLogsOfTwo(x, body.let("n", rounded.sub(rounder)), 1));
        Expr series = Series.GROWTH.at(body, "series", r);
        Expr scale = body.let("scale", powerOfTwo(rounded.reinterpret()));
        return series.fma(r.mul(r), r).fma(scale, scale.sub(Math.scalb(1.0, shift)));
    }

    static Expr sigmoid(Body body, Expr x) {
        body.comment("sigmoid: 1 / (1 + 2^n * e^-r), where x = r - n ln 2; scaled down, so that 2^n overflows late");
        Precision p = Precision.of(x);
        int highest = p.choose(20, 40);
        double rounder = p.rounder(p.bias - p.digits);
        Expr clamped = body.let("clamped", x.gt(highest).select(highest, x));
        Expr exponent = exponent(body, clamped.fma(-1 / LN_2, rounder), 2 * p.bias + 1);
        Expr n = body.let("n", exponent.reinterpret().sub(rounder));
        Expr r = body.let("r", lessLogsOfTwo(clamped, n, -1));
        Expr one = x.constant(Math.scalb(1.0, -p.digits));
        return one.div(Series.EXP_OF_NEGATED.at(body, "series", r).fma(powerOfTwo(exponent), one));
    }

    static Expr tanh(Body body, Expr x) {
        body.comment("tanh: g / (g + 2), where g = e^(2|x|) - 1 and 2|x| = n ln 2 + 2r");
        Precision p = Precision.of(x);
        int highest = p.choose(10, 20);
        Expr clamped = clampedMagnitude(body, x, highest, highest);
        Expr rounded = body.let("rounded", clamped.fma(2 / LN_2, p.rounder(p.bias)));
        Expr r = body.let("r", rounded.sub(p.rounder(p.bias)).fma(-LN_2 / 2, clamped));
        Expr series = Series.GROWTH_OF_TWICE.at(body, "series", r);
        Expr scale = body.let("scale", powerOfTwo(rounded.reinterpret()));
        Expr growth = body.let("growth", series.fma(r.mul(scale), scale.sub(1)));
        return Rounding.withSignOf(x, body.let("ratio", growth.div(growth.add(2))));
    }

    /** The bits of a rounded n. Where n is capped, r grows instead, which only overflows the sooner. */
    private static Expr exponent(Body body, Expr rounded, int largestField) {
        return body.let(
                "exponent", rounded.reinterpret().min(Precision.of(rounded).roundedBits(largestField)));
    }

    /** x - n * times * ln 2. */
    private static Expr lessLogsOfTwo(Expr x, Expr n, int times) {
        return n.fma(-times * Precision.of(x).restOfLn2(), n.fma(-times * LN_2, x));
    }
}
