package io.tilewright.internal.matmul;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.internal.matmul.ExactProduct.Layout;
import io.tilewright.internal.tile.TileBuffer;
import io.tilewright.testing.ChildJvm;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatmulTest {
    private final ExactProduct products = new ExactProduct();
    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void isExactAtEveryEdge() {
        int[] sizes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 15, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 97, 130};
        Layout[] layouts = Layout.values();
        for (int trial = 0; trial < 6000; trial++) {
            products.check(
                    sizes[random.nextInt(sizes.length)],
                    sizes[random.nextInt(sizes.length)],
                    sizes[random.nextInt(sizes.length)],
                    layouts[random.nextInt(layouts.length)],
                    layouts[random.nextInt(layouts.length)],
                    random.nextBoolean());
        }
    }

    @ParameterizedTest
    @CsvSource({"19,530,290", "530,20,17", "9,70,2200", "1,2100,19", "2,21,2100", "2100,18,1", "21,2100,3"})
    void isExactAcrossBlocks(int m, int k, int n) {
        products.checkEveryLayout(m, k, n);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Dtilewright.vector=auto",
                "--add-modules=jdk.incubator.vector -Dtilewright.internal.vectorBits=128",
                "--add-modules=jdk.incubator.vector -Dtilewright.internal.vectorBits=256",
                "--add-modules=jdk.incubator.vector -Dtilewright.internal.vectorBits=512"
            })
    void isExactAtEveryVectorWidthAndWithoutTheModule(String options) throws IOException, InterruptedException {
        ChildJvm.run(ExactProduct.class, options.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"1,300,50", "50,300,1", "9,70,130", "40,600,70"})
    void givesTheSameBitsWhereverTheOperandsLie(int m, int k, int n) {
        float[][] a = fractions(m, k);
        float[][] b = fractions(k, n);
        assertArrayEquals(product(a, Layout.DENSE, b, Layout.DENSE), product(a, Layout.ROWS, b, Layout.ROWS));
        assertArrayEquals(
                product(a, Layout.DENSE, b, Layout.TRANSPOSE_FLAG), product(a, Layout.ROWS, b, Layout.COLUMNS));
    }

    @ParameterizedTest
    @CsvSource({"1,37,9", "9,37,1", "7,37,70"})
    void anInfinityReachesOnlyItsOwnSums(int m, int k, int n) {
        float[][] a = fractions(m, k);
        float[][] b = fractions(k, n);
        // The vector that covers a ragged end reads this element a second time.
        a[m - 1][k - 7] = Float.POSITIVE_INFINITY;
        for (Layout layout : Layout.values()) {
            float[] c = product(a, Layout.DENSE, b, layout);
            for (int i = 0; i < c.length; i++) {
                assertTrue(
                        i / n == m - 1 ? c[i] == Float.POSITIVE_INFINITY : Float.isFinite(c[i]), layout + " at " + i);
            }
        }
    }

    @Test
    void keepsABoundedWorkspace() {
        Matmul matmul = new Matmul();
        for (int[] shape : new int[][] {{20, 20, 100_000}, {20, 100_000, 20}, {100_000, 20, 20}, {3, 500_000, 3}}) {
            TileBuffer c = tile(shape[0], shape[2]);
            matmul.multiply(c, tile(shape[1], shape[0]), true, tile(shape[2], shape[1]), true, false);
        }
        assertTrue(matmul.retainedBytes() > 0 && matmul.retainedBytes() <= 3 << 20, matmul.retainedBytes() + " bytes");
    }

    private float[] product(float[][] a, Layout left, float[][] b, Layout right) {
        TileBuffer c = tile(a.length, b[0].length);
        TileBuffer x = products.lay(a, c.rows, b.length, left);
        TileBuffer y = products.lay(b, b.length, c.cols, right);
        new Matmul().multiply(c, x, left.flagged(), y, right.flagged(), false);
        return ExactProduct.floats(c);
    }

    private static TileBuffer tile(int rows, int cols) {
        TileBuffer tile = new TileBuffer(DType.F32);
        tile.allocate(rows, cols, null);
        return tile;
    }

    private float[][] fractions(int rows, int cols) {
        float[][] values = new float[rows][cols];
        for (float[] row : values) {
            for (int j = 0; j < cols; j++) {
                row[j] = random.nextFloat(0.1f, 1);
            }
        }
        return values;
    }
}
