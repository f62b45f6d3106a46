package example;

import io.tilewright.Tensor;
import io.tilewright.annotations.KernelLibrary;
import io.tilewright.annotations.VectorKernel;
import lombok.Builder;
import lombok.experimental.UtilityClass;
import lombok.val;

/** Uses Lombok in the ways that docs/install.md allows. */
@KernelLibrary
@UtilityClass
public class App {
    @Builder
    record Scaling(Tensor x, float factor) {}

    @VectorKernel
    static float scaledSum(Scaling scaling) {
        final var all = scaling.x().axis(0);
        return scaling.x().loadAsRow(all).mul(scaling.factor()).sum();
    }

    public static void main(String[] args) {
        val scaling =
                Scaling.builder().x(Tensor.wrap(new float[] {1, 2})).factor(10).build();
        val sum = CompiledApp.scaledSum(scaling);
        if (sum != 30) {
            throw new AssertionError(sum);
        }
    }
}
