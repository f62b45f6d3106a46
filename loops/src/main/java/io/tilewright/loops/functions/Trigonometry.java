package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;

/** sin and cos. Three parts of pi / 2 reduce floats up to 2^20 and doubles up to 2^40; larger ones go to the runtime. */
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
        Precision p = Precision.of(x);
        Expr large = body.let("large", x.abs().gt(p.choose(0x1p20, 0x1p40)));
        Expr rounded = body.let("rounded", x.fma(2 / Math.PI, p.rounder(quarterTurns)));
        Expr n = body.let("n", rounded.sub(p.rounder(quarterTurns)));
        // All three parts are positive, which keeps the sign of -0.
        Expr coarse = body.let("coarse", n.fma(-p.choose(0x1.921fb4p0, 0x1.921fb54442d18p0), x));
        Expr finer = n.fma(-p.choose(0x1.4442dp-24, 0x1.1a62633145c06p-54), coarse);
        Expr r = body.let("r", n.fma(-p.choose(0x1.84698ap-48, 0x1.c1cd129024e09p-107), finer));
        Expr square = body.let("square", r.mul(r));
        Expr sinOverR = Series.SINE.at(body, "sinOverR", square);
        Expr cosine = Series.COSINE.at(body, "cosine", square);
        Expr quadrant = body.let("quadrant", rounded.reinterpret());
        Expr unsigned = body.let("unsigned", quadrant.and(1).eq(0).select(sinOverR.mul(r), cosine));
        Expr sign = quadrant.and(2).shiftLeft(p.choose(Float.SIZE, Double.SIZE) - 2);
        Expr signed = body.let("signed", sign.xor(unsigned.reinterpret()));
        return new Expr.Patch(signed.reinterpret(), large, LARGE_ANGLES, function, x);
    }
}
