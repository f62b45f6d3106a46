package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.memory.Storage;
import java.util.Arrays;

/** Joins what a fold gives for the pieces of a {@link Sweep}, in doubles, so that a sum of any length stays accurate. */
final class Totals {
    private Sweep.Fold fold = Sweep.Fold.SUM;
    private double[] totals = {};

    /** What rounding has taken from each sum (Neumaier's method), which matters for tiles of doubles. */
    private double[] lost = {};

    void start(Sweep.Fold newFold, int count) {
        fold = newFold;
        if (totals.length < count) {
            totals = new double[count];
            lost = new double[count];
        }
        Arrays.fill(totals, 0, count, fold.identity);
        Arrays.fill(lost, 0, count, 0);
    }

    void add(int index, double value) {
        double old = totals[index];
        switch (fold) {
            case SUM -> {
                double sum = old + value;
                lost[index] += Math.abs(old) >= Math.abs(value) ? (old - sum) + value : (value - sum) + old;
                totals[index] = sum;
            }
            case PROD -> totals[index] = old * value;
            case MAX -> totals[index] = Math.max(old, value);
            case MIN -> totals[index] = Math.min(old, value);
        }
    }

    /** Adds the first {@code count} elements of a piece's result, in order. */
    void addAll(Storage piece, int count) {
        for (int i = 0; i < count; i++) {
            add(i, piece.array() instanceof float[] floats ? floats[i] : piece.getDouble(i));
        }
    }

    double get(int index) {
        return fold == Sweep.Fold.SUM && Double.isFinite(lost[index]) ? totals[index] + lost[index] : totals[index];
    }

    /** A sum of ints wraps, and the extreme of none is the end of their range. */
    int getInt(int index) {
        return fold == Sweep.Fold.SUM ? (int) ((long) totals[index] + (long) lost[index]) : (int) totals[index];
    }

    void copyTo(Storage to, int at, int count) {
        for (int i = 0; i < count; i++) {
            if (to.array() instanceof float[] floats) {
                floats[at + i] = (float) get(i);
            } else {
                to.setDouble(at + i, to.type() == DType.I32 ? getInt(i) : get(i));
            }
        }
    }
}
