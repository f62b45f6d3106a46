package io.tilewright.internal.launch;

import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.MIN_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactSumTest {
    @Test
    void roundsTheExactSumOnce() {
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            int centre = random.nextInt(-1100, 1024);
            int spread = 1 << random.nextInt(9);
            double[] terms = random.doubles(random.nextInt(12), -1, 1)
                    .map(term -> Math.scalb(term, centre - random.nextInt(spread)))
                    .toArray();
            BigDecimal exact = Arrays.stream(terms).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
            assertEquals(exact.doubleValue(), sum(terms), () -> Arrays.toString(terms));
        }
    }

    @Test
    void tiesCancellationsAndExtremes() {
        assertEquals(1, sum(1, 0x1p-53));
        assertEquals(Math.nextUp(1.0), sum(1, 0x1p-53, MIN_VALUE));
        assertEquals(-MIN_VALUE, sum(MAX_VALUE, -MIN_VALUE, -MAX_VALUE));
        assertEquals(MAX_VALUE, sum(MAX_VALUE, MAX_VALUE, -MAX_VALUE));
        assertEquals(NEGATIVE_INFINITY, sum(-MAX_VALUE, -MAX_VALUE));
        assertEquals(POSITIVE_INFINITY, sum(1, POSITIVE_INFINITY));
        assertEquals(Double.NaN, sum(NEGATIVE_INFINITY, POSITIVE_INFINITY));
        assertEquals(0.0, sum(-0.0));
    }

    /** As two seats would add them. */
    private static double sum(double... terms) {
        ExactSum[] seats = {new ExactSum(), new ExactSum()};
        for (int i = 0; i < terms.length; i++) {
            seats[i % 2].add(terms[i]);
        }
        seats[0].add(seats[1]);
        return seats[0].finish();
    }
}
