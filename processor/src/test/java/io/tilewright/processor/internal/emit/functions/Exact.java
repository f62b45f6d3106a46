package io.tilewright.processor.internal.emit.functions;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.numbers.core.DD;

/** The functions of finite doubles to about 100 bits, from series that need no fitted coefficients. */
final class Exact {
    private static final MathContext DIGITS = new MathContext(380);
    private static final BigDecimal PI = arcCotangent(5)
            .multiply(BigDecimal.valueOf(16))
            .subtract(arcCotangent(239).multiply(BigDecimal.valueOf(4)));
    private static final BigDecimal HALF_PI = PI.divide(BigDecimal.TWO);
    private static final DD LN_2 = DD.ofSum(0.6931471805599453, 2.3190468138462996e-17);
    private static final DD ROOT_OF_PI = DD.from(PI).sqrt();

    /** Below this the series of erf is quick, and above it the continued fraction of erfc. */
    private static final double CROSSOVER = 3;

    private Exact() {}

    static DD exp(DD x) {
        return timesExp(DD.ONE, x);
    }

    static DD expm1(DD x) {
        if (Math.abs(x.hi()) > 0.7) {
            return exp(x).subtract(1);
        }
        DD sum = DD.ONE;
        for (int n = 24; n >= 2; n--) {
            sum = sum.multiply(x).divide(n).add(1);
        }
        return Math.abs(x.hi()) < 1e-40 ? x : sum.multiply(x);
    }

    static DD log(DD x) {
        int n = Math.getExponent(x.hi() * Math.sqrt(0.5)) + 1;
        return n < Double.MIN_EXPONENT + 1
                ? log(x.scalb(64)).subtract(LN_2.multiply(64))
                : log1p(x.scalb(-n).subtract(1)).add(LN_2.multiply(n));
    }

    /** One of Newton's steps doubles the digits of Math's result. */
    static DD log1p(DD x) {
        if (Math.abs(x.hi()) > 0.5) {
            return log(x.add(1));
        }
        double guess = Math.log1p(x.hi());
        return x.subtract(expm1(DD.of(guess))).divide(x.add(1)).add(guess);
    }

    static DD tanh(DD x) {
        DD growth = expm1(DD.of(2 * Math.clamp(x.hi(), -50, 50)));
        return Math.abs(x.hi()) < 1e-40 ? x : growth.divide(growth.add(2));
    }

    static DD sigmoid(DD x) {
        DD ofMagnitude = exp(x.abs().negate()).add(1).reciprocal();
        return x.hi() < 0 ? timesExp(ofMagnitude, x) : ofMagnitude;
    }

    static DD rsqrt(DD x) {
        int half = Math.getExponent(x.hi()) / 2;
        return x.scalb(-2 * half).sqrt().reciprocal().scalb(-half);
    }

    /** sin(x + quarterTurns * pi / 2). */
    static DD sine(DD x, int quarterTurns) {
        DD r = x;
        int quadrant = quarterTurns;
        if (Math.abs(x.hi()) > 1) {
            BigDecimal angle = new BigDecimal(x.hi());
            BigDecimal turns = angle.divide(HALF_PI, 0, RoundingMode.HALF_EVEN);
            r = DD.from(angle.subtract(turns.multiply(HALF_PI), MathContext.DECIMAL128));
            quadrant += turns.toBigInteger().intValue();
        }
        DD sum = DD.ONE;
        for (int n = 29 - (quadrant & 1); n >= 2; n -= 2) {
            sum = sum.multiply(r.square()).divide(-n * (n - 1)).add(1);
        }
        DD value = (quadrant & 1) == 0 ? sum.multiply(r) : sum;
        return (quadrant & 2) == 0 ? value : value.negate();
    }

    static DD erf(DD x) {
        if (Math.abs(x.hi()) >= CROSSOVER) {
            return DD.ONE.subtract(erfc(x.abs())).multiply(Math.signum(x.hi()));
        }
        DD sum = DD.ONE;
        for (int n = 75; n >= 1; n--) {
            sum = sum.multiply(x.square()).divide(n + 0.5).add(1);
        }
        return timesExp(sum.multiply(2).divide(ROOT_OF_PI), x.square().negate())
                .multiply(x.scalb(200))
                .scalb(-200);
    }

    static DD erfc(DD x) {
        if (x.hi() < CROSSOVER) {
            return DD.ONE.subtract(erf(x));
        }
        DD bounded = DD.of(Math.min(x.hi(), 30));
        DD denominator = bounded;
        for (int n = 80; n > 0; n--) {
            denominator = DD.of(n / 2.0).divide(denominator).add(bounded);
        }
        return timesExp(
                denominator.multiply(ROOT_OF_PI).reciprocal(), bounded.square().negate());
    }

    /** It is scaled last, so that an underflow loses nothing earlier. */
    private static DD timesExp(DD factor, DD x) {
        if (Math.abs(x.hi()) > 800) {
            return DD.of(x.hi() > 0 ? Double.POSITIVE_INFINITY : 0);
        }
        int n = (int) Math.rint(x.hi() / LN_2.hi());
        return expm1(x.subtract(LN_2.multiply(n))).add(1).multiply(factor).scalb(n);
    }

    private static BigDecimal arcCotangent(int x) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int n = 2 * DIGITS.getPrecision() + 1; n >= 1; n -= 2) {
            sum = BigDecimal.ONE
                    .divide(BigDecimal.valueOf(n), DIGITS)
                    .subtract(sum.divide(BigDecimal.valueOf((long) x * x), DIGITS));
        }
        return sum.divide(BigDecimal.valueOf(x), DIGITS);
    }
}
