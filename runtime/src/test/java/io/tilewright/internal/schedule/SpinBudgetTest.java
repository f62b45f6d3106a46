package io.tilewright.internal.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SpinBudgetTest {
    private static final int ROUNDS = 100;
    private static final long WORK = 40_000;

    private final SpinBudget budget = new SpinBudget();
    private long spun;
    private int caught;

    /** Rounds of work, each followed by the next of the gaps. */
    private void play(long... gaps) {
        spun = 0;
        caught = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long gap = gaps[round % gaps.length];
            budget.worked(WORK);
            spun += Math.min(gap, budget.allowance());
            caught += gap <= budget.allowance() ? 1 : 0;
            budget.waited(gap);
        }
    }

    @Test
    void spinningNeverCostsMoreThanTheWork() {
        for (long gap = 1000; gap < 10_000_000; gap *= 2) {
            play(gap);
            assertTrue(spun <= ROUNDS * WORK + Spin.TOTAL_NANOS, "at a gap of " + gap);
        }
    }

    @Test
    void stopsForRareOffersAndResumesForFrequentOnes() {
        play(1_000_000);
        assertEquals(0, budget.allowance());
        play(30_000);
        assertEquals(ROUNDS - 1, caught);
    }

    @Test
    void catchesTheLaterGridsOfRareCalls() {
        play(5_000, 1_000_000);
        assertEquals(ROUNDS / 2, caught);
    }
}
