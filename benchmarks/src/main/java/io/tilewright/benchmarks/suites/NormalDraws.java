package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.randomNormal;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/** Fills a matrix with normal floats. The two sides draw different numbers, so it is their deciles that must agree. */
final class NormalDraws {
    static final int ROWS = 256;
    static final int COLS = 1024;

    private static final int PARTS = 10;

    private NormalDraws() {}

    static Match match() {
        Tensor ours = Tensor.zeros(ROWS, COLS);
        float[] theirs = new float[ROWS * COLS];
        return new Match(
                Contender.of(() -> CompiledNormalDraws.fill(1, ours), () -> deciles(ours.toArray())),
                Map.of("SplittableRandom.nextGaussian", Contender.of(() -> plainly(1, theirs), () -> deciles(theirs))),
                0.02,
                new Work.Bytes((long) Float.BYTES * ROWS * COLS));
    }

    @HostKernel
    static void fill(long seed, Tensor y) {
        grid(y.rows(), rows -> fillRows(seed, y, rows));
    }

    @VectorKernel
    static void fillRows(long seed, Tensor y, Range rows) {
        y.store(rows, y.cols(), randomNormal(seed, rows, y.cols()));
    }

    private static void plainly(long seed, float[] values) {
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian();
        }
    }

    private static float[] deciles(float[] values) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        float[] deciles = new float[PARTS - 1];
        for (int i = 0; i < deciles.length; i++) {
            deciles[i] = sorted[sorted.length / PARTS * (i + 1)];
        }
        return deciles;
    }
}
