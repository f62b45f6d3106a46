package io.tilewright.internal.ranks.transport;

import io.tilewright.DType;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.platform.Species;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The commonest reduction, a sum of floats, reading and writing arrays where they lie. It gives the bits of the
 * {@link Accumulator}, which copies every term first. Only for {@code Platform.vectorized()}.
 */
final class FloatSum {
    private static final VectorSpecies<Float> SPECIES = Species.FLOAT;

    private final float[] totals = new float[Fold.PIECE];
    private final float[] terms = new float[Fold.PIECE];
    private final Elements total = new Elements().set(Storage.ofArray(DType.F32, totals), 0, Fold.PIECE);
    private final Elements term = new Elements().set(Storage.ofArray(DType.F32, terms), 0, Fold.PIECE);

    /** Sums one piece of two or more sources into every target. */
    void apply(Elements[] sources, Elements[] targets, long start, int count) {
        float[] sum = arrayOf(sources[0], start, count, total, totals);
        int sumAt = indexIn(sources[0], start);
        int last = sources.length - 1;
        for (int i = 1; i < last; i++) {
            float[] next = arrayOf(sources[i], start, count, term, terms);
            add(sum, sumAt, next, indexIn(sources[i], start), totals, 0, count);
            sum = totals;
            sumAt = 0;
        }
        float[] next = arrayOf(sources[last], start, count, term, terms);
        int nextAt = indexIn(sources[last], start);
        float[] first = targets[0].floats();
        float[] second = targets.length > 1 ? targets[1].floats() : null;
        int written;
        if (first == null) {
            add(sum, sumAt, next, nextAt, totals, 0, count);
            written = 0;
        } else if (second == null) {
            add(sum, sumAt, next, nextAt, first, indexIn(targets[0], start), count);
            written = 1;
        } else {
            addToBoth(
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
    private static float[] arrayOf(Elements source, long start, int count, Elements buffer, float[] buffered) {
        float[] own = source.floats();
        if (own != null) {
            return own;
        }
        source.copyTo(start, buffer, 0, count);
        return buffered;
    }

    private static int indexIn(Elements elements, long start) {
        return elements.floats() == null ? 0 : (int) (elements.byteOffset(start) / Float.BYTES);
    }

    private static void add(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int count) {
        int i = 0;
        for (int bound = SPECIES.loopBound(count); i < bound; i += SPECIES.length()) {
            FloatVector.fromArray(SPECIES, a, aAt + i)
                    .add(FloatVector.fromArray(SPECIES, b, bAt + i))
                    .intoArray(out, outAt + i);
        }
        for (; i < count; i++) {
            out[outAt + i] = a[aAt + i] + b[bAt + i];
        }
    }

    private static void addToBoth(
            float[] a,
            int aAt,
            float[] b,
            int bAt,
            float[] first,
            int firstAt,
            float[] second,
            int secondAt,
            int count) {
        int i = 0;
        for (int bound = SPECIES.loopBound(count); i < bound; i += SPECIES.length()) {
            FloatVector sum =
                    FloatVector.fromArray(SPECIES, a, aAt + i).add(FloatVector.fromArray(SPECIES, b, bAt + i));
            sum.intoArray(first, firstAt + i);
            sum.intoArray(second, secondAt + i);
        }
        for (; i < count; i++) {
            float sum = a[aAt + i] + b[bAt + i];
            first[firstAt + i] = sum;
            second[secondAt + i] = sum;
        }
    }
}
