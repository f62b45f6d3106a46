package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Needs fused IR. Leaves loops of one size that share a tile as one loop with several stores and folds, so that what they
 * share is neither read twice nor kept in memory. A loop that stores moves down to the next one that does; any other
 * moves up.
 */
public final class MergeLoops {
    /** How far apart two loops may stand, which bounds the search in a very long kernel. */
    private static final int REACH = 48;

    private final Map<Value, Integer> uses;

    private MergeLoops(Region body) {
        uses = body.useCounts();
    }

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new MergeLoops(kernel.body()).region(kernel.body()));
    }

    private Region region(Region region) {
        List<Op> out = new ArrayList<>();
        for (Op op : region.ops()) {
            if (!(Into.kindOf(op) instanceof Fused)) {
                out.add(op.withRegions(op.regions().stream().map(this::region).toList()));
            } else if (!merge(op, out)) {
                out.add(op);
            }
        }
        return new Region(region.params(), out, region.yields());
    }

    /** Merges a loop with one of those in {@code out}, if it can. */
    private boolean merge(Op later, List<Op> out) {
        for (int i = out.size() - 1; i >= Math.max(0, out.size() - REACH); i--) {
            if (Into.kindOf(out.get(i)) instanceof Fused) {
                LoopPair pair = new LoopPair(out.get(i), later);
                List<Op> between = out.subList(i + 1, out.size());
                boolean stores = later.kind() instanceof Into;
                if (pair.fitsOneLoop() && (stores ? maySink(pair, between) : mayRise(pair, between))) {
                    if (stores) {
                        sink(pair, i, out);
                    } else {
                        out.set(i, pair.merged(uses));
                    }
                    return true;
                }
            }
        }
        return false;
    }

    /** A check in between may be all that makes the later loop's other tiles as large as the loop. */
    private static boolean mayRise(LoopPair pair, List<Op> between) {
        boolean checked = between.stream()
                .anyMatch(op -> op.contains(inner -> inner.kind().effects().contains(Effect.FAILS)));
        return (!checked || pair.laterReadsNoOtherTile())
                && between.stream()
                        .flatMap(op -> op.results().stream())
                        .noneMatch(pair.later().operands()::contains);
    }

    /** Nothing in between may see memory, or the earlier loop's results. An addition must see the store before it. */
    private static boolean maySink(LoopPair pair, List<Op> between) {
        boolean earlierStores = pair.earlier().kind() instanceof Into;
        for (Op op : between) {
            boolean harmless = op.kind() instanceof BufferOp buffer
                    ? pair.targets().contains(op.operand(0))
                            && !(earlierStores && buffer.effects().contains(Effect.READS))
                    : op.is(Declare.BUFFER)
                            || (op.regions().isEmpty()
                                    && Set.of(Effect.FAILS)
                                            .containsAll(op.kind().effects())
                                    && op.results().stream().noneMatch(Value::isTile));
            if (!harmless || op.operands().stream().anyMatch(pair.earlier().results()::contains)) {
                return false;
            }
        }
        return true;
    }

    /** The earlier loop's targets are now closed after the merged one, and still before the later loop's. */
    private void sink(LoopPair pair, int position, List<Op> out) {
        out.remove(position);
        List<Op> between = out.subList(position, out.size());
        List<Op> closes = between.stream().filter(op -> op.is(BufferOp.CLOSE)).toList();
        between.removeIf(op -> op.is(BufferOp.CLOSE));
        Value target = Into.targetsOf(pair.later()).getFirst();
        for (Value earlier : Into.targetsOf(pair.earlier())) {
            out.add(new Op(
                    BufferOp.KEEP_APART,
                    List.of(target, earlier),
                    List.of(),
                    List.of(),
                    pair.later().location()));
        }
        out.add(pair.merged(uses));
        out.addAll(closes);
    }
}
