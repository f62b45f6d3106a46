package io.tilewright.loops.functions;

import static io.tilewright.loops.functions.Precision.LN_2;
import static io.tilewright.loops.functions.Rounding.powerOfTwo;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import io.tilewright.loops.functions.Logarithms.Parts;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * pow, as e^(y log |x|). That magnifies the logarithm's error up to 745 times, so each step carries what its rounding
 * lost. Only the last rounding shows, and so a power that the type can hold comes out exact, as Math promises.
 */
final class Powers {
    /** A number as the unrounded sum of two, of which the second is much the smaller. */
    private record Pair(Expr high, Expr low) {
        /** The exact sum, if {@code larger} is 0 or has no lower exponent than {@code smaller}. */
        static Pair sum(Body body, String name, Expr larger, Expr smaller) {
            Expr high = body.let(name, larger.add(smaller));
            return new Pair(high, larger.sub(high).add(smaller));
        }
    }

    private Powers() {}

    /** The power by a few multiplications or a root, if the exponent is such a constant. x is a variable or constant. */
    static @Nullable Expr byArithmetic(Expr x, Expr y) {
        double exponent = y instanceof Expr.Constant constant ? constant.value().doubleValue() : Double.NaN;
        if (Math.abs(exponent) == 0.5) {
            // Adding 0 drops the sign of -0.
            Expr root =
                    x.eq(NEGATIVE_INFINITY).select(POSITIVE_INFINITY, x.add(0).sqrt());
            return exponent > 0 ? root : x.constant(1).div(root);
        }
        return switch (exponent == (int) exponent ? (int) exponent : 0) {
            case -1 -> x.constant(1).div(x);
            case -2 -> x.constant(1).div(x).div(x);
            case 1 -> x;
            case 2 -> x.mul(x);
            case 3 -> x.mul(x).mul(x);
            case 4 -> x.mul(x).mul(x.mul(x));
            default -> null;
        };
    }

    static Expr pow(Body body, List<Expr> arguments) {
        body.comment("pow: e^(y log |x|), each part in twice the precision; negative for a negative x and an odd y");
        Expr x = arguments.getFirst();
        Expr y = arguments.getLast();
        Precision p = Precision.of(x);
        Expr offEven = distanceFromEven(body, y);
        Expr odd = body.let("odd", offEven.eq(1));
        Expr magnitude = body.let("magnitude", x.abs());
        Pair log = log(body, magnitude);

        Expr nanUnlessWhole = odd.or(offEven.eq(0)).select(0, y.constant(Double.NaN));
        Expr ofFinite = x.lt(0).select(log.high.add(nanUnlessWhole), log.high);
        Expr high = body.let(
                "logarithm",
                x.eq(0)
                        .select(
                                NEGATIVE_INFINITY,
                                magnitude.lt(POSITIVE_INFINITY).select(ofFinite, magnitude)));
        Expr product = body.let("product", high.mul(y));
        Expr lost = body.let("lost", log.low.fma(y, high.fma(y, product.neg())));

        Expr inRange = exp(body, new Pair(product, lost));
        int limit = p.choose(105, 746);
        Expr unsigned = body.let(
                "unsigned", product.lt(-limit).select(0, product.gt(limit).select(POSITIVE_INFINITY, inRange)));
        Expr bits = x.reinterpret();
        Expr sign = bits.and(odd.select(p.signBit(), bits.constant(0)));
        return y.eq(0).select(1, sign.or(unsigned.reinterpret()).reinterpret());
    }

    /** How far y is from the nearest even number. An infinity counts as even. */
    private static Expr distanceFromEven(Body body, Expr y) {
        double large = Math.scalb(1.0, Precision.of(y).digits);
        Expr size = body.let("size", y.abs());
        return body.let(
                "offEven",
                size.ge(large).select(0, size.add(large).sub(large).sub(size).abs()));
    }

    /** n ln 2 + u + u^3 / 12 + u^5 * series, where u = f / (1 + f / 2). */
    private static Pair log(Body body, Expr x) {
        Precision p = Precision.of(x);
        Parts parts = Parts.of(body, x, Logarithms.ROOT_OF_HALF);
        Expr f = parts.f();
        Expr inverse = body.let("inverse", f.constant(1).div(f.fma(0.5, 1)));
        Expr u = body.let("u", f.mul(inverse));
        Expr uLost = body.let("uLost", u.fma(f.mul(-0.5), f.sub(u)).mul(inverse));

        Expr square = body.let("square", u.mul(u));
        Expr cube = body.let("cube", square.mul(u));
        Expr cubeLost = body.let("cubeLost", u.fma(u, square.neg()).fma(u, square.fma(u, cube.neg())));
        Expr third = body.let("third", cube.mul(1.0 / 12));
        Expr thirdLost = third.fma(-12, cube).add(cubeLost).mul(1.0 / 12);
        Expr series = Series.LOG_BY_RATIO.at(body, "series", square);
        Expr slope = square.fma(1.0 / 16, 0.25).fma(square, f.constant(1));
        Expr small = body.let("small", series.mul(square).fma(cube, slope.fma(uLost, thirdLost)));

        Pair ofMantissa = Pair.sum(body, "ofMantissa", u, third);
        Expr ofPower = body.let("ofPower", parts.n().mul(p.shortLn2()));
        Pair coarse = Pair.sum(body, "coarse", ofPower, ofMantissa.high);
        Expr fine = body.let(
                "fine",
                parts.n()
                        .fma(p.restOfShortLn2(), ofMantissa.low.add(coarse.low))
                        .add(small));
        return Pair.sum(body, "log", coarse.high, fine);
    }

    /** 2^n * (1 + r + r^2 * series). The scale comes in two halves, which reach the subnormals and infinity. */
    private static Expr exp(Body body, Pair x) {
        Precision p = Precision.of(x.high);
        double rounder = p.rounder(2 * p.bias);
        Expr rounded = body.let("rounded", x.high.fma(1 / LN_2, rounder));
        Expr n = body.let("n", rounded.sub(rounder));
        Expr r = body.let("r", n.fma(-LN_2, x.high));
        Expr rLost = body.let("rLost", n.fma(-p.restOfLn2(), x.low));
        Expr curve = body.let("curve", Series.GROWTH.at(body, "series", r).mul(r.mul(r)));
        Pair line = Pair.sum(body, "line", r.constant(1), r);
        Expr mantissa = line.high.add(curve).fma(rLost, line.low).add(curve).add(line.high);
        Expr half = body.let("half", rounded.reinterpret().shiftRightUnsigned(1));
        return mantissa.mul(powerOfTwo(half))
                .mul(powerOfTwo(rounded.reinterpret().sub(half)));
    }
}
