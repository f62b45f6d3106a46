package io.tilewright.processor.internal.ir.rewrite;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;

/** Copies operations with values of their own, so that the copy can stand beside the original. */
public class Copier extends Rewriter {
    /** Adds a copy of {@code op}, and returns its results. */
    public final List<Value> copy(Op op, RegionBuilder out) {
        return inline(new Region(List.of(), List.of(op), op.results()), out);
    }

    @Override
    public final Region rewrite(Region region) {
        region.params().forEach(this::renew);
        return super.rewrite(region);
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        keep(op.withResults(op.results().stream().map(this::renew).toList()), out);
    }

    protected final Value renew(Value old) {
        replace(old, Value.variable(old.type()));
        return current(old);
    }
}
