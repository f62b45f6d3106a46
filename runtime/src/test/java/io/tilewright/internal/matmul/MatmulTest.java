package io.tilewright.internal.matmul;

import static io.tilewright.testing.ChildJvm.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.matmul.Factor.Layout;
import io.tilewright.internal.tile.TileBuffer;
import io.tilewright.testing.ChildJvm;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatmulTest {
    private static final Factor DENSE = Factor.floats(Layout.DENSE);

    private final CheckedProducts products = new CheckedProducts();

    @Test
    void isRightAtEveryEdge() {
        SplittableRandom random = new SplittableRandom(2);
        int[] sizes = {
            0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 96, 97, 130
        };
        for (int trial = 0; trial < 4000; trial++) {
            products.checkAnyFactors(
                    trial % 3 == 0 ? DType.F64 : DType.F32,
                    sizes[random.nextInt(sizes.length)],
                    sizes[random.nextInt(sizes.length)],
                    sizes[random.nextInt(sizes.length)]);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "9,1100,290",
        "13,768,200",
        "7,769,90",
        "530,20,17",
        "9,70,2200",
        "1,2100,19",
        "1,43,301",
        "3,16,256",
        "2,21,2100",
        "2100,18,1",
        "21,2100,3",
        "5,16500,18",
        "3,8224,40"
    })
    void isRightAcrossBlocks(int m, int k, int n) {
        for (int trial = 0; trial < 15; trial++) {
            products.checkAnyFactors(trial % 3 == 0 ? DType.F64 : DType.F32, m, k, n);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 256, 512})
    void bothFormsOfTheLoopsGiveTheSameBits(int bits) throws IOException, InterruptedException {
        String width = "-Dtilewright.internal.vectorBits=" + bits;
        assertEquals(
                ChildJvm.run(
                        CheckedProducts.class,
                        VECTOR_MODULE,
                        ChildJvm.WITHOUT_C2,
                        width,
                        "-Dtilewright.internal.form=scalar"),
                ChildJvm.run(
                        CheckedProducts.class,
                        VECTOR_MODULE,
                        ChildJvm.WITHOUT_C2,
                        width,
                        "-Dtilewright.internal.form=vector"));
    }

    @Test
    void isRightWithoutTheVectorModule() throws IOException, InterruptedException {
        assertTrue(ChildJvm.run(CheckedProducts.class).contains("digest"));
    }

    @ParameterizedTest
    @CsvSource({"1,300,50", "50,300,1", "9,70,130", "40,600,70", "7,9,20"})
    void givesTheSameBitsWhereverTheOperandsLie(int m, int k, int n) {
        Tensor a = products.fractions(m, k);
        Tensor b = products.fractions(k, n);
        Factor offHeap = new Factor(Layout.ROWS, DType.F32, true);
        assertArrayEquals(products.multiply(a, DENSE, b, DENSE), products.multiply(a, offHeap, b, offHeap));
        assertArrayEquals(
                products.multiply(a, DENSE, b, Factor.floats(Layout.TRANSPOSE_FLAG)),
                products.multiply(a, Factor.floats(Layout.ROWS), b, Factor.floats(Layout.COLUMNS)));
    }

    @ParameterizedTest
    @CsvSource({"1,37,9", "9,37,1", "7,37,70", "1,37,70"})
    void anInfinityReachesOnlyItsOwnSums(int m, int k, int n) {
        Tensor a = products.fractions(m, k);
        Tensor b = products.fractions(k, n);
        // The vector that covers a ragged end reads this element a second time.
        a.set(m - 1, k - 7, Float.POSITIVE_INFINITY);
        for (Layout layout : Layout.values()) {
            float[] c = products.multiply(a, DENSE, b, Factor.floats(layout));
            for (int i = 0; i < c.length; i++) {
                assertTrue(i / n == m - 1 ? Float.isInfinite(c[i]) : Float.isFinite(c[i]), layout + " at " + i);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1,false", "1,16,false", "1,16,true", "5,3,false", "16,1,false", "5,17,true"})
    void aMillionEqualTermsDoNotDrift(int m, int n, boolean transposeB) {
        int k = 1 << 20;
        TileBuffer c = tile(m, n, 0);
        TileBuffer b = transposeB ? tile(n, k, 1) : tile(k, n, 1);
        new Matmul().multiply(c, tile(m, k, 0.1f), false, b, transposeB, false);
        assertAll(c, 0.1f * (double) k, 1e-4);
    }

    /** Each term is less than half of the accumulator's last place. */
    @ParameterizedTest
    @CsvSource({"1,4096,64", "4,4096,64", "5,4096,64", "64,4096,1", "9,1025,3", "9,4,4", "9,16,16", "7,1025,70"})
    void aSmallProductIsNotLostInALargeAccumulator(int m, int k, int n) {
        for (boolean transposeB : new boolean[] {false, true}) {
            TileBuffer c = tile(m, n, 4096);
            TileBuffer b = transposeB ? tile(n, k, 0x1p-7f) : tile(k, n, 0x1p-7f);
            new Matmul().multiply(c, tile(m, k, 0x1p-6f), false, b, transposeB, true);
            assertAll(c, 4096 + k * 0x1p-13, 0x1p-24);
        }
    }

    @Test
    void keepsABoundedWorkspace() {
        Matmul matmul = new Matmul();
        for (int[] shape : new int[][] {{20, 20, 100_000}, {20, 100_000, 20}, {100_000, 20, 20}, {3, 500_000, 3}}) {
            TileBuffer c = tile(shape[0], shape[2], 0);
            matmul.multiply(c, tile(shape[1], shape[0], 0), true, tile(shape[2], shape[1], 0), true, false);
        }
        assertTrue(matmul.retainedBytes() > 0 && matmul.retainedBytes() <= 4 << 20, matmul.retainedBytes() + " bytes");
    }

    private static void assertAll(TileBuffer tile, double expected, double tolerance) {
        for (int i = 0; i < tile.rows * tile.cols; i++) {
            assertEquals(expected, ((float[]) tile.data)[i], tolerance * expected);
        }
    }

    private static TileBuffer tile(int rows, int cols, float value) {
        TileBuffer tile = new TileBuffer(DType.F32);
        tile.allocate(rows, cols, null);
        tile.fill(value);
        return tile;
    }
}
