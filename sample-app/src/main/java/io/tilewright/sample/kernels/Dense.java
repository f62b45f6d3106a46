package io.tilewright.sample.kernels;

import static io.tilewright.Kernels.concurrently;
import static io.tilewright.Kernels.fifo;
import static io.tilewright.Kernels.grid;

import io.tilewright.Blocks;
import io.tilewright.Fifo;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.library.TileFunctions;

/** Dense layers: a cube stage multiplies, and a vector stage finishes each product while it is still in cache. */
public final class Dense {
    private static final int BLOCK_ROWS = 128;
    private static final int NARROW_BLOCK = 64;
    private static final int WIDE_BLOCK = 192;

    private Dense() {}

    /** Computes {@code y = x * weights + bias}. */
    @HostKernel
    public static void linear(Tensor x, Linear layer, Tensor y) {
        grid(y.rows().split(BLOCK_ROWS), columnBlocks(y), (rows, cols) -> {
            Fifo products = fifo(1);
            concurrently(
                    () -> multiply(x, layer.weights(), rows, cols, products),
                    () -> addBias(products, layer.bias(), y, rows, cols));
        });
    }

    /** Computes {@code y = gelu(x * weights + bias)}. */
    @HostKernel
    public static void linearGelu(Tensor x, Linear layer, Tensor y) {
        grid(y.rows().split(BLOCK_ROWS), columnBlocks(y), (rows, cols) -> {
            Fifo products = fifo(1);
            concurrently(
                    () -> multiply(x, layer.weights(), rows, cols, products),
                    () -> addBiasAndGelu(products, layer.bias(), y, rows, cols));
        });
    }

    @CubeKernel
    static void multiply(Tensor x, Tensor weights, Range rows, Range cols, Fifo products) {
        products.push(x.load(rows, x.cols()).matmul(weights.load(weights.rows(), cols)));
    }

    @VectorKernel
    static void addBias(Fifo products, Tensor bias, Tensor y, Range rows, Range cols) {
        y.store(rows, cols, products.pop().add(bias.loadAsRow(cols)));
    }

    @VectorKernel
    static void addBiasAndGelu(Fifo products, Tensor bias, Tensor y, Range rows, Range cols) {
        y.store(rows, cols, TileFunctions.gelu(products.pop().add(bias.loadAsRow(cols))));
    }

    /** Wide blocks read x less often, but a single sentence needs narrow ones to have a block for every core. */
    private static Blocks columnBlocks(Tensor y) {
        return y.cols().split(y.size(0) > BLOCK_ROWS ? WIDE_BLOCK : NARROW_BLOCK);
    }
}
