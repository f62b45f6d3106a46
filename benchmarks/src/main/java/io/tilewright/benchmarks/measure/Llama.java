package io.tilewright.benchmarks.measure;

import static io.tilewright.Kernels.colIndices;
import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.rowIndices;
import static io.tilewright.Kernels.where;
import static io.tilewright.library.TileFunctions.rmsNorm;
import static io.tilewright.library.TileFunctions.silu;
import static io.tilewright.library.TileFunctions.softmax;

import io.tilewright.Mask;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.collective.Communicator;

/**
 * The kernels of a Llama decoder. A matrix of weights is outputs by inputs, as in a GGUF file, and may have any type.
 * They call none of the library's kernels, which would stay compiled in the plain run that checks them.
 */
final class Llama {
    static final int HEAD_WIDTH = 64;

    private static final double EPSILON = 1e-5;

    /** One rank's heads. */
    record Attention(Tensor gain, Tensor query, Tensor key, Tensor value, Tensor mix) {}

    /** One rank's columns of the MLP. */
    record Mlp(Tensor gain, Tensor gate, Tensor up, Tensor down) {}

    record Layer(Attention attention, Mlp mlp) {}

    /** The keys and values of one rank's heads, with a row for each position. */
    record Cache(Tensor keys, Tensor values) {}

    private Llama() {}

    @VectorKernel
    static void embed(Tensor words, Tensor tokens, Tensor hidden) {
        hidden.store(
                hidden.rows(), words.cols(), words.gatherRows(tokens.loadIntsAsColumn(hidden.rows()), words.cols()));
    }

    /** The hidden state has a row for each token from position {@code past} on. Each rank computes a term of each update. */
    @HostKernel
    static void layer(Communicator comm, Layer layer, Cache cache, Tensor angles, int past, Tensor hidden) {
        Tensor update = Tensor.zeros(hidden.shape());
        attention(layer.attention(), cache, angles, past, hidden, update);
        comm.allReduce(update);
        add(update, hidden);
        mlp(layer.mlp(), hidden, update);
        comm.allReduce(update);
        add(update, hidden);
    }

    /** Scores every word as the successor of the last token, and gives the best one. The ranks share out the words. */
    @HostKernel
    static void predict(Communicator comm, Tensor gain, Tensor words, Tensor hidden, Tensor logits, Tensor next) {
        Range mine = words.rows().part(comm.rank(), comm.size());
        Tensor last = hidden.slice(0, range(1).shift(hidden.size(0) - 1));
        linear(
                normalized(last, gain),
                words.slice(0, mine),
                logits.slice(0, mine).reshape(1, mine.size()));
        comm.allGather(logits.slice(0, mine), logits);
        best(logits, next);
    }

    @HostKernel
    static void attention(Attention weights, Cache cache, Tensor angles, int past, Tensor hidden, Tensor update) {
        Range fresh = hidden.rows().shift(past);
        Tensor x = normalized(hidden, weights.gain());
        Tensor queries = Tensor.zeros(fresh.size(), weights.query().size(0));
        Tensor context = Tensor.zeros(queries.shape());
        linear(x, weights.query(), queries);
        linear(x, weights.key(), cache.keys().slice(0, fresh));
        linear(x, weights.value(), cache.values().slice(0, fresh));
        rotate(queries, angles.slice(0, fresh));
        rotate(cache.keys().slice(0, fresh), angles.slice(0, fresh));
        grid(
                queries.cols().split(HEAD_WIDTH),
                queries.rows(),
                (head, rows) -> attend(queries, cache, past, context, head, rows));
        linear(context, weights.mix(), update);
    }

    @HostKernel
    static void mlp(Mlp weights, Tensor hidden, Tensor update) {
        Tensor x = normalized(hidden, weights.gain());
        Tensor gated = Tensor.zeros(x.size(0), weights.up().size(0));
        grid(gated.rows(), gated.cols(), (rows, outputs) -> gate(x, weights, gated, rows, outputs));
        linear(gated, weights.down(), update);
    }

    @HostKernel
    static void linear(Tensor x, Tensor weights, Tensor y) {
        grid(y.rows(), y.cols(), (rows, outputs) -> project(x, weights, y, rows, outputs));
    }

    @CubeKernel
    static void project(Tensor x, Tensor weights, Tensor y, Range rows, Range outputs) {
        y.store(rows, outputs, product(x, weights, rows, outputs));
    }

    @CubeKernel
    static void gate(Tensor x, Mlp weights, Tensor y, Range rows, Range outputs) {
        y.store(
                rows,
                outputs,
                silu(product(x, weights.gate(), rows, outputs)).mul(product(x, weights.up(), rows, outputs)));
    }

    /** Several heads of the queries share one head of the cache. */
    @CubeKernel
    static void attend(Tensor queries, Cache cache, int past, Tensor context, Range head, Range rows) {
        int sharers = queries.size(1) / cache.keys().size(1);
        Range shared = range(HEAD_WIDTH).shift(head.start() / HEAD_WIDTH / sharers * HEAD_WIDTH);
        Range seen = range(past + rows.end());
        Tile scores =
                queries.load(rows, head).matmul(cache.keys().load(seen, shared).transpose());
        Mask causal = colIndices(seen).le(rowIndices(rows.shift(past)));
        Tile weights = softmax(where(causal, scores.div(Math.sqrt(HEAD_WIDTH)), Double.NEGATIVE_INFINITY));
        context.store(rows, head, weights.matmul(cache.values().load(seen, shared)));
    }

    /** A row of the angles has the cosines of a position, and then its sines. */
    @VectorKernel
    static void rotate(Tensor x, Tensor angles) {
        Range rows = x.rows();
        Tile cos = angles.load(rows, angles.cols().part(0, 2));
        Tile sin = angles.load(rows, angles.cols().part(1, 2));
        for (Range head : x.cols().split(HEAD_WIDTH)) {
            Tile first = x.load(rows, head.part(0, 2));
            Tile second = x.load(rows, head.part(1, 2));
            x.store(rows, head.part(0, 2), first.mul(cos).sub(second.mul(sin)));
            x.store(rows, head.part(1, 2), first.mul(sin).add(second.mul(cos)));
        }
    }

    @VectorKernel
    static void normalize(Tensor x, Tensor gain, Tensor y) {
        y.store(x.rows(), x.cols(), rmsNorm(x.load(x.rows(), x.cols()), EPSILON).mul(gain.loadAsRow(x.cols())));
    }

    @VectorKernel
    static void add(Tensor update, Tensor hidden) {
        hidden.storeAdd(hidden.rows(), hidden.cols(), update.load(hidden.rows(), hidden.cols()));
    }

    @VectorKernel
    static void best(Tensor logits, Tensor next) {
        next.store(range(1), logits.loadAsRow(logits.axis(0)).rowArgMax(logits.axis(0)));
    }

    private static Tensor normalized(Tensor x, Tensor gain) {
        Tensor y = Tensor.zeros(x.shape());
        normalize(x, gain, y);
        return y;
    }

    private static Tile product(Tensor x, Tensor weights, Range rows, Range outputs) {
        return x.load(rows, x.cols())
                .matmul(weights.load(outputs, weights.cols()).transpose());
    }
}
