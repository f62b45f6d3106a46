package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.matmul.Factor.Laid;
import io.tilewright.internal.matmul.Factor.Layout;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Multiplies random matrices, checks each element against a plain sum, and keeps a digest of all their bits. */
final class CheckedProducts {
    static final List<DType> TYPES = List.of(DType.F32, DType.F64);

    /** Each takes another path: tiny, small, narrow, thin on either side, panels, and no depth. */
    private static final int[][] PATHS = {
        {5, 3, 3}, {6, 9, 18}, {21, 70, 7}, {1, 70, 69}, {3, 67, 35}, {35, 65, 1}, {11, 66, 70}, {3, 0, 4}
    };

    private final Matmul matmul = new Matmul();
    private final SplittableRandom random = new SplittableRandom(1);
    private long digest;

    /** Checks the code that this JVM's options choose, on shapes small enough for cold vector code. */
    public static void main(String[] args) {
        CheckedProducts products = new CheckedProducts();
        for (DType type : TYPES) {
            for (int[] shape : PATHS) {
                for (Layout layout : List.of(Layout.DENSE, Layout.COLUMNS, Layout.PACKED)) {
                    Factor factor = new Factor(layout, type, false);
                    products.check(type, shape[0], shape[1], shape[2], factor, factor);
                }
            }
            products.check(
                    type, 2, 19, 261, new Factor(Layout.DENSE, type, false), new Factor(Layout.ROWS, type, true));
            products.check(type, 1, 16_400, 2, new Factor(Layout.DENSE, type, false), Factor.floats(Layout.COLUMNS));
        }
        for (DType type : Factor.NARROW) {
            for (Layout layout : List.of(Layout.DENSE, Layout.COLUMNS, Layout.PACKED)) {
                for (int rows : new int[] {1, 2, 5}) {
                    Factor weights = new Factor(layout, type, products.random.nextBoolean());
                    products.check(
                            DType.F32,
                            rows,
                            DTypes.hasBlocks(type) ? 64 : 70,
                            69,
                            Factor.floats(Layout.DENSE),
                            weights);
                }
            }
        }
        for (int trial = 0; trial < 24; trial++) {
            products.check(DType.F32, 4, 4, 4, Factor.floats(Layout.DENSE), Factor.floats(Layout.ROWS));
        }
        System.out.println("digest " + products.digest);
    }

    void checkAnyFactors(DType type, int m, int k, int n) {
        check(type, m, k, n, Factor.any(type, random), Factor.any(type, random));
    }

    void check(DType type, int m, int k, int n, Factor left, Factor right) {
        Laid a = left.lay(fractions(m, k), type, random);
        Laid b = right.lay(fractions(k, n), type, random);
        int margin = n > 1 && random.nextBoolean() ? 2 : 0;
        boolean accumulate = random.nextBoolean();
        Tensor whole = fractions(m + 2 * margin, n + 2 * margin).to(type);
        double[] before = Factor.doubles(whole);
        TileBuffer c = new TileBuffer(type);
        Load.operand(c, Tensors.view(whole), margin, m, margin, n, null);
        matmul.multiply(c, a.tile(), a.flagged(), b.tile(), b.flagged(), accumulate);

        double[] after = Factor.doubles(whole);
        double[] lefts = Factor.doubles(a.values());
        double[] rights = Factor.doubles(b.values());
        digest = 31 * digest + Arrays.hashCode(after);
        for (int at = 0; at < after.length; at++) {
            int i = at / whole.size(1) - margin;
            int j = at % whole.size(1) - margin;
            boolean inside = i >= 0 && i < m && j >= 0 && j < n;
            double sum = accumulate || !inside ? before[at] : 0;
            double magnitude = inside ? Math.abs(sum) : 0;
            for (int p = 0; inside && p < k; p++) {
                double term = lefts[i * k + p] * rights[p * n + j];
                sum += term;
                magnitude += Math.abs(term);
            }
            if (!(Math.abs(after[at] - sum) <= magnitude * (type == DType.F32 ? 1e-6 : 1e-14))) {
                throw new AssertionError("%s, %d x %d x %d, %s times %s, accumulate %b: (%d, %d) is %s, not %s"
                        .formatted(type, m, k, n, left, right, accumulate, i, j, after[at], sum));
            }
        }
    }

    /** The product of floats, without a check. */
    float[] multiply(Tensor left, Factor leftFactor, Tensor right, Factor rightFactor) {
        Laid a = leftFactor.lay(left, DType.F32, random);
        Laid b = rightFactor.lay(right, DType.F32, random);
        Tensor product = Tensor.zeros(left.size(0), right.size(1));
        TileBuffer c = new TileBuffer(DType.F32);
        Load.operand(c, Tensors.view(product), 0, left.size(0), 0, right.size(1), null);
        matmul.multiply(c, a.tile(), a.flagged(), b.tile(), b.flagged(), false);
        return product.toArray();
    }

    Tensor fractions(int rows, int cols) {
        return Tensor.wrap(random.doubles((long) rows * cols, -8, 8).toArray(), rows, cols);
    }
}
