package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.tile.TileBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies tiles of floats or doubles. It keeps a bounded workspace, so only one thread may use it at a time. The
 * order of the additions depends on the operands' shapes, types and strides, and on nothing else.
 */
public final class Matmul {
    private @Nullable Product floats;
    private @Nullable Product doubles;

    /** Sets c to a times b, or adds that to it. The sizes and types must fit, and c must overlap neither operand. */
    public void multiply(
            TileBuffer c, TileBuffer a, boolean transposeA, TileBuffer b, boolean transposeB, boolean accumulate) {
        if (c.rows == 0 || c.cols == 0) {
            return;
        }
        c.settle(null);
        if (!transposeA && !transposeB && SmallProduct.takesInPlace(c, a, b)) {
            SmallProduct.multiplyInPlace(c, a, b, accumulate);
        } else {
            productOf(c.type()).multiply(c, a, transposeA, b, transposeB, accumulate);
        }
    }

    public long retainedBytes() {
        return (floats == null ? 0 : floats.retainedBytes()) + (doubles == null ? 0 : doubles.retainedBytes());
    }

    private Product productOf(DType type) {
        if (type == DType.F32) {
            if (floats == null) {
                floats = new Product(type);
            }
            return floats;
        }
        if (doubles == null) {
            doubles = new Product(type);
        }
        return doubles;
    }
}
