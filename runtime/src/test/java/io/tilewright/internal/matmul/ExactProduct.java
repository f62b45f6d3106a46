package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Checks products of small whole numbers, whose sums are exact in any order, laid out among NaNs. */
final class ExactProduct {
    enum Layout {
        /** Fills its array, so that reading past it fails. */
        DENSE,
        ROWS,
        COLUMNS,
        SCATTERED,
        TRANSPOSE_FLAG,
        PACKED,
        PACKED_AND_TRANSPOSE_FLAG;

        boolean flagged() {
            return this == TRANSPOSE_FLAG || this == PACKED_AND_TRANSPOSE_FLAG;
        }
    }

    private final Matmul matmul = new Matmul();
    private final SplittableRandom random = new SplittableRandom(1);

    /** Checks the code path that this JVM's options choose, on shapes small enough for emulated vectors. */
    public static void main(String[] args) {
        ExactProduct products = new ExactProduct();
        int[][] shapes = {
            {1, 37, 21}, {2, 19, 67}, {35, 33, 1}, {19, 17, 3}, {11, 3, 70}, {23, 18, 37}, {5, 530, 9}, {3, 0, 4}
        };
        for (int[] shape : shapes) {
            products.checkEveryLayout(shape[0], shape[1], shape[2]);
        }
    }

    void checkEveryLayout(int m, int k, int n) {
        for (Layout left : Layout.values()) {
            for (Layout right : Layout.values()) {
                check(m, k, n, left, right, random.nextBoolean());
            }
        }
    }

    void check(int m, int k, int n, Layout left, Layout right, boolean accumulate) {
        float[][] a = wholeNumbers(m, k);
        float[][] b = wholeNumbers(k, n);
        float[][] sums = wholeNumbers(m, n);
        Layout resultLayout = n > 1 && random.nextBoolean() ? Layout.ROWS : Layout.DENSE;
        TileBuffer c = lay(sums, m, n, resultLayout);
        for (int i = 0; i < m; i++) {
            if (!accumulate && n > 0) {
                Arrays.fill(floats(c), c.at(i), c.at(i) + n, Float.NaN);
                Arrays.fill(sums[i], 0);
            }
            for (int p = 0; p < k; p++) {
                for (int j = 0; j < n; j++) {
                    sums[i][j] += a[i][p] * b[p][j];
                }
            }
        }
        matmul.multiply(c, lay(a, m, k, left), left.flagged(), lay(b, k, n, right), right.flagged(), accumulate);
        int wrong = Arrays.mismatch(floats(lay(sums, m, n, resultLayout)), floats(c));
        if (wrong >= 0) {
            throw new AssertionError("%d x %d x %d, %s times %s into %s, accumulate %b: index %d holds %s"
                    .formatted(m, k, n, left, right, resultLayout, accumulate, wrong, floats(c)[wrong]));
        }
    }

    private float[][] wholeNumbers(int rows, int cols) {
        float[][] values = new float[rows][cols];
        for (float[] row : values) {
            for (int j = 0; j < cols; j++) {
                row[j] = random.nextInt(-8, 9);
            }
        }
        return values;
    }

    TileBuffer lay(float[][] values, int rows, int cols, Layout layout) {
        boolean flagged = layout.flagged();
        TileBuffer tile = flagged ? blank(cols, rows, layout) : blank(rows, cols, layout);
        Arrays.fill(floats(tile), Float.NaN);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                floats(tile)[flagged ? index(tile, j, i) : index(tile, i, j)] = values[i][j];
            }
        }
        return tile;
    }

    private TileBuffer blank(int rows, int cols, Layout layout) {
        return switch (layout) {
            case DENSE, TRANSPOSE_FLAG -> part(zeros(rows, cols), 0, rows, 0, cols);
            case ROWS -> part(zeros(rows + 2, cols + 3), 1, rows, 2, cols);
            case COLUMNS -> {
                View turned = zeros(cols + 2, rows + 1);
                turned.transpose(turned, null);
                yield part(turned, 1, rows, 1, cols);
            }
            case SCATTERED -> {
                View everyOther = zeros(rows + 1, cols + 1, 2);
                everyOther.select(everyOther, 2, 1, null);
                yield part(everyOther, 0, rows, 1, cols);
            }
            case PACKED, PACKED_AND_TRANSPOSE_FLAG -> packed(rows, cols);
        };
    }

    private TileBuffer packed(int rows, int cols) {
        int row = random.nextInt(3);
        int col = random.nextBoolean() ? 0 : random.nextInt(2 * PanelLayout.WIDTH);
        View whole = zeros(row + rows + random.nextInt(2), col + cols);
        View packed = new View();
        packed.pack(Storage.allocate(DType.F32, whole.packedCount(null), null), whole, null);
        return part(packed, row, rows, col, cols);
    }

    private static View zeros(int... shape) {
        return View.zeros(DType.F32, shape, null);
    }

    private static TileBuffer part(View view, int row, int rows, int col, int cols) {
        TileBuffer tile = new TileBuffer(DType.F32);
        Load.operand(tile, view, row, rows, col, cols, null);
        return tile;
    }

    static float[] floats(TileBuffer tile) {
        return tile.plane().storage().floats();
    }

    private static int index(TileBuffer tile, int i, int j) {
        Plane plane = tile.plane();
        return (int) (plane.first()
                + (plane.isPacked()
                        ? PanelLayout.index(plane.packedRow() + i, plane.packedCol() + j, plane.packedDepth())
                        : i * plane.down() + j * plane.across()));
    }
}
