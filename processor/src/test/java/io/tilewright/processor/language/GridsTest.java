package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.whole;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.processor.testing.Compiled;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Automatic blocks, and grids with results. */
class GridsTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void visit(Tensor y, Range rows, Range cols) {
              require(rows.size() > 0 && cols.size() > 0, "an empty block");
              y.storeAdd(rows, cols, full(rows, cols, 1));
            }
            @HostKernel static void covers(Tensor y, Range rows, Range cols) {
              grid(rows, cols, (r, c) -> visit(y, r, c));
              grid(rows, r -> visit(y, r, range(1)));
              grid(range(1), rows.split(50), cols, (one, r, c) -> visit(y, r, c));
            }
            @CubeKernel static void block(Tensor a, Tensor b, Tensor c, Range rows, Range cols) {
              c.store(rows, cols, a.load(rows, a.cols()).matmul(b.transpose().load(b.cols(), cols)));
            }
            @HostKernel static void onHost(Tensor a, Tensor b, Tensor c, Range rows, Range cols) {
              block(a, b, c, rows, cols);
            }
            @HostKernel static void multiplies(Tensor a, Tensor b, Tensor c) {
              grid(c.rows(), c.cols(), (rows, cols) -> onHost(a, b, c, rows, cols));
            }
            @VectorKernel static float rowsSum(Tensor x, Range rows) { return x.load(rows, x.cols()).sum(); }
            @HostKernel static double unusedTensor(Tensor x, int n) { return gridSum(range(n), r -> rowsSum(x, r)); }
            @HostKernel static double sum(Tensor x) { return gridSum(x.axis(0).split(1), r -> x.getDouble(r.start())); }
            @HostKernel static double max(Tensor x) { return gridMax(x.axis(0).split(1), r -> x.getDouble(r.start())); }
            @HostKernel static double min(Tensor x) {
              return gridMin(range(1), x.axis(0).split(1), (one, r) -> x.getDouble(r.start()));
            }
            @HostKernel static double spread(Tensor x) { return max(x) - min(x) + gridSum(range(3), r -> r.size()); }
            static int area(Range a, Range b) { return a.size() * b.size(); }
            @HostKernel static double inLoops(Tensor x, int n) {
              double total = 0;
              for (int round = 0; round < n; round++) {
                int wanted = round;
                gridSum(range(round).split(1), r -> 1000);
                total += gridSum(range(round), range((int) gridMax(range(4).split(1), r -> r.start())), Sample::area);
                total += gridMax(x.axis(0), r -> {
                  for (int i = r.start(); i < r.end(); i++) {
                    if (x.get(i) == wanted) return i;
                  }
                  return -1;
                }) >= 0 ? 100 : 0;
              }
              return total;
            }""");

    @Test
    void automaticBlocksCoverTheirRangesOnce() {
        for (int[] size : new int[][] {{0, 9}, {1, 1}, {2, 3}, {150, 4100}}) {
            RUNS.agree(
                    "covers",
                    () -> List.of(
                            Tensor.zeros(size[0] + 4, size[1] + 4), range(2, 2 + size[0]), range(3, 3 + size[1])));
        }
        RUNS.agree("multiplies", () -> List.of(whole(333, 70), whole(729, 70), Tensor.zeros(333, 729)));
    }

    @Test
    void estimatesNeverFailWhereTheBodyDoesNotRun() {
        assertEquals(0.0, RUNS.program.call("unusedTensor", null, 0));
        assertEquals(0.0, RUNS.program.call("unusedTensor", Tensor.zeros(5), 0));
        RUNS.agree("unusedTensor", () -> List.of(whole(500, 300), 500));
    }

    @Test
    void foldsHaveIdentitiesAndNaNWins() {
        assertFolds(new double[0], 0, NEGATIVE_INFINITY, POSITIVE_INFINITY);
        assertFolds(new double[] {0x1p40, 0.25, -3}, 0x1p40 - 2.75, 0x1p40, -3);
        assertFolds(new double[] {1, NaN, POSITIVE_INFINITY}, NaN, NaN, NaN);
    }

    @Test
    void aCalledKernelHasResultsOfItsOwn() {
        assertEquals(
                10.0,
                RUNS.agree("spread", () -> List.of(Tensor.wrap(new double[] {2, -1, 6})))
                        .result());
    }

    @Test
    void resultsDoNotLeakFromOneGridOrCallToTheNext() {
        assertThrows(KernelException.class, () -> RUNS.program.call("unusedTensor", whole(5000, 100), 5001));
        assertEquals(
                330.0,
                RUNS.agree("inLoops", () -> List.of(Tensor.wrap(new float[] {4, 0, 9, 2, 0}), 5))
                        .result());
    }

    @Test
    void aSumHasTheSameBitsOnAnyNumberOfThreads() {
        Random random = new Random(1);
        Tensor x = Tensor.wrap(random.doubles(20_000, -1, 1)
                .map(value -> Math.scalb(value, random.nextInt(60)))
                .toArray());
        Object first = RUNS.program.call("sum", x);
        assertEquals((double) RUNS.program.plain("sum", x), (double) first, 0x1p16);
        for (int threads : new int[] {1, 2, 3, 8}) {
            Tilewright.withThreads(threads, () -> assertEquals(first, RUNS.program.call("sum", x)));
        }
    }

    @Test
    void theSummaryStatesEachRule() {
        String source = RUNS.program.source("CompiledSample");
        for (String rule : List.of(
                "cBlockSize, as loops run along it",
                "rBlockSize, as loops run across it",
                "colsBlockSize, as it cuts a product's columns",
                "rowsBlockSize, as it cuts a product's rows",
                "oneBlockSize, as its work is unknown")) {
            assertTrue(source.contains(rule), rule);
        }
    }

    @Test
    void gridsWithResultsFollowTheRulesOfGrids() {
        Compiled.assertErrors("""
                @VectorKernel static double inVector(Range r) {
                  return gridSum(r, b -> 1); // error: gridSum
                }
                @HostKernel static void nested(Range r) {
                  grid(r, a -> gridMax(r, b -> 1)); // error: [nested-grid]
                }
                @HostKernel static void chosen(Range r) {
                  GridAxis axis = r; // error: GridAxis
                }""");
    }

    private static void assertFolds(double[] values, double sum, double max, double min) {
        List<Object> results = List.of("sum", "max", "min").stream()
                .map(fold ->
                        RUNS.agree(fold, () -> List.of(Tensor.wrap(values))).result())
                .toList();
        assertEquals(List.of(sum, max, min), results, Arrays.toString(values));
    }
}
