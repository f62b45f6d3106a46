package io.tilewright.internal.schedule;

/**
 * How long an idle worker may spin for its next offer. It earns the time by working, so spinning never costs as much as
 * the work did, and it does not spin at all while offers come too seldom to be caught. Only its worker uses it.
 */
final class SpinBudget {
    /** About what parking and waking would cost, so this much is free. */
    static final long FREE_NANOS = 10_000;

    /** One long wait proves little: it may lie between two calls, each of several grids. */
    private static final int LONG_WAITS_TO_GIVE_UP = 2;

    private long earned;
    private int longWaits;

    long allowance() {
        return longWaits >= LONG_WAITS_TO_GIVE_UP ? 0 : FREE_NANOS + earned;
    }

    void worked(long nanos) {
        earned = Math.min(earned + nanos * 3 / 4, Spin.TOTAL_NANOS);
    }

    /** The whole wait for an offer, spinning and asleep. */
    void waited(long nanos) {
        earned -= Math.max(0, Math.min(nanos, allowance()) - FREE_NANOS);
        longWaits = nanos > Spin.TOTAL_NANOS ? Math.min(longWaits + 1, LONG_WAITS_TO_GIVE_UP) : 0;
    }
}
