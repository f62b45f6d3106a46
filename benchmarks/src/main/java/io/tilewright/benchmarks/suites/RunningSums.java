package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Map;
import java.util.SplittableRandom;

/** Sums along each row, against a plain loop. */
final class RunningSums {
    private RunningSums() {}

    static Match match(int rows, int cols) {
        Tensor x = Tensor.wrap(
                        new SplittableRandom(1).doubles((long) rows * cols).toArray(), rows, cols)
                .to(DType.F32);
        float[] terms = x.toArray();
        Tensor ours = Tensor.zeros(rows, cols);
        float[] theirs = new float[terms.length];
        return new Match(
                Contender.of(() -> CompiledRunningSums.sum(x, ours), ours::toArray),
                Map.of("a plain loop", Contender.of(() -> plainly(terms, theirs, cols), () -> theirs)),
                1e-4,
                new Work.Bytes(2L * Float.BYTES * terms.length));
    }

    @HostKernel
    static void sum(Tensor x, Tensor y) {
        grid(x.rows(), rows -> sumRows(x, y, rows));
    }

    @VectorKernel
    static void sumRows(Tensor x, Tensor y, Range rows) {
        y.store(rows, x.cols(), x.load(rows, x.cols()).rowCumSum());
    }

    private static void plainly(float[] terms, float[] sums, int cols) {
        for (int start = 0; start < terms.length; start += cols) {
            float sum = 0;
            for (int i = start; i < start + cols; i++) {
                sum += terms[i];
                sums[i] = sum;
            }
        }
    }
}
