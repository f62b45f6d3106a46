package io.tilewright.processor.language;

import static io.tilewright.DType.F32;
import static io.tilewright.DType.F64;
import static io.tilewright.DType.I32;
import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.doubles;
import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.whole;
import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.Tensor;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Running sums and products, and the largest elements of a row. */
class ScansAndSearchesTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void scans(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              Tile t = x.load(r, c), signs = where(t.lt(0), -1, 1);
              y.select(0, 0).store(r, c, t.rowCumSum().add(t.colCumSum().mul(3)).toDouble().add(0));
              y.select(0, 1).store(r, c, t.toDouble().rowCumSum().add(t.toDouble().colCumSum().mul(3)).add(0));
              y.select(0, 2).store(r, c, t.toInt().mul(999_999_999).rowCumSum().colCumSum().toDouble());
              y.select(0, 3).store(r, c, signs.rowCumProd().colCumProd().toDouble().rowCumProd().colCumProd());
            }
            @VectorKernel static void prefixes(Tensor x, Tensor y, Tensor z) {
              Range r = x.rows(), c = x.cols();
              y.store(r, c, x.load(r, c).rowCumSum().colCumSum());
              z.store(r, c, x.loadDoubles(r, c).rowCumSum().colCumSum());
            }
            @VectorKernel static void leads(Tensor x, Range c, Tensor values, Tensor indices) {
              Range r = x.rows(), k = values.cols();
              Tile t = x.load(r, c);
              values.store(r, k, t.rowTop(k.size()));
              indices.store(r, k, t.rowArgTop(c, k.size()));
              require(t.toDouble().rowArgTop(c, k.size()).eq(indices.loadInts(r, k)).all(), "doubles rank alike");
            }
            @VectorKernel static void ranks(Tensor x, Range c, int k) { x.load(x.rows(), x.cols()).rowArgTop(c, k); }
            """);

    @ParameterizedTest
    @CsvSource({"1, 1", "0, 3", "3, 0", "4, 16", "3, 24", "5, 203", "1030, 9", "67, 3", "70, 1"})
    void scansOfWholeNumbersAreExact(int rows, int cols) {
        Tensor x = whole(rows, cols);
        RUNS.agree("scans", () -> List.of(x, Tensor.zeros(F64, 4, rows, cols)));
        if (rows > 2 && cols > 2) {
            x.set(1, cols / 2, POSITIVE_INFINITY);
            x.set(1, cols - 1, NEGATIVE_INFINITY);
            x.set(2, 1, NaN);
            RUNS.agree("scans", () -> List.of(x, Tensor.zeros(F64, 4, rows, cols)));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 400001", "200001, 2", "1024, 9", "20001, 9"})
    void everyPrefixOfALongScanKeepsItsBound(int rows, int cols) {
        Tensor x = Tensor.zeros(rows, cols);
        x.fill(0.1);
        Tensor narrow = Tensor.zeros(F32, rows, cols);
        Tensor wide = Tensor.zeros(F64, rows, cols);
        RUNS.program.call("prefixes", x, narrow, wide);
        double[] ofFloats = doubles(narrow);
        double[] ofDoubles = doubles(wide);
        for (int i = 0; i < rows * cols; i++) {
            int terms = (i / cols + 1) * (i % cols + 1);
            double exact = terms * (double) 0.1f;
            assertEquals(exact, ofFloats[i], 1e-4 * exact);
            assertEquals(exact, ofDoubles[i], 1e-12 * exact);
        }
    }

    @Test
    void nanLeadsTiesKeepTheirOrderAndPaddingFollows() {
        Tensor x = matrix(1, 99, -0f, 2, NaN, 0, NEGATIVE_INFINITY, 2, NaN);
        BothRuns.Outcome top =
                RUNS.agree("leads", () -> List.of(x, range(1, 8), Tensor.zeros(1, 8), Tensor.zeros(I32, 1, 8)));
        top.assertHolds(2, NaN, NaN, 2, 2, -0f, 0, NEGATIVE_INFINITY, NEGATIVE_INFINITY);
        top.assertHoldsExactly(3, 3, 7, 2, 6, 1, 4, 5, -1);
    }

    @ParameterizedTest
    @CsvSource({"0, 2", "5, 0", "5, 1", "3000, 1", "3000, 7", "5000, 40", "300, 301"})
    void theTopIsFoundInAnyOrderOfARow(int length, int k) {
        Random random = new Random(length);
        Tensor x = Tensor.zeros(5, length);
        for (int j = 0; j < length; j++) {
            x.set(0, j, random.nextFloat());
            x.set(1, j, j);
            x.set(2, j, random.nextInt(3));
            x.set(3, j, random.nextInt(400) == 0 ? NaN : -j);
            x.set(4, j, NEGATIVE_INFINITY);
        }
        RUNS.agree("leads", () -> List.of(x, range(length), Tensor.zeros(5, k), Tensor.zeros(I32, 5, k)));
    }

    @Test
    void aNegativeKOrAnotherRangeIsRefused() {
        RUNS.fail("ranks", List.of("-4"), whole(0, 37), range(37), -4);
        RUNS.fail("ranks", List.of("37", "41"), whole(2, 37), range(41), 1);
    }
}
