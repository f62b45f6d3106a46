package io.tilewright.benchmarks.measure;

import static io.tilewright.Kernels.range;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.measure.Llama.Cache;
import io.tilewright.benchmarks.measure.Llama.Layer;
import io.tilewright.collective.Communicator;
import io.tilewright.library.Functional;
import java.util.List;

/** One rank's part in continuing a text. */
final class Decoder {
    private static final int POSITIONS = 256;
    private static final double ROTARY_BASE = 10_000;

    private final LlamaFile file;
    private final boolean compiled;
    private final List<Layer> layers;
    private final List<Cache> caches;
    private final Tensor angles = Functional.rotaryTable(POSITIONS, Llama.HEAD_WIDTH, ROTARY_BASE);
    private final Tensor next = Tensor.zeros(DType.I32, 1);
    private final Tensor states;
    private final Tensor logits;

    /** Unless it is {@code compiled}, it runs the kernels as plain Java. */
    Decoder(LlamaFile file, int rank, int ranks, boolean compiled) {
        this.file = file;
        this.compiled = compiled;
        layers = file.shard(rank, ranks);
        caches = layers.stream()
                .map(layer -> layer.attention().key().size(0))
                .map(width -> new Cache(Tensor.zeros(POSITIONS, width), Tensor.zeros(POSITIONS, width)))
                .toList();
        states = Tensor.zeros(POSITIONS, file.shape.width());
        logits = Tensor.zeros(file.shape.words());
    }

    /** Reads the tokens that follow the first {@code past} of the text, and returns the likeliest next one. */
    int step(Communicator comm, int past, int... tokens) {
        Tensor hidden = states.slice(0, range(tokens.length));
        if (compiled) {
            CompiledLlama.embed(file.words, Tensor.wrap(tokens), hidden);
            for (int i = 0; i < layers.size(); i++) {
                CompiledLlama.layer(comm, layers.get(i), caches.get(i), angles, past, hidden);
            }
            CompiledLlama.predict(comm, file.gain, file.words, hidden, logits, next);
        } else {
            Llama.embed(file.words, Tensor.wrap(tokens), hidden);
            for (int i = 0; i < layers.size(); i++) {
                Llama.layer(comm, layers.get(i), caches.get(i), angles, past, hidden);
            }
            Llama.predict(comm, file.gain, file.words, hidden, logits, next);
        }
        return next.getInt(0);
    }

    /** The last step's score for each word. */
    float[] logits() {
        return logits.toArray();
    }
}
