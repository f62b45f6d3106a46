package io.tilewright.loops.functions;

import static io.tilewright.loops.functions.Rounding.powerOfTwo;
import static io.tilewright.loops.functions.Rounding.roundedBits;
import static io.tilewright.loops.functions.Rounding.rounder;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/**
 * exp and its relatives, on floats. A float min or max costs several instructions on x86, so a clamp is an integer min
 * where NaN reaches the result by another way, and otherwise a compare and a blend.
 */
final class Exponentials {
    private static final int BIAS = 127;
    /** Where a power of two would be subnormal, it is kept 2^24 too large until the last operation. */
    private static final int HEADROOM = 24;

    private Exponentials() {}

    static Expr exp(Body body, Expr x) {
        // Squaring reaches the subnormals and infinity with a single power of two. At -176 that power's exponent field
        // is 0, so masked scores give zero without the slow hardware path of an underflow.
        body.comment("exp: (2^n * e^(r/2))^2, where x = 2n ln 2 + r");
        Expr clamped = body.let("clamped", x.lt(-104).select(-176, x));
        Expr exponent = exponent(body, clamped.fma(0.7213475f, rounder(BIAS)), BIAS + 65);
        Expr n = body.let("n", exponent.reinterpret().sub(rounder(BIAS)));
        Expr r = body.let("r", n.fma(3.8093084E-9f, n.fma(-1.3862944f, clamped)));
        Expr series = body.polynomial(
                "series", r, 1f, 0.5f, 0.124999985f, 0.020833151f, 0.002604267f, 2.6152143E-4f, 2.1593962E-5f);
        Expr root = body.let("root", series.mul(powerOfTwo(exponent)));
        return root.mul(root);
    }

    static Expr sigmoid(Body body, Expr x) {
        body.comment("sigmoid: 1 / (1 + 2^n * e^-r), where x = r - n ln 2; both sides are scaled by 2^-24");
        Expr clamped = body.let("clamped", x.gt(20).select(20, x));
        Expr exponent = exponent(body, clamped.fma(-1.442695f, rounder(BIAS - HEADROOM)), 255);
        Expr n = body.let("n", exponent.reinterpret().sub(rounder(BIAS - HEADROOM)));
        Expr r = body.let("r", n.fma(-1.9046542E-9f, n.fma(0.6931472f, clamped)));
        Expr series =
                body.polynomial("series", r, 1f, -0.9999997f, 0.49999145f, -0.16667652f, 0.04189853f, -0.008289425f);
        Expr one = x.constant(0x1p-24f);
        return one.div(series.fma(powerOfTwo(exponent), one));
    }

    /** The bits of a rounded n. Where n is capped, r grows instead, which only overflows the sooner. */
    private static Expr exponent(Body body, Expr rounded, int largestField) {
        return body.let("exponent", rounded.reinterpret().min(roundedBits(largestField)));
    }

    static Expr tanh(Body body, Expr x) {
        body.comment("tanh: g / (g + 2), where g = e^(2|x|) - 1 and 2|x| = n ln 2 + 2r");
        Expr clamped = clampedMagnitude(body, x, 10f, 10f);
        Expr rounded = body.let("rounded", clamped.fma(2.88539f, rounder(BIAS)));
        Expr r = body.let("r", rounded.sub(rounder(BIAS)).fma(-0.3465736f, clamped));
        Expr series = body.polynomial("series", r, 2f, 1.9999999f, 1.3333237f, 0.66667897f, 0.26772058f, 0.08877238f);
        Expr scale = body.let("scale", powerOfTwo(rounded.reinterpret()));
        Expr growth = body.let("growth", series.fma(r.mul(scale), scale.sub(1)));
        return Rounding.withSignOf(x, body.let("ratio", growth.div(growth.add(2))));
    }

    static Expr erf(Body body, Expr x) {
        body.comment("erf: x * P(x^2) / Q(x^2), which past |x| = 3.9 is a line that leaves [-1, 1]");
        // A NaN's sign may differ between the forms, but either square leaves the result NaN.
        Expr square = body.let("square", x.mul(x).reinterpret().min(0x41735c29).reinterpret());
        Expr top = body.polynomial(
                "top", square, 1.1283791f, 0.19486979f, 0.053305462f, 0.003945374f, 2.8697198E-4f, 1.9921108E-6f);
        Expr bottom = body.polynomial(
                "bottom", square, 1f, 0.50603104f, 0.11592305f, 0.015333873f, 0.0012022749f, 3.7595586E-5f);
        Expr ratio = body.let("ratio", top.div(bottom).mul(x));
        return ratio.lt(-1).select(-1, ratio.gt(1).select(1, ratio));
    }

    static Expr erfc(Body body, Expr x) {
        // At 10.23 the power of two has the exponent field 0. The first part of ln 2 is short, so n times it is exact.
        body.comment("erfc: 2^n * e^-r * P(|x|) / Q(|x|), where x^2 = r - n ln 2; 2 less that for a negative x");
        Expr clamped = clampedMagnitude(body, x, 10.1f, 10.23f);
        float rounder = rounder(BIAS + HEADROOM);
        Expr rounded = body.let("rounded", clamped.mul(clamped).fma(-1.442695f, rounder));
        Expr n = body.let("n", rounded.sub(rounder));
        Expr r = body.let("r", n.fma(1.4286068E-6f, clamped.fma(clamped, n.mul(0x1.62e4p-1f))));
        Expr series = body.polynomial(
                "series", r, 1f, -1f, 0.49999994f, -0.16666521f, 0.041668274f, -0.008368686f, 0.0013820136f);
        Expr top = body.polynomial("top", clamped, 1f, 1.2364581f, 0.7294829f, 0.22817695f, 0.032565106f);
        Expr bottom =
                body.polynomial("bottom", clamped, 1f, 2.3648376f, 2.3979084f, 1.3213955f, 0.40446013f, 0.057719428f);
        Expr scale = body.let("scale", powerOfTwo(rounded.reinterpret()));
        Expr tail = body.let("tail", top.div(bottom).mul(series).mul(0x1p-24f).mul(scale));
        return x.lt(0).select(tail.fma(-1, 2), tail);
    }

    private static Expr clampedMagnitude(Body body, Expr x, float limit, float replacement) {
        Expr magnitude = body.let("magnitude", x.abs());
        return body.let("clamped", magnitude.gt(limit).select(replacement, magnitude));
    }
}
