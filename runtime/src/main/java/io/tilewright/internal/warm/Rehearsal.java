package io.tilewright.internal.warm;

import io.tilewright.internal.platform.Platform;

/**
 * The calls that get one vector form compiled. Calls that do work give C2 its profile, but they also heat the Vector
 * API's slow Java code, whose compilations then queue ahead of ours. So most calls return at once, and only count.
 */
final class Rehearsal {
    private static final int LANES = Platform.lanes();

    /** Narrower vectors may have no masked store, so runs shorter than a vector never reach them. */
    private static final int SHORTEST = LANES >= 8 ? 3 : LANES;

    /** Few enough that several rounds fall between C1's compilation, which gathers the profile, and C2's. */
    private static final int EMPTY_CALLS = 1200;

    /** A round takes a few nanoseconds for each operation of a compiled loop, and several hundred before that. */
    private static final int MOST_NANOS_FOR_AN_OPERATION = 120;

    private static final int NANOS_FOR_THE_CALLS = 400;

    private static final long PATIENCE_NANOS = Long.getLong("tilewright.internal.patienceMillis", 30_000) * 1_000_000;

    /** In a round that took longer, the JVM was suspended or starved, and so was its compiler. */
    private static final long LONGEST_ROUND_NANOS = 100_000_000;

    final Gate gate;
    private long nanos;

    Rehearsal(Gate gate) {
        this.gate = gate;
    }

    /** Runs one round, and tells whether the loop is at full speed. */
    boolean round(Props props) {
        if (isFast(gate, props)) {
            return true;
        }
        for (int call = 0; call < EMPTY_CALLS; call++) {
            gate.rehearse(0, 0, 0, props);
        }
        return false;
    }

    /** Counts time that the loop has had, and tells whether that is too much. */
    boolean isHopelessAfter(long moreNanos) {
        nanos += Math.min(moreNanos, LONGEST_ROUND_NANOS);
        return nanos > PATIENCE_NANOS;
    }

    /** A single slow round may be the JVM's own doing. */
    static boolean hasSlowedDown(Gate gate, Props props) {
        if (isFast(gate, props)) {
            return false;
        }
        return !isFast(gate, props);
    }

    /** Whether calls that reach every branch box no vector. Where the JVM cannot tell, their time does. */
    private static boolean isFast(Gate gate, Props props) {
        long before = Allocation.bytes();
        if (before != Allocation.UNKNOWN) {
            work(gate, props);
            return Allocation.bytes() == before;
        }
        work(gate, props);
        long start = System.nanoTime();
        work(gate, props);
        return System.nanoTime() - start < NANOS_FOR_THE_CALLS + (long) gate.weight() * MOST_NANOS_FOR_AN_OPERATION;
    }

    private static void work(Gate gate, Props props) {
        gate.rehearse(1, 9 * LANES + 1, 9 * LANES + 1, props);
        gate.rehearse(2, LANES, 4 * LANES + 1, props);
        gate.rehearse(3, SHORTEST, LANES, props);
    }
}
