package io.tilewright.internal.launch;

import io.tilewright.internal.schedule.Spin;

/**
 * Remembers the grids that ended sooner than a sleeping worker could have helped, so that an occasional call of one
 * wakes nobody. It is only a hint: threads race on it freely, and results never depend on it.
 */
final class BriefGrids {
    /** Waking a core and warming it up costs about this much. */
    static final long BRIEF_NANOS = 150_000;
    /** Grids that follow each other more closely can keep a worker awake, so they share the cost of waking it. */
    private static final long PAUSE_NANOS = 50_000;

    private static final int[] SIGNATURES = new int[256];
    private static volatile long lastEnd = System.nanoTime() - PAUSE_NANOS;

    private BriefGrids() {}

    /** Whether a grid that starts now follows a pause, in which every worker fell asleep. */
    static boolean isAfterPause() {
        return Spin.allWorkersSleep() && System.nanoTime() - lastEnd >= PAUSE_NANOS;
    }

    static void noteEnd() {
        lastEnd = System.nanoTime();
    }

    static boolean wasBrief(int signature) {
        return SIGNATURES[Math.floorMod(signature, SIGNATURES.length)] == signature;
    }

    /** {@code nanos} is what the whole grid takes one thread. */
    static void record(int signature, double nanos) {
        SIGNATURES[Math.floorMod(signature, SIGNATURES.length)] = nanos < BRIEF_NANOS ? signature : ~signature;
    }
}
