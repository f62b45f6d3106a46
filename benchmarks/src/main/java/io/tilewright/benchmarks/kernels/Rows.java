package io.tilewright.benchmarks.kernels;

import static io.tilewright.Kernels.grid;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.library.Functional;
import io.tilewright.library.TileFunctions;

/** Kernels that treat each row of a matrix by itself. */
public final class Rows {
    public static final float EPSILON = 1e-5f;

    private Rows() {}

    @HostKernel
    public static void softmax(Tensor x, Tensor y) {
        Functional.softmax(x, y);
    }

    @HostKernel
    public static void layerNorm(Tensor x, Tensor gain, Tensor bias, Tensor y) {
        Functional.layerNorm(x, gain, bias, EPSILON, y);
    }

    /** The library has no such kernel, so this one fuses its helper as a user's would. */
    @HostKernel
    public static void biasGelu(Tensor x, Tensor bias, Tensor y) {
        grid(x.rows(), rows -> biasGeluBlock(x, bias, y, rows));
    }

    @VectorKernel
    static void biasGeluBlock(Tensor x, Tensor bias, Tensor y, Range rows) {
        Range cols = x.cols();
        y.store(rows, cols, TileFunctions.gelu(x.load(rows, cols).add(bias.loadAsRow(cols))));
    }
}
