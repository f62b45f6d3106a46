package io.tilewright.processor.language;

import static io.tilewright.DType.I32;
import static io.tilewright.DType.I8;
import static io.tilewright.DType.U8;
import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.offHeap;
import static java.lang.Integer.MAX_VALUE;
import static java.lang.Integer.MIN_VALUE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of ints, bytes and masks in generated code. */
class IntTilesTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void scales(Tensor x, Tensor y) {
              Range c = x.axis(0);
              y.store(0, c, x.loadIntsAsRow(c).mul(5).sub(300));
              y.store(1, c, x.loadAsRow(c).mul(2.5).sub(99));
              y.storeAdd(1, c, x.loadIntsAsRow(c).shiftLeft(23));
              y.store(2, c, x.loadAsRow(c).div(0));
            }
            @VectorKernel static void adds(Tensor x, Tensor y) { y.storeAdd(y.axis(0), x.loadIntsAsRow(x.axis(0))); }
            @VectorKernel static void shifts(Tensor x, Tensor y, int by) {
              Range c = x.axis(0);
              IntTile t = x.loadIntsAsRow(c);
              y.store(0, c, t.shiftLeft(by).xor(t.shiftRight(35)));
              y.store(1, c, where(t.lt(0), -1, t.shiftRightUnsigned(-1).add(t.neg().abs())));
            }
            @VectorKernel static void folds(Tensor x, Tensor y) {
              IntTile t = x.loadInts(x.rows(), x.cols());
              y.setInt(0, t.sum());
              y.setInt(1, t.max());
              y.setInt(2, t.min());
            }
            @VectorKernel static int asks(Tensor x) {
              Tile t = x.load(x.rows(), x.cols());
              Mask large = t.gt(1);
              return 1000 * t.colMax().gt(1).count() + 100 * large.count() + (large.any() ? 10 : 0) + (large.all() ? 1 : 0);
            }
            """);

    @ParameterizedTest
    @CsvSource({"I8, I8", "I8, U8", "U8, I8", "U8, U8"})
    void bothKindsOfTileLoadBytesAndSaturateThem(DType from, DType to) {
        byte[] bytes = new byte[777];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) i;
        }
        Tensor x = Tensor.wrap(bytes, from, bytes.length);
        RUNS.agree("scales", () -> List.of(x, offHeap(Tensor.zeros(to, 3, bytes.length))));
        RUNS.agree("scales", () -> List.of(offHeap(x), Tensor.zeros(to, 3, bytes.length)));
    }

    @Test
    void addingSaturatesBytesAndWrapsInts() {
        Tensor terms = Tensor.wrap(new int[] {MAX_VALUE, MIN_VALUE, 200});
        Tensor start = Tensor.wrap(new int[] {1, -1, -100});
        RUNS.agree("adds", () -> List.of(terms, start.to(I8))).assertHoldsExactly(1, 127, -128, 100);
        RUNS.agree("adds", () -> List.of(terms, start.to(U8))).assertHoldsExactly(1, 255, 0, 200);
        RUNS.agree("adds", () -> List.of(terms, start.to(I32))).assertHoldsExactly(1, MIN_VALUE, MAX_VALUE, 100);
        RUNS.fail("adds", List.of("F32"), terms, Tensor.zeros(3));
        RUNS.fail("adds", List.of("I64"), Tensor.zeros(DType.I64, 3), terms);
    }

    @Test
    void aShiftTakesTheLowBitsOfItsCount() {
        int[] x = {MIN_VALUE, MAX_VALUE, -1, 0, 1, 77, -77, 1 << 30, 5, 6, 7};
        for (int by : new int[] {0, 31, 32, 33, -1}) {
            RUNS.agree("shifts", () -> List.of(Tensor.wrap(x), Tensor.zeros(I32, 2, x.length), by));
        }
    }

    @Test
    void aSumWrapsAndNothingFoldsToTheIdentity() {
        Tensor large = Tensor.zeros(I32, 601, 3);
        large.fill(MAX_VALUE);
        RUNS.agree("folds", () -> List.of(large, Tensor.zeros(I32, 3)))
                .assertHoldsExactly(1, MAX_VALUE - 1802, MAX_VALUE, MAX_VALUE);
        RUNS.agree("folds", () -> List.of(Tensor.zeros(I32, 2, 0), Tensor.zeros(I32, 3)))
                .assertHoldsExactly(1, 0, MIN_VALUE, MAX_VALUE);
    }

    @Test
    void aMaskAnswersForItsOwnShape() {
        assertEquals(
                2310,
                RUNS.agree("asks", () -> List.of(matrix(2, 2, 0, 3, 4, 1, 0))).result());
        assertEquals(1211, RUNS.agree("asks", () -> List.of(matrix(2, 2, 2))).result());
        assertEquals(0, RUNS.agree("asks", () -> List.of(matrix(1, Float.NaN))).result());
        assertEquals(1, RUNS.agree("asks", () -> List.of(Tensor.zeros(0, 4))).result());
    }
}
