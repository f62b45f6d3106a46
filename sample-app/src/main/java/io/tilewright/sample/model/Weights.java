package io.tilewright.sample.model;

import static io.tilewright.Kernels.range;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.sample.kernels.Bert;
import io.tilewright.sample.kernels.Bert.Embeddings;
import io.tilewright.sample.kernels.Bert.Layer;
import io.tilewright.sample.kernels.Bert.Norm;
import io.tilewright.sample.kernels.Linear;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The parameters of all-MiniLM-L6-v2. They never change, so threads and ranks may share them. */
public final class Weights {
    private static final int LAYERS = 6;

    private record StoredLayer(
            List<Linear> queryKeyValue, Linear mix, Norm attentionNorm, Linear up, Linear down, Norm outputNorm) {}

    private final Embeddings embeddings;
    private final List<StoredLayer> layers = new ArrayList<>();

    private Weights(OnnxGraph graph) throws IOException {
        embeddings = new Embeddings(
                graph.take("embeddings.word_embeddings.weight"),
                graph.take("embeddings.position_embeddings.weight"),
                graph.take("embeddings.token_type_embeddings.weight"),
                norm(graph, "embeddings"));
        for (int layer = 0; layer < LAYERS; layer++) {
            layers.add(new StoredLayer(
                    List.of(
                            linear(graph, layer, "attention.self.query"),
                            linear(graph, layer, "attention.self.key"),
                            linear(graph, layer, "attention.self.value")),
                    linear(graph, layer, "attention.output.dense"),
                    norm(graph, "encoder.layer." + layer + ".attention.output"),
                    linear(graph, layer, "intermediate.dense"),
                    linear(graph, layer, "output.dense"),
                    norm(graph, "encoder.layer." + layer + ".output")));
        }
    }

    /** Reads the weights from the ONNX file on the class path. */
    public static Weights load() throws IOException {
        try (InputStream stream = ModelFiles.openWeights()) {
            return new Weights(OnnxGraph.read(stream));
        }
    }

    Embeddings embeddings() {
        return embeddings;
    }

    /** Returns one rank's heads and MLP columns of every layer, packed. */
    List<Layer> shard(int rank, int ranks) {
        return layers.parallelStream().map(layer -> shard(layer, rank, ranks)).toList();
    }

    private static Layer shard(StoredLayer layer, int rank, int ranks) {
        Range heads = range(layer.mix().weights().size(0) / Bert.HEAD_WIDTH).part(rank, ranks);
        Range headCols = range(heads.start() * Bert.HEAD_WIDTH, heads.end() * Bert.HEAD_WIDTH);
        Range mlpCols = layer.up().weights().cols().part(rank, ranks);
        return new Layer(
                sideBySide(layer.queryKeyValue(), headCols).packed(),
                layer.mix().inputs(headCols, rank).packed(),
                layer.attentionNorm(),
                layer.up().outputs(mlpCols).packed(),
                layer.down().inputs(mlpCols, rank).packed(),
                layer.outputNorm());
    }

    /** Joins the same outputs of several layers into one layer, so that one launch computes them all. */
    private static Linear sideBySide(List<Linear> parts, Range outputs) {
        int width = parts.size() * outputs.size();
        Linear joined = new Linear(Tensor.zeros(parts.getFirst().weights().size(0), width), Tensor.zeros(width));
        for (int i = 0; i < parts.size(); i++) {
            Linear source = parts.get(i).outputs(outputs);
            Linear target = joined.outputs(range(width).part(i, parts.size()));
            target.weights().copyFrom(source.weights());
            target.bias().copyFrom(source.bias());
        }
        return joined;
    }

    private static Linear linear(OnnxGraph graph, int layer, String module) throws IOException {
        return new Linear(
                graph.takeRightOperand("/encoder/layer." + layer + "/" + module.replace('.', '/') + "/MatMul"),
                graph.take("encoder.layer." + layer + "." + module + ".bias"));
    }

    private static Norm norm(OnnxGraph graph, String module) throws IOException {
        return new Norm(graph.take(module + ".LayerNorm.weight"), graph.take(module + ".LayerNorm.bias"));
    }
}
