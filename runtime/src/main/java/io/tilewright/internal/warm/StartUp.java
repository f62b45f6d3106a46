package io.tilewright.internal.warm;

import io.tilewright.internal.platform.Settings;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds the JVM's first warm-up back until the program repeats itself. That warm-up takes a few cores for half a second,
 * and where there are no more, the scalar code of the first calls would wait for the JIT compiler behind it.
 */
public final class StartUp {
    private static final int MOST_PROCESSORS = 4;
    private static final int CALLS_WITHOUT_A_NEW_LOOP = 2;
    private static final long LONGEST_NANOS = 500_000_000;
    private static final long PAUSE_NANOS = 2_000_000;

    private static volatile boolean over = Settings.PROCESSORS > MOST_PROCESSORS;

    /** Since the last new loop, with the call that used it. Threads race on it, which only shifts the end a little. */
    private static int calls;

    private StartUp() {}

    public static void noteEndOfCall() {
        if (!over && ++calls > CALLS_WITHOUT_A_NEW_LOOP) {
            end();
        }
    }

    static void noteNewLoop() {
        calls = 0;
    }

    static void end() {
        over = true;
    }

    static void await() {
        long start = System.nanoTime();
        while (!over && System.nanoTime() - start < LONGEST_NANOS) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        end();
    }
}
