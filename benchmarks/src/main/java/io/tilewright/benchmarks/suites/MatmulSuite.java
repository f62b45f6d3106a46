package io.tilewright.benchmarks.suites;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.compare.Work;
import io.tilewright.benchmarks.kernels.CompiledProducts;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.library.Functional;
import java.util.List;
import java.util.Map;

/** M x K x N products against OpenBLAS. Neither side may pack B ahead. */
public final class MatmulSuite implements Suite {
    @Override
    public String name() {
        return "matmul";
    }

    @Override
    public String peer() {
        return new OpenBlas().describe();
    }

    @Override
    public List<Case> cases() {
        return List.of(
                product(128, 128, 128, false),
                product(256, 256, 256, false),
                product(512, 512, 512, false),
                product(1024, 1024, 1024, false),
                product(2048, 2048, 2048, false),
                product(16, 384, 1536, false),
                product(128, 384, 1536, false),
                product(333, 517, 729, false),
                product(512, 512, 512, true),
                product(1, 384, 1536, false).apart(),
                plainlyBlocked(1024).apart());
    }

    @Override
    public void configure(Map<String, String> environment, int threads) {
        OpenBlas.configure(environment, threads);
    }

    /** The library's product of two squares of doubles. */
    static Match ofDoubles(int side) {
        return match(
                Inputs.gaussian(1, side, side).to(DType.F64),
                Inputs.gaussian(2, side, side).to(DType.F64),
                false,
                Functional::matmul);
    }

    private static Case product(int m, int k, int n, boolean transposeB) {
        String name = m + "x" + k + "x" + n + (transposeB ? " transposed B" : "");
        return new Case(
                name,
                _ -> match(
                        Inputs.gaussian(1, m, k),
                        transposeB ? Inputs.gaussian(2, n, k) : Inputs.gaussian(2, k, n),
                        transposeB,
                        Functional::matmul));
    }

    private static Case plainlyBlocked(int side) {
        return new Case(
                "plain blocks, " + side,
                _ -> match(
                        Inputs.gaussian(1, side, side),
                        Inputs.gaussian(2, side, side),
                        false,
                        CompiledProducts::multiplyPlainly));
    }

    private static Match match(Tensor a, Tensor stored, boolean transposeB, Kernel kernel) {
        Tensor b = transposeB ? stored.transpose() : stored;
        Tensor c = Tensor.zeros(a.dtype(), a.size(0), b.size(1));
        double flops = 2.0 * a.size(0) * a.size(1) * b.size(1);
        return new Match(
                Contender.of(
                        () -> kernel.multiply(a, b, c), () -> c.to(DType.F32).toArray()),
                Map.of(OpenBlas.gemm(a.dtype()), new OpenBlas().product(a, stored, transposeB)),
                1e-5,
                a.dtype() == DType.F64 ? new Work.DoubleFlops(flops) : new Work.Flops(flops));
    }

    private interface Kernel {
        void multiply(Tensor a, Tensor b, Tensor c);
    }
}
