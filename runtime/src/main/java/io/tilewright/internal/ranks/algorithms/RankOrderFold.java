package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.ranks.transport.Combiner;
import io.tilewright.internal.ranks.transport.Elements;
import org.jspecify.annotations.Nullable;

/** Reduces runs of elements in their order, a cache-sized piece at a time. One thread uses it at a time. */
final class RankOrderFold implements Combiner {
    static final int PIECE = 2048;

    private final Accumulator accumulator = new Accumulator();
    private final Elements result = new Elements();
    private final @Nullable FloatSum floatSum = Platform.vectorized() ? new FloatSum() : null;
    private ReduceOp reduction = ReduceOp.SUM;

    RankOrderFold by(ReduceOp how) {
        if (reduction != how) {
            reduction = how;
        }
        return this;
    }

    @Override
    public void combine(Elements[] terms, Elements[] targets) {
        long count = terms[0].count();
        FloatSum sum = reduction == ReduceOp.SUM && terms[0].type() == DType.F32 && terms.length > 1 ? floatSum : null;
        for (long start = 0; start < count; start += PIECE) {
            int length = (int) Math.min(PIECE, count - start);
            if (sum == null) {
                accumulate(terms, targets, start, length);
            } else {
                sum.apply(terms, targets, start, length);
            }
        }
    }

    private void accumulate(Elements[] terms, Elements[] targets, long start, int length) {
        accumulator.begin(terms[0].type(), reduction, length);
        for (Elements term : terms) {
            accumulator.add(term, start, null);
        }
        accumulator.finish(result, null);
        for (Elements target : targets) {
            result.copyTo(0, target, start, length);
        }
    }
}
