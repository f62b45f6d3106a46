package io.tilewright.internal.launch;

import java.util.function.ToDoubleFunction;

/**
 * What some blocks of a grid have returned. Each seat has its own, and none of the three folds depends on the
 * order of the blocks or on which seat ran them.
 */
public final class GridResults {
    private final ExactSum sum = new ExactSum();
    private double max = Double.NEGATIVE_INFINITY;
    private double min = Double.POSITIVE_INFINITY;
    private boolean empty = true;

    GridResults() {}

    /** The last step of a block that has a result. */
    public static void add(Frame block, double result) {
        GridResults results = block.launch().gridRunner().resultsOf(((Block) block).seat);
        results.sum.add(result);
        results.note(result, result);
    }

    /** The sum of the results of the grid that {@code caller} has just run. One fold must follow each such run. */
    public static double sum(Frame caller) {
        return take(caller, all -> all.sum.finish());
    }

    public static double max(Frame caller) {
        return take(caller, all -> all.max);
    }

    public static double min(Frame caller) {
        return take(caller, all -> all.min);
    }

    void add(GridResults other) {
        if (!other.empty) {
            sum.add(other.sum);
            note(other.max, other.min);
        }
    }

    void clear() {
        if (!empty) {
            sum.clear();
            max = Double.NEGATIVE_INFINITY;
            min = Double.POSITIVE_INFINITY;
            empty = true;
        }
    }

    private void note(double high, double low) {
        max = Math.max(max, high);
        min = Math.min(min, low);
        empty = false;
    }

    private static double take(Frame caller, ToDoubleFunction<GridResults> fold) {
        GridResults all = caller.launch().gridRunner().gatherResults();
        double result = fold.applyAsDouble(all);
        all.clear();
        // Which of several NaNs wins would depend on the order.
        return Double.isNaN(result) ? Double.NaN : result;
    }
}
