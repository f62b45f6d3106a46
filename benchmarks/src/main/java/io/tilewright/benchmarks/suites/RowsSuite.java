package io.tilewright.benchmarks.suites;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.compare.Work;
import io.tilewright.benchmarks.kernels.CompiledRows;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.kernels.Rows;
import io.tilewright.benchmarks.onnx.Graph;
import io.tilewright.benchmarks.onnx.Session;
import io.tilewright.library.Functional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Softmax, layer norm and bias + GELU, each against the one operator that ONNX Runtime has for it. */
public final class RowsSuite implements Suite {
    private static final int ELEMENTS = 1 << 19;
    private static final List<Integer> WIDTHS = List.of(21, 384, 4096);

    @Override
    public String name() {
        return "rows";
    }

    @Override
    public String peer() {
        return Session.version();
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (int width : WIDTHS) {
            String shape = " " + ELEMENTS / width + "x" + width;
            cases.add(new Case("softmax" + shape, threads -> new Problem(width, threads).softmax()));
            cases.add(new Case("layer norm" + shape, threads -> new Problem(width, threads).layerNorm()));
            cases.add(new Case("bias + GELU" + shape, threads -> new Problem(width, threads).biasGelu()));
        }
        return cases;
    }

    private static final class Problem {
        private final int threads;
        private final Tensor x;
        private final Tensor y;
        private final Tensor gain;
        private final Tensor bias;
        private final Graph graph = new Graph();
        private final String input;

        Problem(int width, int threads) {
            this.threads = threads;
            x = Inputs.gaussian(1, ELEMENTS / width, width);
            y = Tensor.zeros(x.shape());
            gain = Inputs.gaussian(2, width);
            bias = Inputs.gaussian(3, width);
            input = graph.input("x", DataType.FLOAT, x.shape());
        }

        Match softmax() {
            return match(() -> Functional.softmax(x, y), "Softmax", graph.node("Softmax", List.of(input)));
        }

        Match layerNorm() {
            List<String> inputs = List.of(input, graph.constant(gain), graph.constant(bias));
            String output = graph.node("LayerNormalization", inputs, Graph.real("epsilon", Rows.EPSILON));
            return match(() -> Functional.layerNorm(x, gain, bias, Rows.EPSILON, y), "LayerNormalization", output);
        }

        Match biasGelu() {
            String output = graph.fused("BiasGelu", List.of(input, graph.constant(bias)));
            return match(() -> CompiledRows.biasGelu(x, bias, y), "BiasGelu", output);
        }

        private Match match(Runnable ours, String operator, String output) {
            Contender peer = Session.contender(graph.model(output), threads, Map.of(input, x), x.shape());
            Work work = new Work.Bytes(2L * Float.BYTES * x.size(0) * x.size(1));
            return new Match(Contender.of(ours, y::toArray), Map.of(operator, peer), 1e-5, work);
        }
    }
}
