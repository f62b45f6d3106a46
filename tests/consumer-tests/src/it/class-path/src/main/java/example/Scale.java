package example;

import static io.tilewright.Kernels.grid;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;

final class Scale {
    @VectorKernel
    static void scaleBlock(Tensor x, float factor, Range block) {
        x.store(block, x.loadAsRow(block).mul(factor));
    }

    @HostKernel
    static void scale(Tensor x, float factor) {
        grid(x.axis(0), block -> scaleBlock(x, factor, block));
    }
}
