package io.tilewright.benchmarks.kernels;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.same;
import static io.tilewright.Kernels.zeros;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.library.Functional;

/** Matrix products: {@code c = a * b}. */
public final class Products {
    private Products() {}

    /** The library's product. */
    @HostKernel
    public static void multiply(Tensor a, Tensor b, Tensor c) {
        Functional.matmul(a, b, c);
    }

    /** The textbook form: square blocks, and a loop over the inner dimension. */
    @HostKernel
    public static void multiplyInSquares(Tensor a, Tensor b, Tensor c, int side, int depth) {
        grid(c.rows().split(side), c.cols().split(side), (rows, cols) -> splitDepth(a, b, c, rows, cols, depth));
    }

    /** The same in the blocks that a user might pick without measuring. */
    @HostKernel
    public static void multiplyPlainly(Tensor a, Tensor b, Tensor c) {
        grid(c.rows().split(256), c.cols().split(128), (rows, cols) -> splitDepth(a, b, c, rows, cols, 512));
    }

    @CubeKernel
    static void splitDepth(Tensor a, Tensor b, Tensor c, Range rows, Range cols, int depth) {
        Tile sum = zeros(rows, cols);
        for (Range k : same(a.cols(), b.rows()).split(depth)) {
            sum = sum.add(a.load(rows, k).matmul(b.load(k, cols)));
        }
        c.store(rows, cols, sum);
    }
}
