package example;

import static io.tilewright.Kernels.range;

import example.layers.Layers;
import io.tilewright.Tensor;
import io.tilewright.annotations.VectorKernel;
import java.util.Arrays;

/** A vector kernel that inlines a helper and a kernel of another module. */
public final class App {
    @VectorKernel
    static void shares(Tensor x, Layers.Divisor divisor) {
        x.store(x.rows(), x.cols(), Layers.normalized(x.load(x.rows(), x.cols()), divisor));
        Layers.negate(x, range(1, 2));
    }

    public static void main(String[] args) {
        float[] values = {1, 4, 8, 4};
        CompiledApp.shares(Tensor.wrap(values, 2, 2), Layers.Divisor.LARGEST);
        if (!Arrays.equals(values, new float[] {0.25f, 1, -1, -0.5f})) {
            throw new AssertionError(Arrays.toString(values));
        }
    }
}
