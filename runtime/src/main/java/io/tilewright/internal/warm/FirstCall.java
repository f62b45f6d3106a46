package io.tilewright.internal.warm;

import io.tilewright.internal.platform.Settings;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds the JVM's first warm-up back until a call has ended. It takes a few cores for half a second, and where there are no
 * more, the call's scalar code would wait for the JIT compiler behind it.
 */
public final class FirstCall {
    private static final int MOST_PROCESSORS = 4;
    private static final long LONGEST_NANOS = 300_000_000;
    private static final long PAUSE_NANOS = 2_000_000;

    private static volatile boolean over = Settings.PROCESSORS > MOST_PROCESSORS;

    private FirstCall() {}

    /** A call has ended, or somebody is waiting for the warm-up. */
    public static void end() {
        if (!over) {
            over = true;
        }
    }

    static void await() {
        long start = System.nanoTime();
        while (!over && System.nanoTime() - start < LONGEST_NANOS) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        over = true;
    }
}
