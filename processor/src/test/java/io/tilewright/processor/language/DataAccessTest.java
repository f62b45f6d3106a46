package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.whole;
import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Narrow types, padded and indexed access, records and scalars. */
class DataAccessTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void narrows(Tensor x, Tensor narrow, Tensor back) {
              Range r = x.rows(), c = x.cols();
              narrow.store(r, c, x.load(r, c).mul(1));
              back.store(r, c, narrow.load(r, c));
            }
            @VectorKernel static void roundsEachTime(Tensor y, float step) {
              for (int i = 0; i < 4; i++) y.storeAdd(y.rows(), y.cols(), full(y.rows(), y.cols(), step));
            }
            @VectorKernel static void cross(Tensor x, Tensor y, Range r, Range c) {
              Tile vertical = x.loadPadded(r.shift(-1), c, 100).add(x.loadPadded(r.shift(1), c, 0));
              y.store(r, c, vertical.add(x.loadPadded(r, c.shift(-1), 0)).add(x.loadPadded(r, c.shift(1), 0)));
            }
            @HostKernel static void stencil(Tensor x, Tensor y, int step) {
              grid(x.rows().split(step), x.cols().split(step), (r, c) -> cross(x, y, r, c));
            }
            @VectorKernel static void indexed(Tensor table, Tensor ids, Tensor picked, Tensor totals) {
              IntTile at = ids.loadIntsAsColumn(ids.axis(0));
              Tile rows = table.gatherRows(at, table.cols());
              picked.store(picked.rows(), picked.cols(), rows);
              totals.scatterAddRows(at, totals.cols(), rows.add(1));
            }
            @VectorKernel static void movesInts(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              y.store(r, c, where(colIndices(c).ge(rowIndices(r)), x.loadInts(r, c), -1));
            }
            @VectorKernel static void singleLines(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              IntTile both = x.loadInts(0, c).add(x.loadInts(r, 1));
              y.store(r, c, where(both.lt(0), 200, both).toFloat());
              y.storeAdd(1, c, y.load(0, c));
              y.storeAdd(r, 0, y.load(r, 2));
            }
            record Affine(float gain, double shift) { static final int TWO = 2; }
            record Layer(Tensor weights, Range used, Affine affine, boolean negates) {}
            static Layer layer(Tensor weights, boolean negates) {
              return new Layer(weights, range(1, 3), new Affine(3, 0.5), negates);
            }
            @VectorKernel static float applies(Layer layer) {
              Tile t = layer.weights().loadAsRow(layer.used()).mul(layer.affine().gain()).add(layer.affine().shift());
              return (layer.negates() ? t.neg() : t).sum() * Affine.TWO;
            }
            @HostKernel static float carriesARecord(Tensor x, int n) {
              Layer layer = layer(x, false);
              for (int i = 0; i < n; i++) layer = new Layer(x, layer.used().shift(1), layer.affine(), !layer.negates());
              return applies(layer);
            }
            @HostKernel static long promotes(int i, long big, float f) {
              int narrowed = i;
              narrowed = (int) (narrowed * 1.5);
              narrowed += narrowed++ + --narrowed;
              return narrowed + (i << 33) + (big >>> 60) + (long) (f * 1e30f * 1e30f) % 10 + (byte) (i * 40) + -i / 2
                  + -i % 4 + Math.floorMod(-i, 4) + Math.round(f);
            }
            @HostKernel static double elements(Tensor longs, Tensor doubles) {
              longs.setLong(0, longs.getLong(0) + 1);
              doubles.setDouble(0, doubles.getDouble(0) / 3);
              return doubles.getDouble(0);
            }
            @HostKernel static boolean shortCircuits(Tensor x, int i) { return i < x.size(0) && x.get(i) > 0 || 6 / (i - 9) > 0; }
            """);

    @Test
    void halvesRoundToNearestEven() {
        narrow(DType.F16, 2049, 2051, 65519, 65520, 0x1p-25f, 0x3p-25f, -0f, NaN)
                .assertHolds(2, 2048, 2052, 65504, POSITIVE_INFINITY, 0, 0x1p-23f, -0f, NaN);
        narrow(DType.BF16, 257, 259, 257.5f, -Float.MAX_VALUE, Float.intBitsToFloat(0x7f800001))
                .assertHolds(2, 256, 260, 258, NEGATIVE_INFINITY, NaN);
    }

    @Test
    void bytesSaturate() {
        narrow(DType.I8, 0.5f, 1.5f, -2.5f, 127.5f, -1e9f, POSITIVE_INFINITY, NaN)
                .assertHolds(2, 0, 2, -2, 127, -128, 127, 0);
    }

    @Test
    void eachAdditionToANarrowTensorRounds() {
        RUNS.agree("roundsEachTime", () -> List.of(matrix(1, 256, 1).to(DType.BF16), 0.5f))
                .assertHolds(0, 256, 3);
    }

    @Test
    void aStencilReadsItsFillOutside() {
        RUNS.agree("stencil", () -> List.of(matrix(2, 1, 2, 3, 4), whole(2, 2), 1))
                .assertHolds(1, 105, 105, 5, 5);
        RUNS.agree("stencil", () -> List.of(whole(40, 61), whole(40, 61), 18));
        RUNS.agree("stencil", () -> List.of(whole(61, 40).to(DType.I8).transpose(), whole(40, 61), 18));
    }

    @Test
    void indicesMayRepeat() {
        BothRuns.Outcome outcome = RUNS.agree(
                "indexed",
                () -> List.of(
                        matrix(3, 1, 2, 3, 4, 5, 6),
                        Tensor.wrap(new int[] {2, 0, 2}),
                        whole(3, 2),
                        Tensor.zeros(3, 2)));
        outcome.assertHolds(2, 5, 6, 1, 2, 5, 6);
        outcome.assertHolds(3, 2, 3, 0, 0, 12, 14);
    }

    @Test
    void integersKeepEveryBitEvenThoseOfASignallingNaN() {
        Tensor x = Tensor.wrap(new int[] {0x7f800001, 0xff800001, 5, (1 << 24) + 1}, 2, 2);
        Tensor y = RUNS.agree("movesInts", () -> List.of(x, Tensor.zeros(DType.I32, 2, 2)))
                .tensor(1);
        assertArrayEquals(new int[] {0x7f800001, 0xff800001, -1, (1 << 24) + 1}, y.toIntArray());
    }

    @Test
    void recordsArePassedBuiltAndCarried() {
        Tensor x = Tensor.wrap(new float[] {9, 1, 2, 4, 9}).slice(0, range(4));
        assertEquals(20f, RUNS.program.call("applies", RUNS.program.plain("layer", x, false)));
        assertEquals(-38f, RUNS.agree("carriesARecord", () -> List.of(x, 1)).result());
    }

    @Test
    void scalarsHaveJavasMeaning() {
        // 21 + 10 + 15 + 7 - 56 - 2 - 1 + 3 + 3
        assertEquals(0L, RUNS.agree("promotes", () -> List.of(5, -1L, 2.5f)).result());
        RUNS.agree("promotes", () -> List.of(Integer.MIN_VALUE, Long.MAX_VALUE, NaN));
        assertEquals(
                true, RUNS.agree("shortCircuits", () -> List.of(whole(2), 10)).result());
        assertThrows(ArithmeticException.class, () -> RUNS.program.call("shortCircuits", whole(2), 9));
    }

    @Test
    void wideElementsAreExact() {
        BothRuns.Outcome outcome = RUNS.agree(
                "elements", () -> List.of(Tensor.wrap(new long[] {1L << 60}), Tensor.wrap(new double[] {1})));
        assertEquals(1.0 / 3, outcome.result());
        assertEquals((1L << 60) + 1, outcome.tensor(0).getLong(0));
    }

    private static BothRuns.Outcome narrow(DType type, float... values) {
        int n = values.length;
        return RUNS.agree("narrows", () -> List.of(matrix(1, values), Tensor.zeros(type, 1, n), Tensor.zeros(1, n)));
    }

    @Test
    void singleRowsAndColumnsLoadAsIntsAndAreAddedTo() {
        for (DType type : List.of(DType.F32, DType.U8)) {
            RUNS.agree("singleLines", () -> List.of(whole(3, 19).to(DType.I32), Tensor.zeros(type, 3, 19)));
        }
    }
}
