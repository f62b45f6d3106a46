package io.tilewright.internal.schedule;

import io.tilewright.internal.platform.Settings;
import java.util.concurrent.atomic.AtomicInteger;

/** Decides how long a waiting thread stays on its core. Spinning beats parking only while that core is spare. */
public final class Spin {
    private static final long TIGHT_NANOS = 10_000;
    // Covers the uneven end of one grid and the start of the next.
    static final long TOTAL_NANOS = 250_000;

    static final AtomicInteger AWAKE_WORKERS = new AtomicInteger();
    static final AtomicInteger CALLERS = new AtomicInteger();

    private Spin() {}

    public static boolean allWorkersSleep() {
        return AWAKE_WORKERS.get() == 0;
    }

    /** Pauses a wait that began at {@code start}, a {@code nanoTime}; false if the thread should park instead. */
    public static boolean pause(long start) {
        return pause(start, TOTAL_NANOS);
    }

    @SuppressWarnings("ThreadPriorityCheck") // the yield is for threads that the counts do not know of
    static boolean pause(long start, long limit) {
        long waited = System.nanoTime() - start;
        // Between two grids their caller is not counted, yet still needs its core.
        if (waited >= limit || AWAKE_WORKERS.get() + Math.max(1, CALLERS.get()) > Settings.PROCESSORS) {
            return false;
        }
        if (waited < TIGHT_NANOS || Thread.currentThread().isVirtual()) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
        return true;
    }
}
