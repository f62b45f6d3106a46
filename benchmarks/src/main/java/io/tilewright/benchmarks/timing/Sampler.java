package io.tilewright.benchmarks.timing;

import io.tilewright.Tilewright;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Collects timings of one piece of work, in turns. A shared machine only ever adds time, so a low percentile counts. */
public final class Sampler {
    /** Short enough to fit between two disturbances, and long enough to dwarf the clock. */
    private static final double SAMPLE_NANOS = 200_000;

    private static final double WARM_UP_TURN_SECONDS = 0.1;
    private static final int IDLE_TURNS = 3;
    private static final double MOST_WARM_UP_SECONDS = 5;
    /** Compiling for no longer than this in a turn counts as being done. */
    private static final long IDLE_COMPILER_MILLIS = 2;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Timed work;
    private final List<Double> samples = new ArrayList<>();
    private int calls = 1;

    public Sampler(Timed work) {
        this.work = work;
    }

    /** The nanoseconds of one warm call. */
    public static double measure(Timed work, double seconds) {
        Sampler sampler = new Sampler(work);
        sampler.warmUp();
        sampler.takeTurn(seconds);
        return sampler.nanos();
    }

    /** Runs until Tilewright's loops are at full speed and the JIT compiler has been idle for some turns, and drops the samples. */
    public void warmUp() {
        takeTurn(WARM_UP_TURN_SECONDS);
        // A loop that stays slow is logged by the runtime, and is timed as it is.
        Tilewright.awaitWarm(PATIENCE);
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long deadline = System.nanoTime() + (long) (MOST_WARM_UP_SECONDS * 1e9);
        for (int idleTurns = 0; idleTurns < IDLE_TURNS && System.nanoTime() - deadline < 0; ) {
            long before = compiler.getTotalCompilationTime();
            takeTurn(WARM_UP_TURN_SECONDS);
            idleTurns = compiler.getTotalCompilationTime() - before <= IDLE_COMPILER_MILLIS ? idleTurns + 1 : 0;
        }
        samples.clear();
    }

    /** Takes at least one sample, then waits until the work's threads have stopped spinning. */
    public void takeTurn(double seconds) {
        long deadline = System.nanoTime() + (long) (seconds * 1e9);
        do {
            double nanos = (double) work.time(calls) / calls;
            samples.add(nanos);
            calls = Math.clamp((long) Math.ceil(SAMPLE_NANOS / Math.max(nanos, 1)), 1, 2 * calls);
        } while (System.nanoTime() - deadline < 0);
        Quiet.await();
    }

    /** The 10th percentile of the nanoseconds of a call. */
    public double nanos() {
        return samples.stream().sorted().skip(samples.size() / 10).findFirst().orElseThrow();
    }
}
