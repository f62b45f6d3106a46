package io.tilewright.processor.fuzz;

import java.util.ArrayList;
import java.util.List;

/** The class being written: its finished methods, and the budgets that keep it small and its sums exact. */
final class Program {
    final Dice dice;
    final boolean sums;
    final boolean hasLongRange;
    final List<String> methods = new ArrayList<>();

    private int names = 20;
    private int fuel;
    private double accumulated;
    private boolean mayRisk;

    Program(long seed, Signature signature) {
        dice = new Dice(seed);
        sums = signature.sums();
        hasLongRange = signature.hasLongRange();
        fuel = dice.between(8, 28);
        mayRisk = dice.percent(20);
    }

    String fresh(String prefix) {
        return prefix + names++;
    }

    /** Whether there is room for another optional statement. */
    boolean spend() {
        return fuel-- > 0;
    }

    boolean hasFuel() {
        return fuel > 0;
    }

    /** Whether every accumulator stays exact if it grows by {@code total} more. */
    boolean accumulate(double total) {
        if (accumulated + total > Value.WIDE / 4) {
            return false;
        }
        accumulated += total;
        return true;
    }

    /** True at most once: of two failures in a grid or a pipeline, either might be the one reported. */
    boolean takeRisk() {
        boolean allowed = mayRisk;
        mayRisk = false;
        return allowed;
    }

    double anyBound() {
        return sums ? dice.pick(List.of(Value.SMALL, Value.WIDE, Value.WIDE, Value.ANY)) : Value.ANY;
    }
}
