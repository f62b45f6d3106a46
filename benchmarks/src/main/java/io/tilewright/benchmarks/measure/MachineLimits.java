package io.tilewright.benchmarks.measure;

import io.tilewright.benchmarks.timing.Limits;
import io.tilewright.benchmarks.timing.Units;
import java.io.PrintWriter;
import java.util.stream.IntStream;

/** The limits that comparisons give their shares of. */
final class MachineLimits {
    private static final int[] COPY_KIB = {16, 256, 4096, 131_072};

    private MachineLimits() {}

    static void report(PrintWriter out) {
        for (int threads : IntStream.of(1, Runtime.getRuntime().availableProcessors())
                .distinct()
                .toArray()) {
            out.println("threads: " + threads);
            out.printf("  %-36s %7s GFLOP/s%n", "FMA peak", Units.decimal(Limits.fmaPeak(threads), 1));
            out.printf("  %-36s %7s GB/s%n", "read from memory", Units.decimal(Limits.readBandwidth(threads), 1));
            for (int kib : COPY_KIB) {
                out.printf(
                        "  %-36s %7s GB/s%n",
                        "copy, " + kib + " KiB read and written",
                        Units.decimal(Limits.copyBandwidth(1024L * kib, threads), 1));
            }
        }
    }
}
