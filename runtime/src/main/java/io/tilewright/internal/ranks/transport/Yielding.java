package io.tilewright.internal.ranks.transport;

import java.util.concurrent.TimeUnit;

/**
 * Gives the core away while that is cheap. Among ranks that only wait for each other, a yield is far quicker than
 * parking; but one to a busy thread loses a whole time slice, where a parked thread would have been woken at once.
 */
public final class Yielding {
    private static final long SLOW_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    /** After a slow yield, there is none for this many times as long. */
    private static final int PENALTY = 32;

    private long notBefore = System.nanoTime();

    /** Returns false, without yielding, if the caller had better park. */
    @SuppressWarnings("ThreadPriorityCheck")
    public boolean tryYield() {
        long before = System.nanoTime();
        if (before - notBefore < 0) {
            return false;
        }
        Thread.yield();
        long took = System.nanoTime() - before;
        if (took > SLOW_NANOS) {
            notBefore = before + PENALTY * took;
        }
        return true;
    }
}
