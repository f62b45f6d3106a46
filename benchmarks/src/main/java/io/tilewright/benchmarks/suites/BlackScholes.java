package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.where;

import io.tilewright.DoubleTile;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Prices European calls in doubles, against the same formula in a plain loop. Java has no erf, so both sides take the
 * normal distribution from Abramowitz and Stegun's formula 26.2.17.
 */
final class BlackScholes {
    static final int OPTIONS = 1 << 17;

    private static final double RATE = 0.02;
    private static final double VOLATILITY = 0.3;
    private static final double DRIFT = RATE + VOLATILITY * VOLATILITY / 2;
    private static final double DENSITY_AT_0 = 0.3989422804014327;
    private static final double P = 0.2316419;
    private static final double B1 = 0.319381530;
    private static final double B2 = -0.356563782;
    private static final double B3 = 1.781477937;
    private static final double B4 = -1.821255978;
    private static final double B5 = 1.330274429;

    private BlackScholes() {}

    static Match match() {
        SplittableRandom random = new SplittableRandom(1);
        double[] spots = random.doubles(OPTIONS, 50, 150).toArray();
        double[] strikes = random.doubles(OPTIONS, 50, 150).toArray();
        double[] years = random.doubles(OPTIONS, 0.25, 10).toArray();
        double[] plainPrices = new double[OPTIONS];
        Tensor spot = Tensor.wrap(spots);
        Tensor strike = Tensor.wrap(strikes);
        Tensor time = Tensor.wrap(years);
        Tensor prices = Tensor.wrap(new double[OPTIONS]);
        return new Match(
                Contender.of(() -> CompiledBlackScholes.price(spot, strike, time, prices), prices::toArray),
                Map.of(
                        "a plain loop",
                        Contender.of(
                                () -> plainly(spots, strikes, years, plainPrices), Tensor.wrap(plainPrices)::toArray)),
                1e-6,
                new Work.Bytes(4L * Double.BYTES * OPTIONS));
    }

    @HostKernel
    static void price(Tensor spots, Tensor strikes, Tensor years, Tensor prices) {
        grid(prices.axis(0), block -> priceBlock(spots, strikes, years, prices, block));
    }

    @VectorKernel
    static void priceBlock(Tensor spots, Tensor strikes, Tensor years, Tensor prices, Range block) {
        DoubleTile spot = spots.loadDoublesAsRow(block);
        DoubleTile strike = strikes.loadDoublesAsRow(block);
        DoubleTile time = years.loadDoublesAsRow(block);
        DoubleTile spread = time.sqrt().mul(VOLATILITY);
        DoubleTile d = spot.div(strike).log().add(time.mul(DRIFT)).div(spread);
        DoubleTile discounted = strike.mul(time.mul(-RATE).exp());
        prices.store(block, spot.mul(normal(d)).sub(discounted.mul(normal(d.sub(spread)))));
    }

    static DoubleTile normal(DoubleTile d) {
        DoubleTile t = d.abs().mul(P).add(1).reciprocal();
        DoubleTile series =
                t.mul(B5).add(B4).mul(t).add(B3).mul(t).add(B2).mul(t).add(B1).mul(t);
        DoubleTile tail = d.mul(d).mul(-0.5).exp().mul(DENSITY_AT_0).mul(series);
        return where(d.gt(0), tail.neg().add(1), tail);
    }

    private static void plainly(double[] spots, double[] strikes, double[] years, double[] prices) {
        for (int i = 0; i < prices.length; i++) {
            double spread = Math.sqrt(years[i]) * VOLATILITY;
            double d = (Math.log(spots[i] / strikes[i]) + years[i] * DRIFT) / spread;
            prices[i] = spots[i] * plainNormal(d) - strikes[i] * Math.exp(years[i] * -RATE) * plainNormal(d - spread);
        }
    }

    private static double plainNormal(double d) {
        double t = 1 / (Math.abs(d) * P + 1);
        double tail = Math.exp(d * d * -0.5) * DENSITY_AT_0 * (((((t * B5 + B4) * t + B3) * t + B2) * t + B1) * t);
        return d > 0 ? 1 - tail : tail;
    }
}
