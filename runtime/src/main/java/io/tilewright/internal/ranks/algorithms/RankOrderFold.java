package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.ranks.transport.Combiner;
import io.tilewright.internal.ranks.transport.ElementRun;

/** Reduces runs of elements in their order, a cache-sized piece at a time. One thread uses it at a time. */
final class RankOrderFold implements Combiner {
    static final int PIECE = 2048;

    private final Accumulator accumulator = new Accumulator();
    private final ElementRun result = new ElementRun();
    private final FloatSum floatSum = new FloatSum();
    private ReduceOp reduction = ReduceOp.SUM;

    RankOrderFold by(ReduceOp how) {
        if (reduction != how) {
            reduction = how;
        }
        return this;
    }

    @Override
    public void combine(ElementRun[] terms, ElementRun[] targets) {
        long count = terms[0].count();
        boolean sumsFloats = reduction == ReduceOp.SUM && terms[0].type() == DType.F32 && terms.length > 1;
        for (long start = 0; start < count; start += PIECE) {
            int length = (int) Math.min(PIECE, count - start);
            if (sumsFloats) {
                floatSum.apply(terms, targets, start, length);
            } else {
                accumulate(terms, targets, start, length);
            }
        }
    }

    private void accumulate(ElementRun[] terms, ElementRun[] targets, long start, int length) {
        accumulator.begin(terms[0].type(), reduction, length);
        for (ElementRun term : terms) {
            accumulator.add(term, start, null);
        }
        accumulator.finish(result, null);
        for (ElementRun target : targets) {
            result.copyTo(0, target, start, length);
        }
    }
}
