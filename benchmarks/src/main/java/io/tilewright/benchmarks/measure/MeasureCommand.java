package io.tilewright.benchmarks.measure;

import io.tilewright.DType;
import io.tilewright.Tilewright;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Chooses one of the measurements. */
@Command(name = "measure", description = "Measures what has no peer.")
public final class MeasureCommand implements Callable<Integer> {
    enum Topic {
        LIMITS,
        LAUNCH,
        COLD,
        SCALING,
        JAVAC,
        DECODER,
        ENCODER
    }

    @Parameters(
            paramLabel = "TOPIC",
            description = {
                "limits: the machine's FMA peak and bandwidths",
                "launch: a warm launch of a tiny kernel",
                "cold: the first matmul and the first sentence in a new JVM",
                "scaling: time and memory at ten times the size",
                "javac: what 50 and 500 kernels add to a compilation",
                "decoder: the tokens a second of a Llama-shaped decoder, for each type of weights",
                "encoder: the memory and speed of the sample's encoder, for each type of weights"
            })
    Topic topic = Topic.LIMITS;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "For cold and javac: how many JVMs to take the median of (default: ${DEFAULT-VALUE}).")
    int runs = 5;

    @Option(
            names = "--types",
            paramLabel = "TYPE",
            split = ",",
            description = "For decoder: the types of weights (default: ${DEFAULT-VALUE}).")
    List<DType> types = Decoding.TYPES;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var commandLine = Objects.requireNonNull(spec).commandLine();
        if (runs < 1) {
            throw new ParameterException(commandLine, "--runs must be 1 or more");
        }
        if (!Decoding.TYPES.containsAll(types)) {
            throw new ParameterException(commandLine, "--types must be among " + Decoding.TYPES);
        }
        PrintWriter out = commandLine.getOut();
        out.println("Tilewright, " + Tilewright.codePath());
        switch (topic) {
            case LIMITS -> MachineLimits.report(out);
            case LAUNCH -> Launches.report(out);
            case COLD -> ColdStarts.report(out, runs);
            case SCALING -> Scaling.report(out);
            case JAVAC -> JavacTime.report(out, runs);
            case DECODER -> Decoding.report(out, types);
            case ENCODER -> EncoderWeights.report(out);
        }
        return ExitCode.OK;
    }
}
