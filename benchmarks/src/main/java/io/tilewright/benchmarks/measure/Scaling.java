package io.tilewright.benchmarks.measure;

import com.sun.management.ThreadMXBean;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.kernels.CompiledAttention;
import io.tilewright.benchmarks.kernels.Inputs;
import io.tilewright.benchmarks.timing.Sampler;
import io.tilewright.benchmarks.timing.Timed;
import io.tilewright.benchmarks.timing.Units;
import io.tilewright.library.Functional;
import io.tilewright.sample.model.Encoder;
import io.tilewright.sample.model.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** Time and memory at one size and at ten times that size. */
final class Scaling {
    private static final String ROW = "%-30s %6s %10s %10s %7s %22s %20s%n";
    private static final int FACTOR = 10;
    private static final int COUNTED_CALLS = 3;

    /** {@code keptBytes} is what the calls added to the live heap, apart from their inputs and results. */
    private record Cost(double nanos, long allocatedBytes, long keptBytes) {}

    private Scaling() {}

    static void report(PrintWriter out) throws IOException {
        out.printf(ROW, "case", "work", "time", "at 10x", "growth", "bytes allocated a call", "KiB of scratch added");
        report(out, "matmul, 256 rows", 256, FACTOR, rows -> product(rows, 512));
        report(out, "matmul, a square of 256", 256, FACTOR * FACTOR * FACTOR, side -> product(side, side));
        report(out, "softmax, 512 rows of 384", 512, FACTOR, rows -> softmax(rows, 384));
        report(out, "softmax, 64 rows of 3072", 3072, FACTOR, cols -> softmax(64, cols));
        report(out, "attention, length 256", 256, FACTOR * FACTOR, Scaling::attention);
        Encoder encoder = new Encoder(Weights.load());
        report(out, "encoder, 8 sentences", 8, FACTOR, count -> {
            List<int[]> sentences = Collections.nCopies(count, Inputs.sentence(1, 32));
            return () -> encoder.encode(sentences);
        });
    }

    private static void report(PrintWriter out, String name, int size, int work, IntFunction<Runnable> prepare) {
        Cost small = cost(prepare.apply(size));
        Cost large = cost(prepare.apply(FACTOR * size));
        out.printf(
                ROW,
                name,
                work + "x",
                Units.time(small.nanos()),
                Units.time(large.nanos()),
                Units.decimal(large.nanos() / small.nanos(), 1) + "x",
                small.allocatedBytes() + ", then " + large.allocatedBytes(),
                small.keptBytes() / 1024 + ", then " + large.keptBytes() / 1024);
    }

    private static Cost cost(Runnable call) {
        long liveBefore = liveBytes();
        Timed timed = Timed.of(call);
        double nanos = Sampler.measure(timed, 0.5);
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long allocatedBefore = threads.getTotalThreadAllocatedBytes();
        timed.time(COUNTED_CALLS);
        long allocated = (threads.getTotalThreadAllocatedBytes() - allocatedBefore) / COUNTED_CALLS;
        try {
            return new Cost(nanos, allocated, Math.max(0, liveBytes() - liveBefore));
        } finally {
            Reference.reachabilityFence(call);
        }
    }

    static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static Runnable product(int rows, int side) {
        Tensor a = Inputs.gaussian(1, rows, side);
        Tensor b = Inputs.gaussian(2, side, side);
        Tensor c = Tensor.zeros(rows, side);
        return () -> Functional.matmul(a, b, c);
    }

    private static Runnable softmax(int rows, int cols) {
        Tensor x = Inputs.gaussian(1, rows, cols);
        Tensor y = Tensor.zeros(rows, cols);
        return () -> Functional.softmax(x, y);
    }

    private static Runnable attention(int length) {
        Tensor x = Inputs.gaussian(1, length, 256);
        Tensor y = Tensor.zeros(x.shape());
        return () -> CompiledAttention.attend(x, x, x, y, 64, false);
    }
}
