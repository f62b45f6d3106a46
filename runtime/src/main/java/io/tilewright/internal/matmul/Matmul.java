package io.tilewright.internal.matmul;

import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;

/**
 * Multiplies tiles. It keeps a bounded workspace, so only one thread may use it at a time. The order of the additions
 * depends on the operands' shapes and strides and on nothing else.
 */
public final class Matmul {
    private final Operand left = new Operand();
    private final Operand right = new Operand();
    private final PanelProduct panels = new PanelProduct();
    private final ThinProduct thin = new ThinProduct();

    /** Sets c to a times b, or adds that to it. The sizes must fit, and c must overlap neither operand. */
    public void multiply(
            TileBuffer c, TileBuffer a, boolean transposeA, TileBuffer b, boolean transposeB, boolean accumulate) {
        if (c.rows == 0 || c.cols == 0) {
            return;
        }
        c.settle(null);
        try {
            left.set(a, transposeA);
            right.set(b, transposeB);
            if (left.cols > 0 && !ThinProduct.suits(left, right)) {
                panels.multiply(c, left, right, accumulate);
                return;
            }
            if (!accumulate) {
                zero(c);
            }
            if (left.cols > 0) {
                thin.add(c, left, right);
            }
        } finally {
            left.clear();
            right.clear();
            panels.clear();
        }
    }

    public long retainedBytes() {
        return panels.retainedBytes() + thin.retainedBytes();
    }

    private static void zero(TileBuffer c) {
        if (c.stride == c.cols) {
            Arrays.fill(c.storage().floats(), c.offset, c.offset + c.rows * c.cols, 0);
            return;
        }
        for (int i = 0; i < c.rows; i++) {
            Arrays.fill(c.storage().floats(), c.at(i), c.at(i) + c.cols, 0);
        }
    }
}
