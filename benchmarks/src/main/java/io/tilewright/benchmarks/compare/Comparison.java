package io.tilewright.benchmarks.compare;

import io.tilewright.Tilewright;
import io.tilewright.benchmarks.timing.BenchmarkException;
import io.tilewright.benchmarks.timing.Limits;
import io.tilewright.benchmarks.timing.Units;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Races a suite's cases at one thread count, in this JVM, and prints a row as each ends. */
final class Comparison {
    private static final String ROW = "%-26s %7s %10s %10s %6s  %-30s %s%n";

    private final Suite suite;
    private final int threads;
    private final PrintWriter out;
    private final Map<Long, Double> copyBandwidths = new HashMap<>();
    private double fmaPeak;

    Comparison(Suite suite, int threads, PrintWriter out) {
        this.suite = suite;
        this.threads = threads;
        this.out = out;
    }

    List<Result> run(List<Suite.Case> cases, double seconds) {
        out.println("Tilewright, " + Tilewright.codePath() + ", against " + suite.peer());
        out.printf(ROW, "case", "threads", "ours", "peer", "ratio", "our rate, share of the limit", "peer's way");
        List<Result> results = new ArrayList<>();
        for (Suite.Case next : cases) {
            try (Match match = next.prepare().apply(threads)) {
                if (match.peers().isEmpty()) {
                    out.println(next.name() + " has no automatic axis");
                    continue;
                }
                Race.Times times = Race.run(next.name(), match, seconds);
                Result result = new Result(suite.name(), next.name(), threads, times.ours(), times.peer());
                out.printf(
                        ROW,
                        next.name(),
                        threads,
                        Units.time(times.ours()),
                        Units.time(times.peer()),
                        Units.decimal(result.ratio(), 2),
                        rate(match.work(), times),
                        times.peerWay());
                results.add(result);
            }
        }
        if (results.isEmpty()) {
            throw new BenchmarkException("none of these cases has an automatic axis, so there are no blocks to sweep");
        }
        out.println();
        return results;
    }

    private String rate(Work work, Race.Times times) {
        double nanos = times.ours();
        return switch (work) {
            case Work.Flops(double count) -> share(count / nanos, "GFLOP/s", fmaPeak(), "peak");
            case Work.DoubleFlops(double count) -> share(count / nanos, "GFLOP/s", fmaPeak() / 2, "peak");
            case Work.Bytes(long count) ->
                share(
                        count / nanos,
                        "GB/s",
                        copyBandwidths.computeIfAbsent(count, bytes -> Limits.copyBandwidth(bytes, threads)),
                        "copy");
            case Work.Reads(long ours, long peers) -> {
                // The memory is shared with other machines' work, so its limit is taken anew beside each case.
                double limit = Limits.readBandwidth(threads);
                yield share(ours / nanos, "GB/s", limit, "memory") + "; the peer "
                        + Units.decimal(100 * peers / times.peer() / limit, 0) + "%";
            }
        };
    }

    private double fmaPeak() {
        if (fmaPeak == 0) {
            fmaPeak = Limits.fmaPeak(threads);
        }
        return fmaPeak;
    }

    private static String share(double rate, String unit, double limit, String limitName) {
        return "%6s %s, %2s%% of %s"
                .formatted(Units.decimal(rate, 1), unit, Units.decimal(100 * rate / limit, 0), limitName);
    }
}
