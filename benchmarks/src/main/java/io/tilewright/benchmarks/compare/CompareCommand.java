package io.tilewright.benchmarks.compare;

import io.tilewright.benchmarks.timing.FreshJvm;
import io.tilewright.benchmarks.timing.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a suite in a fresh JVM for each thread count, since the peers read their settings only as they load. */
@Command(name = "compare", description = "Races Tilewright against a peer. A ratio is the peer's time over ours.")
public final class CompareCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "SUITE",
            description = "matmul, rows, attention, minilm, numerics, weights, everyday, allreduce or mpi.")
    String suiteName = "";

    @Option(names = "--cases", paramLabel = "REGEX", description = "Only the cases whose names contain a match.")
    Pattern filter = Pattern.compile("");

    @Option(names = "--threads", paramLabel = "N", split = ",", description = "The thread counts (default: 1,2).")
    List<Integer> threadCounts = new ArrayList<>();

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long to time each case (default: ${DEFAULT-VALUE}).")
    double seconds = 2.5;

    @Option(names = "--blocks", description = "Race automatic blocks against the best of a sweep of fixed sizes.")
    boolean sweepsBlocks;

    @Option(names = "--save", paramLabel = "FILE", description = "Write the results here, for the chart command.")
    @Nullable
    Path saveTo;

    /** How a fresh JVM is told to measure, and not to start yet another. */
    @Option(names = "--in-this-jvm", hidden = true)
    boolean inThisJvm;

    @Spec
    @Nullable
    CommandSpec spec;

    private final List<Suite> suites;
    private final Class<?> main;

    public CompareCommand(List<Suite> suites, Class<?> main) {
        this.suites = suites;
        this.main = main;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Suite suite = suites.stream()
                .filter(candidate -> candidate.name().equals(suiteName))
                .findFirst()
                .map(found -> sweepsBlocks ? new BlockSweep(found) : found)
                .orElseThrow(() -> misuse("there is no suite '" + suiteName + "'; choose from "
                        + suites.stream().map(Suite::name).toList()));
        List<Suite.Case> cases = suite.cases().stream()
                .filter(each -> filter.matcher(each.name()).find())
                .toList();
        if (cases.isEmpty()) {
            throw misuse("no case matches '" + filter + "'; there are "
                    + suite.cases().stream().map(Suite.Case::name).toList());
        }
        if (!Double.isFinite(seconds) || seconds < 0 || threadCounts.stream().anyMatch(threads -> threads < 1)) {
            throw misuse("--seconds must be 0 or more, and --threads 1 or more");
        }

        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        List<Result> results = new ArrayList<>();
        for (int threads : threadCounts.isEmpty() ? suite.threadCounts() : threadCounts) {
            results.addAll(
                    inThisJvm
                            ? new Comparison(suite, threads, out).run(cases, seconds)
                            : runInFreshJvm(suite, threads, out));
        }
        if (!inThisJvm) {
            out.println("geomean " + Units.decimal(Result.geomean(results), 3));
        }
        if (saveTo != null) {
            Result.write(results, saveTo);
        }
        return ExitCode.OK;
    }

    private List<Result> runInFreshJvm(Suite suite, int threads, PrintWriter out)
            throws IOException, InterruptedException {
        Path file = Files.createTempFile("tilewright-compare", ".tsv");
        try {
            List<String> arguments = List.of(
                    "compare",
                    suite.name(),
                    "--in-this-jvm",
                    "--blocks=" + sweepsBlocks,
                    "--cases=(?:" + filter + ")",
                    "--threads=" + threads,
                    "--seconds=" + seconds,
                    "--save=" + file);
            ProcessBuilder command = FreshJvm.command(List.of("-Dtilewright.threads=" + threads), main, arguments);
            suite.configure(command.environment(), threads);
            FreshJvm.run(command, out::println);
            return Result.read(file);
        } finally {
            Files.delete(file);
        }
    }

    private ParameterException misuse(String message) {
        return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
    }
}
