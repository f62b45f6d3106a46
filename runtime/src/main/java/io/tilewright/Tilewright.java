package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.warm.Warmer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How compiled kernels run in this JVM. */
public final class Tilewright {
    private Tilewright() {}

    /**
     * Reports the code path that compiled kernels take, such as {@code vector (256-bit, FMA)}. The text starts with
     * {@code vector} or {@code scalar}; the rest is for people, and gives a scalar path's reason and remedy.
     *
     * @return one line of text, the same for the life of the JVM
     * @throws KernelException if a {@code tilewright} system property has a bad value
     */
    public static String codePath() {
        Settings.requireValid();
        return Platform.describe();
    }

    /**
     * Waits until every loop that calls have used so far runs at full speed. Nobody has to call this: until then, calls
     * run scalar code that gives the same results. It is for benchmarks, and for a service that reports when it is ready.
     *
     * @param timeout the longest wait; with none, it only asks
     * @return whether they run at full speed; true at once on the scalar path, and false if the thread is interrupted,
     *     which it then stays
     * @throws KernelException if {@code timeout} is null, or a {@code tilewright} system property has a bad value
     */
    public static boolean awaitWarm(Duration timeout) {
        Settings.requireValid();
        try {
            return Warmer.await(Math.max(0, TimeUnit.NANOSECONDS.convert(required(timeout, "timeout"))));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /**
     * Runs {@code body} on this thread, with each {@code grid} that it starts using at most {@code threads} threads, this
     * one included. It overrides {@code tilewright.threads} and any enclosing call. Other threads are not affected, and
     * neither are results.
     *
     * @param threads from 1 to 1024
     * @param body the code that calls kernels
     * @throws KernelException if {@code threads} is out of range or {@code body} is null
     */
    public static void withThreads(int threads, Runnable body) {
        Settings.withThreads(threads).run(required(body, "body"));
    }
}
