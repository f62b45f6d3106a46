package io.tilewright.benchmarks.suites;

import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.compare.Work;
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
                product(1, 384, 1536, false));
    }

    /** An OpenBLAS that is older than the processor falls back on slow kernels, so it is told the vector width. */
    @Override
    public void configure(Map<String, String> environment, int threads) {
        environment.keySet().removeIf(name -> name.startsWith("OPENBLAS_"));
        environment.put("OPENBLAS_NUM_THREADS", Integer.toString(threads));
        if (System.getProperty("os.arch", "").equals("amd64")) {
            String path = Tilewright.codePath();
            if (path.contains("512-bit")) {
                environment.put("OPENBLAS_CORETYPE", "SkylakeX");
            } else if (path.contains("256-bit")) {
                environment.put("OPENBLAS_CORETYPE", "Haswell");
            }
        }
    }

    private static Case product(int m, int k, int n, boolean transposeB) {
        return new Case(m + "x" + k + "x" + n + (transposeB ? " transposed B" : ""), _ -> {
            Tensor a = Inputs.gaussian(1, m, k);
            Tensor stored = transposeB ? Inputs.gaussian(2, n, k) : Inputs.gaussian(2, k, n);
            Tensor b = transposeB ? stored.transpose() : stored;
            Tensor c = Tensor.zeros(m, n);
            return new Match(
                    Contender.of(() -> Functional.matmul(a, b, c), c::toArray),
                    Map.of("cblas_sgemm", new OpenBlas().product(a, stored, transposeB)),
                    1e-5,
                    new Work.Flops(2.0 * m * k * n));
        });
    }
}
