package io.tilewright.sample.kernels;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.collective.Communicator;
import io.tilewright.library.Activation;
import io.tilewright.library.Functional;
import io.tilewright.library.TileFunctions;

/**
 * A BERT sentence encoder. The sentences of a batch lie end to end, a row for each token, so no work is spent on
 * padding and attention needs no mask.
 */
public final class Bert {
    /** The columns of one attention head. */
    public static final int HEAD_WIDTH = 32;

    private static final double EPSILON = 1e-12;

    /** The parameters of a layer norm. */
    public record Norm(Tensor gain, Tensor bias) {}

    /** The tables that turn a token, its position and its segment into a vector. */
    public record Embeddings(Tensor words, Tensor positions, Tensor segments, Norm norm) {}

    /** One layer. The columns of {@code qkv} are the queries of all heads, then their keys, then their values. */
    public record Layer(Linear qkv, Linear mix, Norm attentionNorm, Linear up, Linear down, Norm outputNorm) {}

    /**
     * What a batch holds between kernels. Sentence s has the rows from {@code starts[s]} to {@code starts[s + 1]} of
     * every matrix.
     */
    public record Batch(Tensor starts, Tensor hidden, Tensor qkv, Tensor context, Tensor expanded, Tensor update) {}

    private Bert() {}

    /** Fills the hidden state from token ids. */
    @HostKernel
    public static void embed(Embeddings tables, Tensor tokens, Batch batch) {
        grid(sentences(batch).split(1), sentence -> lookUp(tables, tokens, batch.hidden(), rowsOf(batch, sentence)));
    }

    /** Applies a layer to the hidden state. */
    @HostKernel
    public static void layer(Layer layer, Batch batch) {
        selfAttention(layer, batch);
        addUpdate(layer.attentionNorm(), batch);
        feedForward(layer, batch);
        addUpdate(layer.outputNorm(), batch);
    }

    /** Applies a layer whose heads and MLP columns are sharded: each rank computes one term of each update. */
    @HostKernel
    public static void shardedLayer(Communicator comm, Layer shard, Batch batch) {
        selfAttention(shard, batch);
        comm.allReduce(batch.update());
        addUpdate(shard.attentionNorm(), batch);
        feedForward(shard, batch);
        comm.allReduce(batch.update());
        addUpdate(shard.outputNorm(), batch);
    }

    /** Writes a row for each sentence: the mean of its tokens, scaled to length 1. */
    @VectorKernel
    public static void pool(Batch batch, Tensor embeddings) {
        Range cols = embeddings.cols();
        for (Range sentence : sentences(batch).split(1)) {
            // The sum points the same way as the mean.
            Tile sum = batch.hidden().load(rowsOf(batch, sentence), cols).colSum();
            Tile unit = sum.mul(sum.mul(sum).rowSum().rsqrt());
            embeddings.store(sentence.start(), cols, unit);
        }
    }

    @HostKernel
    static void selfAttention(Layer layer, Batch batch) {
        linear(batch.hidden(), layer.qkv(), Activation.NONE, batch.qkv());
        int heads = batch.context().size(1) / HEAD_WIDTH;
        for (Range sentence : sentences(batch).split(1)) {
            Range rows = rowsOf(batch, sentence);
            attend(batch.qkv().slice(0, rows), heads, batch.context().slice(0, rows));
        }
        linear(batch.context(), layer.mix(), Activation.NONE, batch.update());
    }

    @HostKernel
    static void feedForward(Layer layer, Batch batch) {
        linear(batch.hidden(), layer.up(), Activation.GELU, batch.expanded());
        linear(batch.expanded(), layer.down(), Activation.NONE, batch.update());
    }

    @HostKernel
    static void addUpdate(Norm norm, Batch batch) {
        grid(batch.hidden().rows(), rows -> addAndNormalize(norm, batch.update(), batch.hidden(), rows));
    }

    @VectorKernel
    static void lookUp(Embeddings tables, Tensor tokens, Tensor hidden, Range rows) {
        Range cols = hidden.cols();
        Tile words = tables.words().gatherRows(tokens.loadIntsAsColumn(rows), cols);
        Tile positions = tables.positions().load(range(rows.size()), cols);
        Tile firstSegment = tables.segments().load(0, cols);
        Tile embedded = words.add(firstSegment).add(positions);
        hidden.store(rows, cols, normalize(tables.norm(), embedded));
    }

    @VectorKernel
    static void addAndNormalize(Norm norm, Tensor update, Tensor hidden, Range rows) {
        Range cols = hidden.cols();
        Tile updated = hidden.load(rows, cols).add(update.load(rows, cols));
        hidden.store(rows, cols, normalize(norm, updated));
    }

    private static Tile normalize(Norm norm, Tile x) {
        Tile normal = TileFunctions.layerNorm(x, EPSILON);
        return normal.mul(norm.gain().loadAsRow(x.cols())).add(norm.bias().loadAsRow(x.cols()));
    }

    private static void linear(Tensor x, Linear layer, Activation activation, Tensor y) {
        Functional.addmm(layer.bias(), x, layer.weights(), activation, y);
    }

    /** With more ranks than heads, a rank may have none. */
    private static void attend(Tensor qkv, int heads, Tensor context) {
        if (heads > 0) {
            Tensor parts = Functional.splitHeads(qkv, 3 * heads);
            Tensor queries = parts.slice(0, range(heads));
            Tensor keys = parts.slice(0, range(heads, 2 * heads));
            Tensor values = parts.slice(0, range(2 * heads, 3 * heads));
            Functional.scaledDotProductAttention(queries, keys, values, false, Functional.splitHeads(context, heads));
        }
    }

    private static Range sentences(Batch batch) {
        return range(batch.starts().size(0) - 1);
    }

    private static Range rowsOf(Batch batch, Range sentence) {
        return range(batch.starts().getInt(sentence.start()), batch.starts().getInt(sentence.end()));
    }
}
