package io.tilewright.benchmarks.timing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What this machine can do at best. */
public final class Limits {
    /** So many bytes do not stay in a core's caches. */
    public static final int BEYOND_CACHES = 128 << 20;

    private static final double SECONDS = 0.3;
    private static final int LONGS_IN_A_LINE = 8;

    private Limits() {}

    /** Floating-point operations a nanosecond (GFLOP/s), on registers alone: one thread's, times the threads. */
    public static double fmaPeak(int threads) {
        return threads * FmaLoop.flops() / Sampler.measure(Timed.of(new FmaLoop()), SECONDS);
    }

    /** Bytes read plus bytes written a nanosecond (GB/s), by all the threads copying this many in all. */
    public static double copyBandwidth(long bytes, int threads) {
        int length = (int) Math.max(1, bytes / 2 / threads / Float.BYTES);
        return 2.0
                * Float.BYTES
                * length
                * threads
                / meanNanos(threads, () -> copy(new float[length], new float[length]));
    }

    /** Bytes a nanosecond (GB/s) that all the threads can read from memory. */
    public static double readBandwidth(int threads) {
        return BEYOND_CACHES / meanNanos(threads, () -> read(new long[BEYOND_CACHES / threads / Long.BYTES]));
    }

    /** Touches each cache line once, in four streams, since one does not keep the memory busy. */
    private static Runnable read(long[] data) {
        int apart = data.length / 4;
        return () -> {
            long sum = 0;
            for (int i = 0; i < apart; i += LONGS_IN_A_LINE) {
                sum += data[i] + data[i + apart] + data[i + 2 * apart] + data[i + 3 * apart];
            }
            data[0] = sum;
        };
    }

    private static Runnable copy(float[] source, float[] target) {
        return () -> System.arraycopy(source, 0, target, 0, source.length);
    }

    private static double meanNanos(int threads, Supplier<Runnable> work) {
        List<CompletableFuture<Double>> times = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
            // Each thread allocates for itself, or neighbours would share a cache line.
            times.add(CompletableFuture.supplyAsync(() -> nanos(work.get()), Thread.ofPlatform()::start));
        }
        return times.stream().mapToDouble(CompletableFuture::join).average().orElseThrow();
    }

    private static double nanos(Runnable work) {
        Sampler sampler = new Sampler(Timed.of(work));
        sampler.takeTurn(SECONDS);
        return sampler.nanos();
    }
}
