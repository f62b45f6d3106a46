package io.tilewright.processor.production;

import static io.tilewright.processor.production.Project.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds every kind of sum to its bound on every path, with terms that a running total would lose altogether. */
class LongSumsTest {
    /** Each kernel stores sums of the columns of x. */
    private static final String KERNELS = """
            @VectorKernel static void downColumns#(Tensor x, Tensor y) {
              y.store(x.cols(), x.load#(x.rows(), x.cols()).colSum());
            }
            @VectorKernel static void alongRows#(Tensor x, Tensor y) {
              y.store(x.cols(), x.transpose().load#(x.cols(), x.rows()).abs().rowSum());
            }
            @VectorKernel static void scanDown#(Tensor x, Tensor y) {
                y.store(x.cols(), x.load#(x.rows(), x.cols()).colCumSum().colMax());
            }
            @VectorKernel static void scanAlong#(Tensor x, Tensor y) {
                y.store(x.cols(), x.transpose().load#(x.cols(), x.rows()).rowCumSum().rowMax());
            }
            @VectorKernel static void whole#(Tensor x, Tensor y) {
              y.fill(x.load#(x.rows(), x.cols()).sum() / x.size(1));
            }
            @VectorKernel static double part#(Tensor x, Range rows) { return x.load#(rows, 0).sum(); }
            @HostKernel static void inGrid#(Tensor x, Tensor y) {
              y.fill(gridSum(x.rows().split(3), rows -> part#(x, rows)));
            }
            @CubeKernel static void thinProduct#(Tensor x, Tensor y) {
              y.store(x.cols(), fullRow(x.rows(), 1)@.matmul(x.load#(x.rows(), x.cols())));
            }
            @CubeKernel static void product#(Tensor x, Tensor y) {
              y.store(x.cols(), full(range(5), x.rows(), 1)@.matmul(x.load#(x.rows(), x.cols())).colMax());
            }
            """;

    private static final List<String> KINDS =
            List.of("downColumns", "alongRows", "scanDown", "scanAlong", "whole", "inGrid", "thinProduct", "product");

    private static Project project;

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {

        String ofFloats = KERNELS.replace("#", "").replace(")@", ")");
        String ofDoubles = KERNELS.replace("#", "Doubles").replace(")@", ").toDouble()");
        project = Project.ofSample(directory, ofFloats + ofDoubles);
    }

    @ParameterizedTest
    @CsvSource({
        "CompiledSample, -Dtilewright.vector=auto",
        "CompiledSample, -Dtilewright.vector=off",
        "Sample, -Dtilewright.vector=off"
    })
    void aSumOfAnyLengthKeepsItsBound(String kernels, String flag) throws Exception {
        project.run(VECTOR_MODULE, flag, Sums.class.getName(), kernels);
    }

    static final class Sums {
        public static void main(String[] args) {
            for (DType type : List.of(DType.F32, DType.F64)) {
                check(args[0], type, Tensor.zeros(type, 1 << 19, 1));
                check(args[0], type, Tensor.zeros(type, 1 << 15, 19));
                check(args[0], type, Tensor.zeros(type, 1 << 15, 3));
                check(args[0], type, Tensor.zeros(type, 2, 1 << 18).transpose());
            }
        }

        private static void check(String kernels, DType type, Tensor x) {
            boolean floats = type == DType.F32;
            double tooSmallToAdd = floats ? 0x1.fp-25 : 0x1.fp-54;
            x.fill(tooSmallToAdd);
            x.select(0, 0).fill(1);
            double exact = 1 + (x.size(0) - 1) * tooSmallToAdd;
            for (String kind : KINDS) {
                Tensor sums = Tensor.zeros(type, x.size(1));
                Compiled.call(Sums.class.getClassLoader(), kernels, kind + (floats ? "" : "Doubles"), x, sums);
                for (int i = 0; i < sums.size(0); i++) {
                    assertEquals(exact, sums.getDouble(i), exact * (floats ? 1e-4 : 1e-12), kind + " of " + x);
                }
            }
        }
    }
}
