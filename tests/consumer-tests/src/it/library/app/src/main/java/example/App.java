package example;

import static io.tilewright.Kernels.grid;

import example.kernels.CompiledShift;
import example.kernels.Shift;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import java.util.Arrays;

/** Calls a kernel from a jar twice: from a kernel of its own, and from ordinary code. */
public final class App {
    @HostKernel
    static void addTen(Tensor x) {
        grid(x.axis(0).split(Shift.BLOCK), block -> Shift.shift(x, block, 10));
    }

    public static void main(String[] args) {
        float[] values = {1, 2, 3, 4, 5};
        Tensor x = Tensor.wrap(values);
        CompiledApp.addTen(x);
        CompiledShift.shift(x, x.axis(0), 100);
        if (!Arrays.equals(values, new float[] {111, 112, 113, 114, 115})) {
            throw new AssertionError(Arrays.toString(values));
        }
    }
}
