package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.ranks.transport.ElementRun;

/**
 * The commonest reduction, a sum of floats, reading and writing arrays where they lie. It gives the bits of the
 * {@link Accumulator}, which copies every term first.
 */
final class FloatSum {

    private final float[] totals = new float[RankOrderFold.PIECE];
    private final float[] terms = new float[RankOrderFold.PIECE];
    private final ElementRun total = new ElementRun().set(Storage.ofArray(DType.F32, totals), 0, RankOrderFold.PIECE);
    private final ElementRun term = new ElementRun().set(Storage.ofArray(DType.F32, terms), 0, RankOrderFold.PIECE);

    /** Sums one piece of two or more sources into every target. */
    void apply(ElementRun[] sources, ElementRun[] targets, long start, int count) {
        float[] sum = arrayOf(sources[0], start, count, total, totals);
        int sumAt = indexIn(sources[0], start);
        int last = sources.length - 1;
        for (int i = 1; i < last; i++) {
            float[] next = arrayOf(sources[i], start, count, term, terms);
            FoldLoops.add(sum, sumAt, next, indexIn(sources[i], start), totals, 0, count);
            sum = totals;
            sumAt = 0;
        }
        float[] next = arrayOf(sources[last], start, count, term, terms);
        int nextAt = indexIn(sources[last], start);
        float[] first = targets[0].floats();
        float[] second = targets.length > 1 ? targets[1].floats() : null;
        int written;
        if (first == null) {
            FoldLoops.add(sum, sumAt, next, nextAt, totals, 0, count);
            written = 0;
        } else if (second == null) {
            FoldLoops.add(sum, sumAt, next, nextAt, first, indexIn(targets[0], start), count);
            written = 1;
        } else {
            FoldLoops.addToBoth(
                    sum,
                    sumAt,
                    next,
                    nextAt,
                    first,
                    indexIn(targets[0], start),
                    second,
                    indexIn(targets[1], start),
                    count);
            written = 2;
        }
        for (int i = written; i < targets.length; i++) {
            (written == 0 ? total : targets[0]).copyTo(written == 0 ? 0 : start, targets[i], start, count);
        }
    }

    /** The source's own array, or else the buffer's, with the piece copied to its start. */
    private static float[] arrayOf(ElementRun source, long start, int count, ElementRun buffer, float[] buffered) {
        float[] own = source.floats();
        if (own != null) {
            return own;
        }
        source.copyTo(start, buffer, 0, count);
        return buffered;
    }

    private static int indexIn(ElementRun elements, long start) {
        return elements.floats() == null ? 0 : (int) (elements.byteOffset(start) / Float.BYTES);
    }
}
