package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated code draws the plain run's random numbers, however the ranges are cut. */
class RandomTilesTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void exact(long seed, Range r, Range c, Tensor ints, Tensor uniform) {
              ints.store(ints.rows(), ints.cols(), randomInts(seed, r, c));
              uniform.store(ints.rows(), ints.cols(), randomUniform(seed, r, c));
            }
            @VectorKernel static void normal(long seed, Range r, Range c, Tensor y) { y.store(r, c, randomNormal(seed, r, c)); }
            @HostKernel static void inBlocks(long seed, Tensor y) {
              grid(y.rows(), y.cols().split(37), (r, c) -> normal(seed, r, c, y));
            }
            @VectorKernel static int dropout(Tensor x, int step) {
              Range r = x.rows(), c = x.cols();
              Mask kept = randomUniform(step, r, c).ge(0.25);
              x.store(r, c, where(kept, x.load(r, c), 0).add(randomInts(-7, r, c).and(3).toFloat().rowSum()));
              return kept.count();
            }
            """);

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 3, 41",
        "-1, -2, -5, 9, 8",
        "81985529216486895, 2147483000, -2147483648, 70, 1",
        "5, 1, 1, 0, 4"
    })
    void intsAndUniformNumbersAreThePlainRunsExactly(long seed, int row, int col, int rows, int cols) {
        Range down = range(row, row + rows);
        Range across = range(col, col + cols);
        RUNS.agree(
                "exact",
                () -> List.of(seed, down, across, Tensor.zeros(DType.I32, rows, cols), Tensor.zeros(rows, cols)));
    }

    @Test
    void normalNumbersAreWithinTheirBoundAndDoNotDependOnTheBlocks() {
        Tensor expected = Tensor.zeros(100, 1000);
        Tensor whole = Tensor.zeros(expected.shape());
        Tensor cut = Tensor.zeros(expected.shape());
        RUNS.program.plain("normal", 3L, range(100), range(1000), expected);
        RUNS.program.call("normal", 3L, range(100), range(1000), whole);
        RUNS.program.call("inBlocks", 3L, cut);
        assertArrayEquals(expected.toArray(), whole.toArray(), 2e-6f);
        assertArrayEquals(whole.toArray(), cut.toArray());
    }

    @Test
    void drawsMixWithOtherOperations() {
        Object kept = RUNS.agree("dropout", () -> List.of(BothRuns.whole(40, 250), 11))
                .result();
        assertEquals(7500, (Integer) kept, 200);
    }
}
