package io.tilewright.benchmarks.measure;

import io.tilewright.DType;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.timing.Sampler;
import io.tilewright.benchmarks.timing.Timed;
import io.tilewright.benchmarks.timing.Units;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The memory and the speed of the sample's encoder with each of its types of weights. */
final class EncoderWeights {
    private static final List<DType> TYPES = List.of(DType.F32, DType.BF16, DType.Q8_0);
    private static final List<Integer> LENGTHS = List.of(4, 16, 128);

    private static final int TURNS = 10;
    private static final double TURN_SECONDS = 0.05;

    private EncoderWeights() {}

    static void report(PrintWriter out) throws IOException {
        List<Encoder> encoders = new ArrayList<>();
        List<String> sizes = new ArrayList<>();
        for (DType type : TYPES) {
            long before = Scaling.liveBytes();
            encoders.add(new Encoder(Weights.load(type)));
            sizes.add(Units.decimal((Scaling.liveBytes() - before) / 1e6, 0) + " MB");
        }
        row(out, "weights", TYPES);
        row(out, "live heap", sizes);
        for (int tokens : LENGTHS) {
            row(out, tokens + " tokens", times(encoders, List.of(Inputs.sentence(1, tokens))));
        }
    }

    /** The encoders take turns, so that a slow spell of the machine falls on all of them. */
    private static List<String> times(List<Encoder> encoders, List<int[]> sentences) {
        List<Sampler> samplers = encoders.stream()
                .map(encoder -> new Sampler(Timed.of(() -> encoder.encode(sentences))))
                .toList();
        samplers.forEach(Sampler::warmUp);
        for (int turn = 0; turn < TURNS; turn++) {
            samplers.forEach(sampler -> sampler.takeTurn(TURN_SECONDS));
        }
        return samplers.stream().map(sampler -> Units.time(sampler.nanos())).toList();
    }

    private static void row(PrintWriter out, String name, List<?> cells) {
        out.printf("%-12s %10s %10s %10s%n", name, cells.get(0), cells.get(1), cells.get(2));
    }
}
