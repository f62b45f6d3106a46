package io.tilewright.benchmarks.jmh;

import io.tilewright.Tensor;
import io.tilewright.benchmarks.kernels.CompiledRows;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.kernels.Rows;
import io.tilewright.library.Functional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The row kernels. */
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class RowsBenchmark extends KernelBenchmark {
    @Param("512")
    public int rows;

    @Param({"21", "384", "4096"})
    public int width;

    private Tensor x;
    private Tensor gain;
    private Tensor bias;
    private Tensor y;

    @Setup
    public void prepare() {
        x = Inputs.gaussian(1, rows, width);
        gain = Inputs.gaussian(2, width);
        bias = Inputs.gaussian(3, width);
        y = Tensor.zeros(rows, width);
    }

    @Benchmark
    public void softmax() {
        Functional.softmax(x, y);
    }

    @Benchmark
    public void layerNorm() {
        Functional.layerNorm(x, gain, bias, Rows.EPSILON, y);
    }

    @Benchmark
    public void biasGelu() {
        CompiledRows.biasGelu(x, bias, y);
    }
}
