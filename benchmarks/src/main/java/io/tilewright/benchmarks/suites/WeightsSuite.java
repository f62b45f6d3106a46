package io.tilewright.benchmarks.suites;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.compare.Work;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.onnx.Graph;
import io.tilewright.benchmarks.onnx.Session;
import io.tilewright.benchmarks.timing.Limits;
import io.tilewright.library.Functional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * M x K x N products of floats and quantized weights, against ONNX Runtime's {@code MatMulNBits}, which packs its
 * weights ahead. A call with one row goes through so many matrices that they come from memory, as a model's do.
 */
public final class WeightsSuite implements Suite {
    private static final int MANY_ROWS = 128;

    @Override
    public String name() {
        return "weights";
    }

    @Override
    public String peer() {
        return Session.version();
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (DType type : List.of(DType.Q4_0, DType.Q8_0)) {
            for (int rows : List.of(1, MANY_ROWS)) {
                for (boolean packed : List.of(false, true)) {
                    cases.add(product(type, packed, rows, 576, 1536));
                    cases.add(product(type, packed, rows, 2048, 2048));
                }
            }
        }
        return cases;
    }

    private static Case product(DType type, boolean packed, int m, int k, int n) {
        return new Case(type + " " + m + "x" + k + "x" + n + (packed ? " packed" : ""), threads -> {
            Tensor x = Inputs.gaussian(1, m, k);
            Graph graph = new Graph();
            String input = graph.input("x", DataType.FLOAT, m, k);
            List<Tensor> weights = new ArrayList<>();
            List<String> products = new ArrayList<>();
            long ourBytes = 0;
            long peerBytes = 0;
            do {
                QuantizedMatrix matrix = new QuantizedMatrix(weights.size(), type, n, k);
                Tensor stored = matrix.gguf().transpose();
                weights.add(packed ? stored.packed(type) : stored);
                products.add(matrix.multiply(graph, input));
                ourBytes += matrix.ggufBytes();
                peerBytes += matrix.onnxBytes();
            } while (m == 1 && ourBytes < Limits.BEYOND_CACHES);
            String output = m == 1 ? graph.node("Concat", products, Graph.integer("axis", 0)) : products.getFirst();
            Contender peer = Session.contender(graph.model(output), threads, Map.of(input, x), weights.size() * m, n);
            Work work = m == 1 ? new Work.Reads(ourBytes, peerBytes) : new Work.Flops(2.0 * m * k * n);
            return new Match(eachInTurn(x, weights), Map.of("MatMulNBits", peer), 1e-5, work);
        });
    }

    private static Contender eachInTurn(Tensor x, List<Tensor> weights) {
        Tensor results =
                Tensor.zeros(weights.size(), x.size(0), weights.getFirst().size(1));
        return Contender.of(
                () -> {
                    for (int i = 0; i < weights.size(); i++) {
                        Functional.matmul(x, weights.get(i), results.select(0, i));
                    }
                },
                results::toArray);
    }
}
