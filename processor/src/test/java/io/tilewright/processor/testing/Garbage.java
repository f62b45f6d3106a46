package io.tilewright.processor.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Counts what all threads allocate. Vector code allocates until C2 has compiled it. */
public final class Garbage {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long SLACK_BYTES = 2048;

    /** Only a failure waits this long: the JIT may be far behind on a busy machine. */
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("tilewright.test.patience", 120));

    private Garbage() {}

    /** Runs both until, once warm, {@code large} allocates no more than {@code small}. */
    public static void assertSteady(String what, Runnable small, Runnable large) {
        long start = System.nanoTime();
        for (long extra; (extra = bytesOf(large) - bytesOf(small)) > SLACK_BYTES; ) {
            assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), what + " allocates " + extra + " more bytes");
        }
    }

    /** The least of several, so that an allocation for a new size or a new worker is not counted. */
    private static long bytesOf(Runnable call) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            long before = THREADS.getTotalThreadAllocatedBytes();
            call.run();
            least = Math.min(least, THREADS.getTotalThreadAllocatedBytes() - before);
        }
        return least;
    }
}
