package io.tilewright.processor.internal.emit.functions;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.tilewright.loops.functions.Functions;
import io.tilewright.loops.ir.Expr;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.core.DD;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds pow to its bound, to the special values of Math, and to exact results where there are such. */
@Tag("c2")
class PowerTest {
    private static final double[] CONSTANT_EXPONENTS = {-3, -2, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3, 4};
    private static final Map<Numbers, BothForms> LOOPS = new EnumMap<>(Numbers.class);

    @ParameterizedTest
    @EnumSource
    void staysWithinItsBoundOverTheWholeRangeOfResults(Numbers numbers) {
        SplittableRandom random = new SplittableRandom(1);
        double widestLog = numbers == Numbers.FLOATS ? 110 : 760;
        Worst worst = new Worst("pow " + numbers.lane);
        double[] xs = new double[Numbers.BATCH];
        double[] ys = new double[Numbers.BATCH];
        for (long done = 0; done < numbers.sweepLength(); done += xs.length) {
            for (int i = 0; i < xs.length; i++) {
                // A base near 1 needs a large exponent, which magnifies the logarithm's error most.
                xs[i] = numbers.round(i % 3 == 0 ? random.nextDouble(0.6, 1.5) : numbers.swept(done + i));
                double y = random.nextDouble(-widestLog, widestLog) / Math.log(Math.abs(xs[i]));
                ys[i] = numbers.round(xs[i] < 0 && i % 5 > 0 ? Math.rint(y) : y);
            }
            measure(numbers, "pow", xs, ys, worst);
        }
        worst.assertWithin(4);
    }

    @ParameterizedTest
    @EnumSource
    void treatsEachPairOfSpecialValuesAsMathDoes(Numbers numbers) {
        double[] values = special(numbers);
        Worst worst = new Worst("special " + numbers.lane);
        for (double y : values) {
            measure(numbers, "pow", values, filled(values.length, y), worst);
        }
        worst.assertWithin(4);
    }

    @ParameterizedTest
    @EnumSource
    void aConstantExponentChangesNoPromise(Numbers numbers) {
        SplittableRandom random = new SplittableRandom(1);
        double[] xs = DoubleStream.concat(
                        DoubleStream.of(special(numbers)),
                        random.longs(numbers.sweepLength() / 4 / Numbers.BATCH * 64, 0, numbers.sweepLength())
                                .mapToDouble(numbers::swept))
                .toArray();
        Worst worst = new Worst("constant " + numbers.lane);
        for (int i = 0; i < CONSTANT_EXPONENTS.length; i++) {
            measure(numbers, "constant" + i, xs, filled(xs.length, CONSTANT_EXPONENTS[i]), worst);
        }
        worst.assertWithin(4);
    }

    @ParameterizedTest
    @EnumSource
    void isExactWhereTheTypeHoldsTheResult(Numbers numbers) {
        double[] xs = new double[Numbers.BATCH];
        Arrays.setAll(xs, i -> i - 512);
        for (int y = 1; y <= 64; y++) {
            double[] got = loops(numbers).apply("pow", xs, filled(xs.length, y));
            double[] expected = got.clone();
            for (int i = 0; i < xs.length; i++) {
                BigInteger power = BigInteger.valueOf((long) xs[i]).pow(y);
                if (power.abs().bitLength() - power.getLowestSetBit() <= (numbers == Numbers.FLOATS ? 24 : 53)) {
                    expected[i] = numbers.round(power.doubleValue());
                }
            }
            assertArrayEquals(expected, got, "to the power " + y);
        }
        Arrays.setAll(xs, i -> numbers.swept(i * (numbers.sweepLength() / xs.length | 1)));
        assertArrayEquals(xs, loops(numbers).apply("pow", xs, filled(xs.length, 1)));
    }

    private static void measure(Numbers numbers, String loop, double[] xs, double[] ys, Worst worst) {
        double[] results = loops(numbers).apply(loop, xs, ys);
        for (int i = 0; i < xs.length; i++) {
            worst.note(error(numbers, xs[i], ys[i], results[i]), xs[i], ys[i]);
        }
    }

    private static double error(Numbers numbers, double x, double y, double got) {
        double expected = StrictMath.pow(x, y);
        if (x == 0 || y == 0 || Math.abs(x) == 1 || !Double.isFinite(x) || !Double.isFinite(y)) {
            return Double.compare(got, expected) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        return numbers.ulpsOff(got, expected, () -> {
            DD magnitude = expected == 0
                    ? DD.ZERO
                    : Exact.exp(Exact.log(DD.of(Math.abs(x))).multiply(y));
            return expected < 0 ? magnitude.negate() : magnitude;
        });
    }

    /** They fill whole vectors. */
    private static double[] special(Numbers numbers) {
        double firstEven = numbers == Numbers.FLOATS ? 0x1p24 : 0x1p53;
        return DoubleStream.of(
                        0,
                        numbers.neighbour(0, 1),
                        0.5,
                        numbers.neighbour(1, -1),
                        1,
                        numbers.neighbour(1, 1),
                        2,
                        2.5,
                        3,
                        firstEven / 2 - 0.5,
                        firstEven - 1,
                        firstEven,
                        firstEven + 2,
                        numbers.neighbour(Double.POSITIVE_INFINITY, -1),
                        Double.POSITIVE_INFINITY,
                        Double.NaN)
                .flatMap(value -> DoubleStream.of(value, -value))
                .toArray();
    }

    private static double[] filled(int length, double value) {
        return DoubleStream.generate(() -> value).limit(length).toArray();
    }

    private static BothForms loops(Numbers numbers) {
        return LOOPS.computeIfAbsent(numbers, _ -> {
            Map<String, BinaryOperator<Expr>> loops = new HashMap<>(Map.of("pow", Functions::pow));
            for (int i = 0; i < CONSTANT_EXPONENTS.length; i++) {
                double exponent = CONSTANT_EXPONENTS[i];
                loops.put("constant" + i, (x, _) -> Functions.pow(x, x.constant(exponent)));
            }
            return new BothForms(numbers.lane, loops);
        });
    }
}
