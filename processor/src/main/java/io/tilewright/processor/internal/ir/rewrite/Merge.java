package io.tilewright.processor.internal.ir.rewrite;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;

/** A value that is always one of its {@code sources}: a loop's carried value, or the result of a branch or a choice. */
public record Merge(Value value, List<Value> sources) {
    /** The merges that this operation itself defines. */
    public static List<Merge> of(Op op) {
        List<Merge> merges = new ArrayList<>();
        if (LoopOp.is(op)) {
            for (LoopOp.Carried carried : new LoopOp(op).carried()) {
                merges.add(new Merge(carried.param(), List.of(carried.initial(), carried.next())));
                merges.add(new Merge(carried.result(), List.of(carried.param())));
            }
        } else if (op.is(Control.IF)) {
            for (int i = 0; i < op.results().size(); i++) {
                merges.add(new Merge(
                        op.results().get(i),
                        List.of(
                                op.body().yields().get(i),
                                op.regions().getLast().yields().get(i))));
            }
        } else if (op.is(ScalarOp.SELECT)) {
            merges.add(new Merge(op.result(), op.operandsFrom(1)));
        }
        return merges;
    }
}
