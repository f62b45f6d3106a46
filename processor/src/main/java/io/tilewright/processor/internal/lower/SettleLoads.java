package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Load;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Needs fused IR. A load of another type or layout stays where it is, and only loops and products can read it there. This
 * leaves a conversion after each load that anything else reads, and one that depends on its size if several loops do.
 */
public final class SettleLoads extends Rewriter {
    private final Map<Value, Integer> uses;
    private final Map<Value, Integer> usesInLoops = new HashMap<>();
    private final Map<Value, Integer> usesAsFactor = new HashMap<>();

    /** The tiles that a loop reads in the very region that loads them, and so once for each load. */
    private final Set<Value> readNearby = new HashSet<>();

    private SettleLoads(Region body) {
        uses = body.useCounts();
        count(body);
    }

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new SettleLoads(kernel.body()).rewrite(kernel.body()));
    }

    private void count(Region region) {
        Set<Value> own = new HashSet<>();
        for (Op op : region.ops()) {
            own.addAll(op.results());
            if (Into.kindOf(op) instanceof Fused) {
                op.operands().forEach(input -> usesInLoops.merge(input, 1, Integer::sum));
                op.operands().stream().filter(own::contains).forEach(readNearby::add);
            } else if (TileOperation.of(op) instanceof Matmul matmul) {
                matmul.factors().forEach(factor -> usesAsFactor.merge(factor, 1, Integer::sum));
            } else {
                op.regions().forEach(this::count);
            }
        }
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        keep(op, out);
        if (TileOperation.of(op) instanceof Load load && load.borrows()) {
            Value tile = op.result();
            int loops = usesInLoops.getOrDefault(tile, 0);
            if (uses.getOrDefault(tile, 0) > loops + usesAsFactor.getOrDefault(tile, 0)) {
                out.effect(BufferOp.SETTLE, op.location(), tile);
            } else if (loops > 1 || (loops == 1 && !readNearby.contains(tile))) {
                out.effect(BufferOp.SETTLE_UNLESS_LARGE, op.location(), tile);
            }
        }
    }
}
