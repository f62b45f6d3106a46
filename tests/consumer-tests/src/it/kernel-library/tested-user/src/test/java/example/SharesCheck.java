package example;

import io.tilewright.Tensor;
import io.tilewright.annotations.VectorKernel;
import java.util.Arrays;

/** A kernel in test scope, around a package-private helper of the main code. */
public final class SharesCheck {
    @VectorKernel
    static void percent(Tensor x) {
        x.store(x.axis(0), Shares.percent(x.loadAsRow(x.axis(0))));
    }

    public static void main(String[] args) {
        float[] values = {1, 3};
        CompiledSharesCheck.percent(Tensor.wrap(values));
        if (!Arrays.equals(values, new float[] {25, 75})) {
            throw new AssertionError(Arrays.toString(values));
        }
    }
}
