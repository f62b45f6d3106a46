package io.tilewright.library;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.same;
import static io.tilewright.library.Shapes.asMatrix;
import static io.tilewright.library.Shapes.lastAxis;
import static io.tilewright.library.Shapes.withLastAxis;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import org.jspecify.annotations.Nullable;

/** Matrix products and linear layers. */
final class Products {
    private Products() {}

    @HostKernel
    static Tensor matmul(Tensor a, Tensor b) {
        requireOperands(a, b);
        Tensor out = withLastAxis(a, lastAxis(b).size(), hasDoubles(a, b) ? DType.F64 : DType.F32);
        matmul(a, b, out);
        return out;
    }

    @HostKernel
    static void matmul(Tensor a, Tensor b, Tensor out) {
        requireOperands(a, b);
        requireResult(a, b, out);
        boolean doubles = out.dtype() == DType.F64;
        require(doubles || !hasDoubles(a, b), "'out' must be F64, since 'a' or 'b' is");
        if (b.ndim() == 3) {
            multiplyStacks(a, b, doubles, out);
        } else if (doubles) {
            multiplyDoubles(asMatrix(a), b, asMatrix(out));
        } else {
            multiply(asMatrix(a), b, asMatrix(out));
        }
    }

    @HostKernel
    static Tensor addmm(@Nullable Tensor bias, Tensor a, Tensor b, Activation activation) {
        requireOperands(a, b);
        Tensor out = withLastAxis(a, lastAxis(b).size(), DType.F32);
        addmm(bias, a, b, activation, out);
        return out;
    }

    @HostKernel
    static void addmm(@Nullable Tensor bias, Tensor a, Tensor b, Activation activation, Tensor out) {
        require(b.ndim() == 2, "'b' must be a matrix");
        requireOperands(a, b);
        requireResult(a, b, out);
        layer(asMatrix(a), b, bias, activation, asMatrix(out));
    }

    @HostKernel
    static Tensor linear(Tensor input, Tensor weight, @Nullable Tensor bias, Activation activation) {
        require(weight.ndim() == 2, "'weight' must be a matrix");
        Tensor out = withLastAxis(input, weight.rows().size(), DType.F32);
        linear(input, weight, bias, activation, out);
        return out;
    }

    @HostKernel
    static void linear(Tensor input, Tensor weight, @Nullable Tensor bias, Activation activation, Tensor out) {
        require(input.ndim() > 0, "'input' must have an axis");
        require(weight.ndim() == 2, "'weight' must be a matrix");
        require(out.ndim() == input.ndim(), "'out' must have as many axes as 'input'");
        same(lastAxis(input), weight.cols());
        same(lastAxis(out), weight.rows());
        for (int axis = 0; axis < input.ndim() - 1; axis++) {
            same(input.axis(axis), out.axis(axis));
        }
        layer(asMatrix(input), weight.transpose(), bias, activation, asMatrix(out));
    }

    private static boolean hasDoubles(Tensor a, Tensor b) {
        return a.dtype() == DType.F64 || b.dtype() == DType.F64;
    }

    private static void requireOperands(Tensor a, Tensor b) {
        require(a.ndim() > 0, "'a' must have an axis");
        require(b.ndim() == 2 || b.ndim() == 3, "'b' must be a matrix or a stack of matrices");
        if (b.ndim() == 2) {
            same(lastAxis(a), b.rows());
        } else {
            require(a.ndim() == 3, "'a' must be a stack of matrices, since 'b' is one");
            same(a.axis(0), b.axis(0));
            same(a.axis(2), b.axis(1));
        }
    }

    private static void requireResult(Tensor a, Tensor b, Tensor out) {
        require(out.ndim() == a.ndim(), "'out' must have as many axes as 'a'");
        same(lastAxis(b), lastAxis(out));
        for (int axis = 0; axis < a.ndim() - 1; axis++) {
            same(a.axis(axis), out.axis(axis));
        }
    }

    @HostKernel
    static void multiply(Tensor a, Tensor b, Tensor out) {
        grid(out.rows(), out.cols(), (rows, cols) -> block(a, b, out, rows, cols));
    }

    @HostKernel
    static void multiplyDoubles(Tensor a, Tensor b, Tensor out) {
        grid(out.rows(), out.cols(), (rows, cols) -> blockOfDoubles(a, b, out, rows, cols));
    }

    @HostKernel
    static void multiplyStacks(Tensor a, Tensor b, boolean doubles, Tensor out) {
        grid(out.axis(0).split(1), out.axis(1), out.axis(2), (matrices, rows, cols) -> {
            int i = matrices.start();
            if (doubles) {
                blockOfDoubles(a.select(0, i), b.select(0, i), out.select(0, i), rows, cols);
            } else {
                block(a.select(0, i), b.select(0, i), out.select(0, i), rows, cols);
            }
        });
    }

    @HostKernel
    static void layer(Tensor a, Tensor b, @Nullable Tensor bias, Activation activation, Tensor out) {
        require(out.dtype() != DType.F64, "'out' cannot be F64, since only matmul computes in doubles");
        if (bias == null && activation == Activation.NONE) {
            multiply(a, b, out);
            return;
        }
        Tensor addend = bias == null ? Tensor.zeros(out.size(1)) : bias;
        if (bias != null) {
            require(bias.ndim() == 1, "'bias' must be a vector");
            same(bias.axis(0), out.cols());
        }
        grid(out.rows(), out.cols(), (rows, cols) -> layerBlock(a, b, addend, activation, out, rows, cols));
    }

    @CubeKernel
    static void block(Tensor a, Tensor b, Tensor out, Range rows, Range cols) {
        out.store(rows, cols, product(a, b, rows, cols));
    }

    @CubeKernel
    static void blockOfDoubles(Tensor a, Tensor b, Tensor out, Range rows, Range cols) {
        out.store(rows, cols, a.loadDoubles(rows, a.cols()).matmul(b.loadDoubles(b.rows(), cols)));
    }

    /** Each case adds the bias itself, so that it is one loop. */
    @CubeKernel
    static void layerBlock(Tensor a, Tensor b, Tensor bias, Activation activation, Tensor out, Range rows, Range cols) {
        Tile product = product(a, b, rows, cols);
        Tile addend = bias.loadAsRow(cols);
        switch (activation) {
            case NONE -> out.store(rows, cols, product.add(addend));
            case RELU -> out.store(rows, cols, product.add(addend).max(0));
            case GELU -> out.store(rows, cols, TileFunctions.gelu(product.add(addend)));
            case SILU -> out.store(rows, cols, TileFunctions.silu(product.add(addend)));
        }
    }

    private static Tile product(Tensor a, Tensor b, Range rows, Range cols) {
        return a.load(rows, a.cols()).matmul(b.load(b.rows(), cols));
    }
}
