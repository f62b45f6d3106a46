package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.StreamOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves the wait for a stream's step down to the first use of its shard, so that earlier work overlaps the transfer. A
 * wait stays in its iteration, enters a branch only if nothing else needs the shard, and passes nothing that meets other
 * ranks, since they may depend on this one finishing the transfer.
 *
 * <p>Needs streams and collectives lowered. Leaves the same operations, with each wait as late as that allows.
 */
public final class SinkWaits extends Rewriter {
    private SinkWaits() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new SinkWaits().rewrite(kernel.body()));
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        keep(op, out);
    }

    @Override
    public Region rewrite(Region region) {
        Region result = super.rewrite(region);
        for (int i = result.ops().size() - 1; i >= 0; i--) {
            if (result.ops().get(i).is(StreamOp.AWAIT)) {
                List<Op> others = new ArrayList<>(result.ops());
                Op wait = others.remove(i);
                result = place(wait, new Region(result.params(), others, result.yields()), i);
            }
        }
        return result;
    }

    /** Puts a wait into a region, at position {@code earliest} or later. */
    private static Region place(Op wait, Region region, int earliest) {
        Value shard = wait.result();
        List<Op> ops = new ArrayList<>(region.ops());
        int position = earliest;
        while (position < ops.size() && !ops.get(position).inputs().contains(shard) && !meetsRanks(ops.get(position))) {
            position++;
        }
        int side = position < ops.size() ? onlySideUsing(ops.get(position), shard, region) : -1;
        if (side < 0) {
            ops.add(position, wait);
        } else {
            List<Region> sides = new ArrayList<>(ops.get(position).regions());
            sides.set(side, place(wait, sides.get(side), 0));
            ops.set(position, ops.get(position).withRegions(sides));
        }
        return new Region(region.params(), ops, region.yields());
    }

    /** The side of a branch that holds all of a region's uses of the shard, or -1. */
    private static int onlySideUsing(Op op, Value shard, Region region) {
        Integer uses = region.useCounts().get(shard);
        if (uses == null || !op.is(Control.IF)) {
            return -1;
        }
        for (int side = 0; side < 2; side++) {
            if (uses.equals(op.regions().get(side).useCounts().get(shard))
                    && !op.regions().get(1 - side).contains(SinkWaits::meetsRanks)) {
                return side;
            }
        }
        return -1;
    }

    private static boolean meetsRanks(Op op) {
        return op.contains(inner -> inner.kind() instanceof KernelCall
                || (inner.kind() instanceof Builtin builtin && builtin.effects().contains(Effect.SYNCHRONIZES)));
    }
}
