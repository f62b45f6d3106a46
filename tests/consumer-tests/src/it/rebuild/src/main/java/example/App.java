package example;

import io.tilewright.Tensor;
import io.tilewright.annotations.VectorKernel;

/** Takes what the kernel should make of 3, and whether the compiled class of Retired should exist. */
public final class App {
    @VectorKernel
    static void grow(Tensor x) {
        x.store(x.axis(0), Helper.grow(x.loadAsRow(x.axis(0))));
    }

    public static void main(String[] args) {
        float[] value = {3};
        CompiledApp.grow(Tensor.wrap(value));
        if (value[0] != Float.parseFloat(args[0])) {
            throw new AssertionError("the kernel gave " + value[0] + ", so it holds an old helper");
        }
        String retired = App.class.getResource("CompiledRetired.class") == null ? "absent" : "present";
        if (!retired.equals(args[1])) {
            throw new AssertionError("CompiledRetired is " + retired);
        }
    }
}
