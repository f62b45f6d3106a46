package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** sin and cos on floats. Three floats of pi / 2 reduce angles up to 2^20; larger ones go to the runtime. */
final class Trigonometry {
    private static final String LARGE_ANGLES = "io.tilewright.internal.math.LargeAngles";

    private Trigonometry() {}

    static Expr sin(Body body, Expr x) {
        return sine(body, x, "sin", 0);
    }

    static Expr cos(Body body, Expr x) {
        return sine(body, x, "cos", 1);
    }

    private static Expr sine(Body body, Expr x, String function, int quarterTurns) {
        body.comment(function + ": +-sin r or +-cos r by quadrant, where x = n pi/2 + r");
        Expr large = body.let("large", x.abs().gt(0x1p20f));
        Expr rounded = body.let("rounded", x.fma(0.63661975f, Rounding.rounder(quarterTurns)));
        Expr n = body.let("n", rounded.sub(Rounding.rounder(quarterTurns)));
        // All three parts are positive, which keeps the sign of -0.
        Expr coarse = body.let("coarse", n.fma(-0x1.921fb4p0f, x));
        Expr r = body.let("r", n.fma(-0x1.84698ap-48f, n.fma(-0x1.4442dp-24f, coarse)));
        Expr square = body.let("square", r.mul(r));
        Expr sinOverR = body.polynomial("sinOverR", square, 1f, -0.16666648f, 0.008331754f, -1.9463236E-4f);
        Expr cosine = body.polynomial("cosine", square, 1f, -0.5f, 0.041666634f, -0.0013886796f, 2.437693E-5f);
        Expr quadrant = body.let("quadrant", rounded.reinterpret());
        Expr unsigned = body.let("unsigned", quadrant.and(1).eq(0).select(sinOverR.mul(r), cosine));
        Expr signed = body.let("signed", quadrant.and(2).shiftLeft(30).xor(unsigned.reinterpret()));
        return new Expr.Patch(signed.reinterpret(), large, LARGE_ANGLES, function, x);
    }
}
