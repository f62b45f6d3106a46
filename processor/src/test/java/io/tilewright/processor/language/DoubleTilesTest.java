package io.tilewright.processor.language;

import static io.tilewright.DType.F64;
import static io.tilewright.processor.language.BothRuns.offHeap;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No double passes through a float on its way through generated code. */
class DoubleTilesTest {
    private static final double[] SPECIAL = {
        Double.NaN, -0.0, 0.1, 0.1f, -1e300, 4e-320, -2.5, 0.5, 0x1p24 + 1, 0x1p52 + 1, Double.POSITIVE_INFINITY, 3e9
    };

    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void computes(Tensor x, Tensor y) {
              Range c = x.axis(0);
              DoubleTile t = x.loadDoublesAsRow(c);
              y.store(0, c, t.mul(0.7).add(t).div(1e-60).sub(0.1).abs().sqrt());
              y.store(1, c, t.floor().sub(t.ceil().mul(3)).add(t.rint().reciprocal()));
              y.store(2, c, where(t.toInt().gt(0), t.max(0.1), where(t.toFloat().isNaN(), 0.3, t.min(-0.0))));
              y.store(3, c, where(t.le(0.1), t.toFloat(), 7).toDouble().add(t.toInt().toDouble()));
            }
            @VectorKernel static void fills(Tensor y, double value) {
              y.store(0, y.cols(), fullRow(y.cols(), 0).toDouble().add(value));
              y.store(1, y.cols(), fullRow(y.cols(), value).toDouble());
            }
            @VectorKernel static void moves(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              IntTile at = rowIndices(r).div(2);
              y.store(r, c, x.loadDoublesPadded(r.shift(-1), c.shift(1), 0.1));
              y.scatterAddRows(at, c, x.gatherDoubleRows(at, c).div(3));
              y.storeAdd(r, 0, x.loadDoubles(r, 1).add(x.select(1, 0).loadDoublesAsColumn(r)));
              y.storeAdd(1, c, x.loadDoubles(0, c));
              y.select(0, 2).storeAdd(c, x.loadDoubles(r, c).colMax());
            }
            @CubeKernel static void sends(Tensor a, Tensor b, Fifo sums, Fifo tags) {
              for (Range r : a.rows().split(5)) {
                DoubleTile sum = zeros(r, b.cols()).toDouble();
                for (Range k : a.cols().split(130)) sum = sum.add(a.loadDoubles(r, k).matmul(b.loadDoubles(k, b.cols())));
                sums.push(sum);
                tags.push(rowIndices(r).add(Integer.MAX_VALUE - 99));
              }
            }
            @VectorKernel static void receives(Fifo sums, Fifo tags, Tensor y) {
              for (Range r : y.rows().split(5)) y.store(r, y.cols(), sums.popDoubles().sub(tags.popInts().toDouble()));
            }
            @HostKernel static void multiplies(Tensor a, Tensor b, Tensor y) {
              Fifo sums = fifo(2), tags = fifo(1);
              concurrently(() -> sends(a, b, sums, tags), () -> receives(sums, tags, y));
            }
            @VectorKernel static double adds(Tensor x) { return x.loadDoublesAsRow(x.axis(0)).sum(); }
            @VectorKernel static void copies(Tensor x, Tensor y) { y.store(y.axis(0), x.loadDoublesAsRow(x.axis(0))); }
            """);

    @ParameterizedTest
    @ValueSource(ints = {3, 12, 601})
    void arithmeticAndCastsGiveJavasBits(int length) {
        double[] x = new Random(length).doubles(length, -4, 4).toArray();
        for (int i = 0; i < Math.min(length, 50); i++) {
            x[i] = SPECIAL[i % SPECIAL.length];
        }
        RUNS.agree("computes", () -> List.of(Tensor.wrap(x), Tensor.zeros(F64, 4, length)));
        RUNS.agree("computes", () -> List.of(offHeap(Tensor.wrap(x)), offHeap(Tensor.zeros(F64, 4, length))));
    }

    @Test
    void aScalarOperandIsExactButAFullTileHoldsFloats() {
        RUNS.agree("fills", () -> List.of(Tensor.zeros(F64, 2, 1), 0.1)).assertHoldsExactly(0, 0.1, 0.1f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"F64", "F32", "F16", "BF16", "I8", "U8"})
    void everyLoadAndStoreTakesDoubles(DType type) {
        for (int width : new int[] {2, 301}) {
            Tensor x = Tensor.wrap(new Random(width).doubles(3L * width, -9, 9).toArray(), 3, width)
                    .to(type);
            RUNS.agree("moves", () -> List.of(x, Tensor.zeros(F64, 3, width)));
            RUNS.agree(
                    "moves",
                    () -> List.of(offHeap(x), Tensor.zeros(F64, width, 3).transpose()));
        }
    }

    @Test
    void productsThatNeed53BitsAndLargeIntsCrossFifos() {
        Tensor a = Tensor.wrap(new Random(1).ints(11 * 300).asDoubleStream().toArray(), 11, 300);
        Tensor b = whole(19, 300).transpose();
        for (Tensor right : List.of(b, b.to(F64), b.to(DType.F16), b.packed(F64))) {
            RUNS.agree("multiplies", () -> List.of(a, right, Tensor.zeros(F64, 11, 19)));
        }
    }

    @Test
    void aLongSumKeepsItsBound() {
        Tensor tenths = Tensor.zeros(F64, 1_000_003);
        tenths.fill(0.1);
        assertEquals(100_000.3, (Double) RUNS.program.call("adds", tenths), 1e-7);
    }

    @Test
    void doublesAreNotLoadedFromIntsOrStoredToFloats() {
        RUNS.fail("copies", List.of("I32"), Tensor.zeros(DType.I32, 2), Tensor.zeros(F64, 2));
        RUNS.fail("copies", List.of("F32", "F64"), Tensor.zeros(F64, 2), Tensor.zeros(2));
    }
}
