package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.lower.Simplify;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Needs tiles with their sizes, not yet fused. Leaves each automatic axis of a grid with a call of the runtime's rule for
 * its block size, whose operands tell what the body does with that axis.
 */
public final class ChooseBlocks extends Rewriter {
    private final Set<Value> open = new HashSet<>();
    private final Map<Value, Op> splits = new HashMap<>();

    private ChooseBlocks() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(op -> op.is(GridOp.OPEN_SIZE))
                ? Simplify.run(kernel.withBody(new ChooseBlocks().rewrite(kernel.body())))
                : kernel;
    }

    /** Only its grid uses an open size and the count of its blocks, so both can wait until just before that grid. */
    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (op.is(GridOp.OPEN_SIZE)) {
            open.add(op.result());
            return;
        }
        if (op.is(RangeOp.COUNT)) {
            splits.put(op.result(), op);
            if (open.contains(op.operand(1))) {
                return;
            }
        }
        if (op.is(Control.GRID)) {
            GridAxes axes = GridAxes.of(op, splits, open);
            if (!axes.automatic().isEmpty()) {
                new GridPlan(op, axes, out).write();
            }
        }
        keep(op, out);
    }
}
