package io.tilewright.sample;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.World;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Weights;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The encoder over a world of ranks. Rank 0 does a command's reading and writing, since a launcher gives standard input
 * to it alone, and broadcasts each batch of tokens to the others.
 */
final class EncoderRanks {
    // The other ranks wait while rank 0 waits for a person or a pipe, which may rightly take very long.
    private static final Duration PATIENCE = Duration.ofDays(30);

    private static final Map<DType, Weights> LOADED = new EnumMap<>(DType.class);

    /** What rank 0 does. */
    interface Job {
        void run(EncoderRanks encoder) throws IOException;
    }

    private final Communicator comm;
    private final EmbedOptions options;
    private @Nullable Encoder shard;

    private EncoderRanks(Communicator comm, EmbedOptions options) {
        this.comm = comm;
        this.options = options;
    }

    /** Runs the job on rank 0, while the other ranks serve it. */
    static void run(int ranks, EmbedOptions options, Job job) throws IOException {
        List<Optional<IOException>> failures;
        try (World world = World.auto(ranks)) {
            failures = world.timeout(PATIENCE).call(comm -> new EncoderRanks(comm, options).leadOrFollow(job));
        }
        if (failures.getFirst().isPresent()) {
            throw failures.getFirst().get();
        }
    }

    /** Returns an embedding for each sentence of token ids. */
    float[][] encode(List<int[]> sentences) {
        if (sentences.isEmpty()) {
            return new float[0][];
        }
        broadcast(sentences);
        return shard().encode(sentences);
    }

    /** Returns bad input rather than throwing it, which under MPI would abort the job and bury the message. */
    private Optional<IOException> leadOrFollow(Job job) {
        if (comm.rank() > 0) {
            for (List<int[]> batch = broadcast(List.of()); !batch.isEmpty(); batch = broadcast(List.of())) {
                shard().encode(batch);
            }
            return Optional.empty();
        }
        Optional<IOException> failure = Optional.empty();
        try {
            job.run(this);
        } catch (IOException e) {
            failure = Optional.of(e);
        }
        // An empty batch dismisses the other ranks.
        broadcast(List.of());
        return failure;
    }

    /** Returns rank 0's sentences on every rank. Each travels as a row: its length, then its ids. */
    private List<int[]> broadcast(List<int[]> own) {
        int[] count = {own.size()};
        comm.broadcast(Tensor.wrap(count), 0);
        int stride = 1 + options.maxTokens;
        int[] rows = new int[count[0] * stride];
        for (int i = 0; i < own.size(); i++) {
            rows[i * stride] = own.get(i).length;
            System.arraycopy(own.get(i), 0, rows, i * stride + 1, own.get(i).length);
        }
        comm.broadcast(Tensor.wrap(rows), 0);
        List<int[]> sentences = new ArrayList<>();
        for (int row = 0; row < rows.length; row += stride) {
            sentences.add(Arrays.copyOfRange(rows, row + 1, row + 1 + rows[row]));
        }
        return sentences;
    }

    /** Waits for the first batch to load the model, so that a missing file is reported at once. */
    private Encoder shard() {
        if (shard == null) {
            shard = new Encoder(sharedWeights(options.weights), comm, options.maxTokens);
        }
        return shard;
    }

    private static synchronized Weights sharedWeights(DType type) {
        return LOADED.computeIfAbsent(type, _ -> {
            try {
                return Weights.load(type);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        });
    }
}
