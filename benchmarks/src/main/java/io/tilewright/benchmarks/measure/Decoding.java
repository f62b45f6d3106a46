package io.tilewright.benchmarks.measure;

import io.tilewright.DType;
import io.tilewright.Tilewright;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.measure.LlamaFile.Shape;
import io.tilewright.benchmarks.timing.BenchmarkException;
import io.tilewright.benchmarks.timing.Sampler;
import io.tilewright.benchmarks.timing.Timed;
import io.tilewright.benchmarks.timing.Units;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** The tokens a second of a Llama-shaped decoder, on one rank and on two, with all the cores either way. */
final class Decoding {
    static final List<DType> TYPES = List.of(DType.F32, DType.F16, DType.BF16, DType.Q8_0, DType.Q4_0);

    private static final Shape SHAPE = new Shape(30, 9, 3, 1536, 49_152);
    private static final String ROW = "%-5s %6s %6s %15s %19s %13s %21s%n";
    private static final int PROMPT = 128;
    private static final int GENERATED = 8;
    private static final double SECONDS = 1;
    private static final double TOLERANCE = 1e-3;

    private final World world;
    private final List<Decoder> decoders;

    private Decoding(World world, LlamaFile file, int ranks) {
        this.world = world;
        decoders = IntStream.range(0, ranks)
                .mapToObj(rank -> new Decoder(file, rank, ranks, true))
                .toList();
    }

    static void report(PrintWriter out, List<DType> types) throws IOException {
        out.printf(
                ROW,
                "type",
                "MB",
                "ranks",
                "prompt tokens/s",
                "generated tokens/s",
                "weights GB/s",
                "off the plain run by");
        for (DType type : types) {
            try (LlamaFile file = new LlamaFile(SHAPE, type)) {
                float[] expected = plainLogits(file);
                for (int ranks = 1; ranks <= 2; ranks++) {
                    double difference = difference(expected, logitsOfAFewTokens(file, ranks, true));
                    if (!(difference <= TOLERANCE)) {
                        throw new BenchmarkException("with " + type + " on " + ranks
                                + " ranks, the logits are off the plain run's by " + difference);
                    }
                    try (World world = World.threads(ranks)) {
                        Decoding decoding = new Decoding(world, file, ranks);
                        double prompt = decoding.nanos(Decoding::readPrompt) / PROMPT;
                        double token = decoding.nanos(Decoding::generate) / GENERATED;
                        out.printf(
                                ROW,
                                type,
                                file.bytes() / 1_000_000,
                                ranks,
                                Units.decimal(1e9 / prompt, 0),
                                Units.decimal(1e9 / token, 1),
                                Units.decimal(file.bytes() / token, 1),
                                Units.decimal(difference, 7));
                    }
                }
            }
        }
    }

    /** Two ranks halve the wait, since the plain run of a rank has one thread. It is slow on purpose, and need not say so. */
    private static float[] plainLogits(LlamaFile file) {
        Logger log = Logger.getLogger("io.tilewright");
        Level before = log.getLevel();
        log.setLevel(Level.OFF);
        try {
            return logitsOfAFewTokens(file, 2, false);
        } finally {
            log.setLevel(before);
        }
    }

    /** A prompt of two tokens, and then a third that attends to them through the cache. */
    static float[] logitsOfAFewTokens(LlamaFile file, int ranks, boolean compiled) {
        try (World world = World.threads(ranks)) {
            return world.call(comm -> {
                        Decoder decoder = new Decoder(file, comm.rank(), ranks, compiled);
                        decoder.step(comm, 0, 5, 77);
                        decoder.step(comm, 2, 31);
                        return decoder.logits();
                    })
                    .getFirst();
        }
    }

    private static double difference(float[] expected, float[] actual) {
        return IntStream.range(0, expected.length)
                .mapToDouble(i -> Math.abs(expected[i] - actual[i]))
                .max()
                .orElseThrow();
    }

    private static void readPrompt(Decoder decoder, Communicator comm) {
        decoder.step(comm, 0, Inputs.sentence(1, PROMPT));
    }

    private static void generate(Decoder decoder, Communicator comm) {
        for (int position = PROMPT, token = 0; position < PROMPT + GENERATED; position++) {
            token = decoder.step(comm, position, token);
        }
    }

    private double nanos(BiConsumer<Decoder, Communicator> work) {
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / decoders.size());
        Timed onEveryRank = calls -> world.call(comm -> {
                    Runnable once = () -> work.accept(decoders.get(comm.rank()), comm);
                    comm.barrier();
                    return Timed.of(() -> Tilewright.withThreads(threads, once)).time(calls);
                })
                .getFirst();
        onEveryRank.time(1);
        Tilewright.awaitWarm(Duration.ofMinutes(1));
        return Sampler.measure(onEveryRank, SECONDS);
    }
}
