package io.tilewright.benchmarks.ranks;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.timing.BenchmarkException;
import io.tilewright.benchmarks.timing.Units;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Sweeps the collectives over sizes, with the flags and columns of nccl-tests. */
@Command(
        name = "collectives",
        description =
                "Sweeps collectives over sizes, on threads or under mpirun, with the flags and columns of nccl-tests.")
public final class CollectivesCommand implements Callable<Integer> {
    private static final String ROW = "%1s%11s %12s %9s %6s %5s %10s %7s %7s %7s%n";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,10})([KMG]?)", Pattern.CASE_INSENSITIVE);
    private static final List<Type> TYPES = List.of(
            new Type("float", DType.F32, 4),
            new Type("half", DType.F16, 2),
            new Type("bfloat16", DType.BF16, 2),
            new Type("int8", DType.I8, 1),
            new Type("int32", DType.I32, 4),
            new Type("double", DType.F64, 8),
            new Type("int64", DType.I64, 8));

    private record Type(String name, DType dtype, int bytes) {}

    /** One table: a collective on one type, with one operator. */
    private record Sweep(Collective collective, Type type, ReduceOp op) {}

    @Parameters(
            paramLabel = "COLLECTIVE",
            description =
                    "all_reduce, broadcast, reduce, all_gather, reduce_scatter, gather, scatter, alltoall, sendrecv or all (the default).")
    List<String> collectives = new ArrayList<>();

    @Option(names = "--ranks", description = "Threads, or the size of the MPI job (default: ${DEFAULT-VALUE}).")
    int ranks = 2;

    @Option(
            names = {"-g", "--ngpus"},
            description = "Ranks on each thread, for nccl-tests' command lines. Only 1 is possible.")
    int ranksOnEachThread = 1;

    @Option(
            names = {"-b", "--minbytes"},
            description = "The first size, like 8, 4K or 1M (default: ${DEFAULT-VALUE}).")
    String minBytes = "8";

    @Option(
            names = {"-e", "--maxbytes"},
            description = "The largest size (default: ${DEFAULT-VALUE}).")
    String maxBytes = "32M";

    @Option(
            names = {"-f", "--stepfactor"},
            description = "The factor between sizes (default: ${DEFAULT-VALUE}).")
    int factor = 2;

    @Option(
            names = {"-n", "--iters"},
            description = "Timed calls at each size (default: ${DEFAULT-VALUE}).")
    int iterations = 20;

    @Option(
            names = {"-w", "--warmup_iters"},
            description = "Untimed calls before them (default: ${DEFAULT-VALUE}).")
    int warmUps = 5;

    @Option(
            names = {"-o", "--op"},
            description = "sum, prod, min, max, avg or all (default: ${DEFAULT-VALUE}).")
    String op = "sum";

    @Option(
            names = {"-d", "--datatype"},
            description = "float, half, bfloat16, int8, int32, double, int64 or all (default: ${DEFAULT-VALUE}).")
    String type = "float";

    @Option(
            names = "--jit-calls",
            description = "Small calls before each table, for the JIT compiler (default: ${DEFAULT-VALUE}).")
    int jitCalls = 20_000;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() {
        if (ranksOnEachThread != 1) {
            throw misuse("-g must be 1, since each thread or MPI process is one rank; set their number with --ranks");
        }
        long first = bytes(minBytes);
        long last = bytes(maxBytes);
        if (first < 1 || last < first || factor < 2 || iterations < 1 || warmUps < 0) {
            throw misuse("-b must be from 1 to -e, -f at least 2, -n at least 1 and -w at least 0");
        }
        List<Long> sizes = Stream.iterate(first, size -> size <= last, size -> size * factor)
                .toList();
        List<Sweep> sweeps = sweeps();
        try (World world = World.auto(ranks)) {
            return world.call(comm -> run(comm, sweeps, sizes)).getFirst() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (KernelException e) {
            throw new BenchmarkException(Objects.toString(e.getMessage()), e);
        }
    }

    private List<Sweep> sweeps() {
        List<ReduceOp> ops = choose(op, List.of(ReduceOp.values()), CollectivesCommand::lowerCase);
        List<Sweep> sweeps = new ArrayList<>();
        for (String name : collectives.isEmpty() ? List.of("all") : collectives) {
            for (Collective collective : choose(name, List.of(Collective.values()), CollectivesCommand::lowerCase)) {
                for (Type each : choose(type, TYPES, Type::name)) {
                    (collective.reduces() ? ops : List.of(ReduceOp.SUM))
                            .stream()
                                    .filter(how ->
                                            how != ReduceOp.AVG || !each.name().startsWith("int"))
                                    .forEach(how -> sweeps.add(new Sweep(collective, each, how)));
                }
            }
        }
        if (sweeps.isEmpty()) {
            throw misuse("avg is not for integers");
        }
        return sweeps;
    }

    /** Returns the number of wrong elements on all ranks. */
    private long run(Communicator comm, List<Sweep> sweeps, List<Long> sizes) {
        long wrong = 0;
        for (Sweep sweep : sweeps) {
            print(comm, "#%n# %s on %d ranks%n", lowerCase(sweep.collective()), comm.size());
            print(comm, ROW, "#", "size", "count", "type", "redop", "root", "time", "algbw", "busbw", "#wrong");
            print(comm, ROW, "#", "(B)", "(elements)", "", "", "", "(us)", "(GB/s)", "(GB/s)", "");
            repeat(trial(comm, sweep, comm.size()), jitCalls);
            for (long size : sizes) {
                wrong += row(comm, sweep, size);
            }
        }
        print(comm, "#%n# Out of bounds values : %d %s%n", wrong, wrong == 0 ? "OK" : "FAILED");
        return wrong;
    }

    /** As in nccl-tests, the size is that of the whole, the count that of a rank's part, and the time the ranks' mean. */
    private long row(Communicator comm, Sweep sweep, long size) {
        Collective collective = sweep.collective();
        int parts = collective.isSharded() ? comm.size() : 1;
        int count = (int) (size / sweep.type().bytes() / parts);
        Trial trial = trial(comm, sweep, count * parts);
        long[] totals = {trial.countWrong(), 0};
        repeat(trial, warmUps);
        comm.barrier();
        long start = System.nanoTime();
        repeat(trial, iterations);
        totals[1] = System.nanoTime() - start;
        comm.allReduce(Tensor.wrap(totals));
        double nanos = (double) totals[1] / comm.size() / iterations;
        long bytes = (long) count * parts * sweep.type().bytes();
        print(
                comm,
                ROW,
                "",
                bytes,
                count,
                sweep.type().name(),
                collective.reduces() ? lowerCase(sweep.op()) : "none",
                collective.hasRoot() ? Trial.ROOT : -1,
                Units.decimal(nanos / 1e3, 2),
                Units.decimal(bytes / nanos, 2),
                Units.decimal(bytes / nanos * collective.busFactor(comm.size()), 2),
                totals[0]);
        return totals[0];
    }

    private static Trial trial(Communicator comm, Sweep sweep, int count) {
        return new Trial(comm, sweep.collective(), sweep.type().dtype(), sweep.op(), count);
    }

    private static void repeat(Trial trial, int calls) {
        for (int call = 0; call < calls; call++) {
            trial.call();
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void print(Communicator comm, String format, Object... values) {
        if (comm.rank() == 0) {
            Objects.requireNonNull(spec)
                    .commandLine()
                    .getOut()
                    .format(Locale.ROOT, format, values)
                    .flush();
        }
    }

    private <T> List<T> choose(String name, List<T> all, Function<T, String> nameOf) {
        List<T> chosen = all.stream()
                .filter(each -> name.equals("all") || name.equals(nameOf.apply(each)))
                .toList();
        if (chosen.isEmpty()) {
            throw misuse("'" + name + "' is not 'all' or one of "
                    + all.stream().map(nameOf).toList());
        }
        return chosen;
    }

    private long bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (size.matches()) {
            int unit = List.of("", "K", "M", "G").indexOf(size.group(2).toUpperCase(Locale.ROOT));
            double bytes = Math.scalb(Double.parseDouble(size.group(1)), 10 * unit);
            if (bytes <= 1 << 30) {
                return (long) bytes;
            }
        }
        throw misuse("'" + text + "' is not a size of at most 1G, like 8, 4K or 1M");
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private ParameterException misuse(String message) {
        return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
    }
}
