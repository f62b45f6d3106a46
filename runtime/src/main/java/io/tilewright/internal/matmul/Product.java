package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.tile.TileBuffer;

/** Chooses how to multiply tiles of one type. */
final class Product {
    /**
     * A deeper product is summed in parts of this depth, each from zero. With blocks of at most 1,024 inside them, a term
     * then passes through some 1,200 roundings at an inner size of 2^20.
     */
    private static final int DEEPEST = 1 << 14;

    /** The side of the blocks of c whose parts are summed apart. */
    private static final int DEEP_SIDE = 384;

    private final Workspace workspace;
    private final Operand left = new Operand();
    private final Operand right = new Operand();
    private final SmallProduct small;
    private final ThinProduct thin;
    private final PanelProduct panels;
    private final TileBuffer partial;

    Product(DType type) {
        workspace = new Workspace(type);
        small = new SmallProduct(workspace);
        thin = new ThinProduct(workspace);
        panels = new PanelProduct(workspace);
        partial = new TileBuffer(type);
    }

    void multiply(
            TileBuffer c, TileBuffer a, boolean transposeA, TileBuffer b, boolean transposeB, boolean accumulate) {
        try {
            left.set(a.plane(), transposeA);
            right.set(b.plane(), transposeB);
            if (left.cols > DEEPEST) {
                multiplyDeep(c, a, transposeA, b, transposeB, accumulate);
            } else if (left.cols > 0) {
                multiplyOperands(c, accumulate);
            } else if (!accumulate) {
                c.fill(0);
            }
        } finally {
            left.clear();
            right.clear();
            panels.clear();
        }
    }

    long retainedBytes() {
        return workspace.retainedBytes() + partial.retainedBytes();
    }

    /** The next of near-equal parts of what is left. All but the last are multiples of 32, as the limit must be. */
    static int nextPart(int left, int limit) {
        return left <= limit ? left : Math.ceilDiv(Math.ceilDiv(left, Math.ceilDiv(left, limit)), 32) * 32;
    }

    private void multiplyOperands(TileBuffer c, boolean accumulate) {
        boolean isSmall = SmallProduct.isSmall(c.rows, left.cols, c.cols, workspace.lanes);
        if (!isSmall && thin.multiply(c, left, right, accumulate)) {
            return;
        }
        if (isSmall || SmallProduct.isNarrow(c.cols, workspace.lanes)) {
            small.multiply(c, left, right, accumulate);
        } else {
            panels.multiply(c, left, right, accumulate);
        }
    }

    private void multiplyDeep(
            TileBuffer c, TileBuffer a, boolean transposeA, TileBuffer b, boolean transposeB, boolean accumulate) {
        int wholeDepth = left.cols;
        for (int row = 0; row < c.rows; row += partial.rows) {
            for (int col = 0; col < c.cols; col += partial.cols) {
                partial.allocate(nextPart(c.rows - row, DEEP_SIDE), nextPart(c.cols - col, DEEP_SIDE), null);
                for (int k = 0, depth; k < wholeDepth; k += depth) {
                    depth = nextPart(wholeDepth - k, DEEPEST);
                    left.set(a.plane(), transposeA);
                    left.narrow(row, partial.rows, k, depth);
                    right.set(b.plane(), transposeB);
                    right.narrow(k, depth, col, partial.cols);
                    multiplyOperands(partial, false);
                    for (int i = 0; i < partial.rows; i++) {
                        workspace.deliver(
                                partial.storage(),
                                partial.at(i),
                                c,
                                c.at(row + i) + col,
                                1,
                                partial.cols,
                                accumulate || k > 0);
                    }
                }
            }
        }
    }
}
