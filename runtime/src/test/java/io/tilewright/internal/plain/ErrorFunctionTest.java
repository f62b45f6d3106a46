package io.tilewright.internal.plain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ErrorFunctionTest {

    private static final MathContext DIGITS = new MathContext(120);
    /** The integral to infinity, but for less than 1e-64. */
    private static final BigDecimal WHOLE = integral(12);

    @Test
    void isWithinAFewUlpOfTheExactSeries() {
        Random random = new Random(1);
        for (int i = 0; i < 400; i++) {
            double x = random.nextDouble(-1, 1) * (i % 2 == 0 ? 9 : 1.5);
            BigDecimal erf = integral(x).divide(WHOLE, DIGITS);
            assertNear(erf.doubleValue(), ErrorFunction.erf(x), x);
            assertNear(BigDecimal.ONE.subtract(erf).doubleValue(), ErrorFunction.erfc(x), x);
        }
    }

    @Test
    void matchesTheCLibraryInTheFarTail() {
        assertNear(2.985318180601636e-181, ErrorFunction.erfc(20.3), 20.3);
        assertNear(5.23705e-319, ErrorFunction.erfc(27), 27);
        assertEquals(0, ErrorFunction.erfc(1e300));
    }

    private static void assertNear(double expected, double actual, double x) {
        assertEquals(expected, actual, 6 * Math.ulp(expected), () -> "at " + x);
    }

    /** The integral of exp(-t^2) from 0 to x. */
    private static BigDecimal integral(double x) {
        BigDecimal step = new BigDecimal(x).pow(2).negate();
        BigDecimal term = new BigDecimal(x);
        BigDecimal sum = term;
        for (int n = 1; Math.abs(term.doubleValue()) > 1e-70; n++) {
            term = term.multiply(step).divide(BigDecimal.valueOf(n), DIGITS);
            sum = sum.add(term.divide(BigDecimal.valueOf(2L * n + 1), DIGITS), DIGITS);
        }
        return sum;
    }
}
