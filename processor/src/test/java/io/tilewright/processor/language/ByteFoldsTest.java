package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loop that only folds ints reads large tiles of bytes where they lie. */
class ByteFoldsTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void dots(Tensor x, Tensor q, Tensor y) { y.store(x.rows(), x.loadInts(x.rows(), x.cols()).mul(q.loadIntsAsRow(x.cols())).rowSum()); }
            @VectorKernel static void gaps(Tensor a, Tensor b, Tensor y) { y.store(a.cols(), a.loadInts(a.rows(), a.cols()).sub(b.loadInts(a.rows(), a.cols())).abs().colMax()); }
            @VectorKernel static int weighted(Tensor v) { return v.loadIntsAsRow(v.axis(0)).mul(colIndices(v.axis(0))).sum(); }
            @VectorKernel static int least(Tensor x) { return x.loadInts(x.rows(), 0).add(3).min(); }
            """);

    @Test
    void theLoopsHaveAVariantForBytes() {
        assertTrue(RUNS.program.source("LoopsOfSample").contains("OfBytes("));
    }

    @ParameterizedTest
    @CsvSource({"I8, I8, 130, 37", "U8, I8, 5, 1000", "I8, U8, 5000, 1", "U8, I32, 1, 5000", "U8, U8, 700, 7"})
    void theyAgreeWithThePlainRun(DType first, DType second, int rows, int cols) {
        Tensor x = bytes(first, rows, cols + 3).slice(1, range(2, cols + 2));
        Tensor other = bytes(DType.I8, rows + 1, cols).to(second).slice(0, range(1, rows + 1));
        RUNS.agree("dots", () -> List.of(x, other.select(0, 0), Tensor.zeros(DType.I32, rows)));
        RUNS.agree("gaps", () -> List.of(x, other, Tensor.zeros(DType.I32, cols)));
        RUNS.agree("weighted", () -> List.of(x.select(0, 0)));
        RUNS.agree("least", () -> List.of(x));
        RUNS.agree("least", () -> List.of(x.transpose()));
    }

    private static Tensor bytes(DType type, int rows, int cols) {
        byte[] values = new byte[rows * cols];
        new SplittableRandom(rows).nextBytes(values);
        return Tensor.wrap(values, type, rows, cols);
    }
}
