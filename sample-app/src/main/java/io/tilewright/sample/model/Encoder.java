package io.tilewright.sample.model;

import static io.tilewright.Kernels.range;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.collective.Communicator;
import io.tilewright.sample.kernels.Bert.Batch;
import io.tilewright.sample.kernels.Bert.Embeddings;
import io.tilewright.sample.kernels.Bert.Layer;
import io.tilewright.sample.kernels.CompiledBert;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns token ids into sentence embeddings, on all cores. It reuses its buffers: call it from one thread at a time. */
public final class Encoder {
    /** The most tokens in a sentence, with the two markers around it, where no other limit is given. */
    public static final int MAX_TOKENS = 128;

    /** The highest limit on the tokens in a sentence: the model has an embedding for this many positions. */
    public static final int POSITIONS = 512;

    /** The floats in an embedding. */
    public static final int WIDTH = 384;

    // Enough rows to pay for a pass over the weights, and few enough that the buffers stay in cache. Any sentence fits.
    private static final int BATCH_TOKENS = POSITIONS;

    private final @Nullable Communicator peers;
    private final int maxTokens;
    private final Embeddings embeddings;
    private final List<Layer> layers;
    private final int[] tokens = new int[BATCH_TOKENS];
    private final Tensor hidden = Tensor.zeros(BATCH_TOKENS, WIDTH);
    private final Tensor update = Tensor.zeros(BATCH_TOKENS, WIDTH);
    private final Tensor qkv;
    private final Tensor context;
    private final Tensor expanded;

    /** Makes an encoder that holds the whole model. */
    public Encoder(Weights weights) {
        this(weights, MAX_TOKENS);
    }

    /** Makes an encoder that holds the whole model, for sentences of up to {@code maxTokens} tokens. */
    public Encoder(Weights weights, int maxTokens) {
        this(weights.embeddings(), weights.shard(0, 1), null, maxTokens);
    }

    /** Makes this rank's part of a tensor-parallel encoder. All ranks must then encode the same sentences. */
    public Encoder(Weights weights, Communicator comm) {
        this(weights, comm, MAX_TOKENS);
    }

    /** Makes this rank's part of a tensor-parallel encoder, for sentences of up to {@code maxTokens} tokens. */
    public Encoder(Weights weights, Communicator comm, int maxTokens) {
        this(weights.embeddings(), weights.shard(comm.rank(), comm.size()), comm.size() > 1 ? comm : null, maxTokens);
    }

    private Encoder(Embeddings embeddings, List<Layer> layers, @Nullable Communicator peers, int maxTokens) {
        Tokenizer.requireLimit(maxTokens);
        this.maxTokens = maxTokens;
        this.embeddings = embeddings;
        this.layers = layers;
        this.peers = peers;
        Layer first = layers.getFirst();
        qkv = Tensor.zeros(BATCH_TOKENS, first.qkv().weights().size(1));
        context = Tensor.zeros(BATCH_TOKENS, first.mix().weights().size(0));
        expanded = Tensor.zeros(BATCH_TOKENS, first.up().weights().size(1));
    }

    /** Returns an embedding of length 1 for each sentence, given as token ids: from one to the encoder's limit. */
    public float[][] encode(List<int[]> sentences) {
        for (int[] sentence : sentences) {
            if (sentence.length == 0 || sentence.length > maxTokens) {
                throw new IllegalArgumentException(
                        "a sentence needs 1 to " + maxTokens + " tokens, but one has " + sentence.length);
            }
        }
        float[][] results = new float[sentences.size()][];
        int[] starts = new int[Math.min(sentences.size(), BATCH_TOKENS) + 1];
        for (int done = 0; done < results.length; ) {
            int count = takeBatch(sentences.subList(done, results.length), starts);
            Tensor pooled = encodeBatch(Arrays.copyOf(starts, count + 1));
            for (int i = 0; i < count; i++) {
                results[done++] = pooled.select(0, i).toArray();
            }
        }
        return results;
    }

    /** Lays as many sentences as fit end to end in {@code tokens}, and returns how many. */
    private int takeBatch(List<int[]> sentences, int[] starts) {
        int count = 0;
        for (int[] sentence : sentences) {
            int start = starts[count];
            if (start + sentence.length > BATCH_TOKENS) {
                break;
            }
            System.arraycopy(sentence, 0, tokens, start, sentence.length);
            starts[++count] = start + sentence.length;
        }
        return count;
    }

    private Tensor encodeBatch(int[] starts) {
        int sentences = starts.length - 1;
        Range rows = range(starts[sentences]);
        Batch batch = new Batch(
                Tensor.wrap(starts),
                hidden.slice(0, rows),
                qkv.slice(0, rows),
                context.slice(0, rows),
                expanded.slice(0, rows),
                update.slice(0, rows));
        CompiledBert.embed(embeddings, Tensor.wrap(tokens), batch);
        for (Layer layer : layers) {
            if (peers == null) {
                CompiledBert.layer(layer, batch);
            } else {
                CompiledBert.shardedLayer(peers, layer, batch);
            }
        }
        Tensor pooled = Tensor.zeros(sentences, WIDTH);
        CompiledBert.pool(batch, pooled);
        return pooled;
    }
}
