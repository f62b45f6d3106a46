package io.tilewright.sample.model;

import static io.tilewright.Kernels.range;

import io.tilewright.DType;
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

    /** The elements in a block of a quantized type, which no rank's share may cut. */
    private static final int BLOCK = 32;

    private record StoredLayer(
            List<Linear> queryKeyValue, Linear mix, Norm attentionNorm, Linear up, Linear down, Norm outputNorm) {}

    private final DType type;
    private final Embeddings embeddings;
    private final List<StoredLayer> layers = new ArrayList<>();

    private Weights(OnnxGraph graph, DType type) throws IOException {
        this.type = type;
        Tensor words = graph.take("embeddings.word_embeddings.weight");
        embeddings = new Embeddings(
                type == DType.F32 ? words : words.to(type),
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
        return load(DType.F32);
    }

    /** The same, with the layers' matrices and the table of words held in a narrower type, such as BF16 or Q8_0. */
    public static Weights load(DType type) throws IOException {
        try (InputStream stream = ModelFiles.openWeights()) {
            return new Weights(OnnxGraph.read(stream), type);
        }
    }

    Embeddings embeddings() {
        return embeddings;
    }

    /** Returns one rank's heads and MLP columns of every layer, packed. */
    List<Layer> shard(int rank, int ranks) {
        return layers.parallelStream().map(layer -> shard(layer, rank, ranks)).toList();
    }

    private Layer shard(StoredLayer layer, int rank, int ranks) {
        Range heads = range(layer.mix().weights().size(0) / Bert.HEAD_WIDTH).part(rank, ranks);
        Range headCols = range(heads.start() * Bert.HEAD_WIDTH, heads.end() * Bert.HEAD_WIDTH);
        Range blocks = range(layer.up().weights().size(1) / BLOCK).part(rank, ranks);
        Range mlpCols = range(blocks.start() * BLOCK, blocks.end() * BLOCK);
        return new Layer(
                packed(sideBySide(layer.queryKeyValue(), headCols)),
                packed(layer.mix().inputs(headCols, rank)),
                layer.attentionNorm(),
                packed(layer.up().outputs(mlpCols)),
                packed(layer.down().inputs(mlpCols, rank)),
                layer.outputNorm());
    }

    private Linear packed(Linear layer) {
        return new Linear(layer.weights().packed(type), layer.bias());
    }

    /** Joins the same outputs of several layers into one layer, so that one launch computes them all. */
    private Linear sideBySide(List<Linear> parts, Range outputs) {
        int width = parts.size() * outputs.size();
        int inputs = parts.getFirst().weights().size(0);
        Tensor weights = type == DType.F32
                ? Tensor.zeros(inputs, width)
                : Tensor.zeros(type, width, inputs).transpose();
        Linear joined = new Linear(weights, Tensor.zeros(width));
        for (int i = 0; i < parts.size(); i++) {
            Linear source = parts.get(i).outputs(outputs);
            Linear target = joined.outputs(range(width).part(i, parts.size()));
            target.weights().copyFrom(source.weights());
            target.bias().copyFrom(source.bias());
        }
        return joined;
    }

    /** A quantized matrix gets its blocks down the columns, as a packed one has them, so that it is quantized only once. */
    private Linear linear(OnnxGraph graph, int layer, String module) throws IOException {
        Tensor weights = graph.takeRightOperand("/encoder/layer." + layer + "/" + module.replace('.', '/') + "/MatMul");
        return new Linear(
                type == DType.F32 ? weights : weights.transpose().to(type).transpose(),
                graph.take("encoder.layer." + layer + "." + module + ".bias"));
    }

    private static Norm norm(OnnxGraph graph, String module) throws IOException {
        return new Norm(graph.take(module + ".LayerNorm.weight"), graph.take(module + ".LayerNorm.bias"));
    }
}
