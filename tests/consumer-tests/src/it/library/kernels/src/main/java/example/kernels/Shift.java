package example.kernels;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.VectorKernel;

public final class Shift {
    public static final int BLOCK = 2;

    @VectorKernel
    public static void shift(Tensor x, Range block, float by) {
        x.store(block, x.loadAsRow(block).add(by));
    }
}
