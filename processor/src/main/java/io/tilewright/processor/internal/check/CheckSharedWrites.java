package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Needs simplified IR. Warns of a write in a grid whose place is the same for all blocks along one of the grid's axes,
 * as when each block adds its sum to one total.
 */
public final class CheckSharedWrites {
    private final Op grid;
    private final Diagnostics diagnostics;

    /** The values that may differ between blocks along the axis. */
    private final Set<Value> varying = new HashSet<>();

    private final Set<Value> fromMemory = new HashSet<>();
    private final Set<Value> readTensors = new HashSet<>();

    private CheckSharedWrites(Op grid, Value index, Diagnostics diagnostics) {
        this.grid = grid;
        this.diagnostics = diagnostics;
        varying.add(index);
        int before;
        do {
            before = varying.size() + fromMemory.size();
            grid.body().walk(this::spread);
        } while (varying.size() + fromMemory.size() > before);
    }

    public static void run(Kernel kernel, Diagnostics diagnostics) {
        kernel.body().walk(op -> {
            if (op.is(Control.GRID)) {
                Map<Value, Op> definitions = kernel.body().definitions();
                for (int axis = 0; axis < op.operands().size(); axis++) {
                    if (!isSingleBlock(op.operand(axis), definitions)) {
                        new CheckSharedWrites(op, op.body().params().get(axis), diagnostics).check(op.body(), false);
                    }
                }
            }
        });
    }

    private static boolean isSingleBlock(Value count, Map<Value, Op> definitions) {
        Op split = definitions.get(count);
        if (split == null) {
            return count.constant() instanceof Integer known && known <= 1;
        }
        return split.is(RangeOp.COUNT)
                && (split.operand(1).equals(split.operand(0))
                        || split.operand(0).equals(Value.ONE)
                        || split.operand(1).equals(Value.of(Integer.MAX_VALUE)));
    }

    private void spread(Op op) {
        Set<Effect> effects = op.kind().effects();
        if (effects.contains(Effect.ALLOCATES) || effects.contains(Effect.SYNCHRONIZES)) {
            varying.addAll(op.results());
        }
        if (effects.contains(Effect.READS) && !op.results().isEmpty()) {
            fromMemory.addAll(op.results());
            readTensors.addAll(op.operands());
        }
        spread(op, varying);
        spread(op, fromMemory);
    }

    private static void spread(Op op, Set<Value> marked) {
        if (!LoopOp.is(op)) {
            if (any(op.operands(), marked) || op.regions().stream().anyMatch(side -> any(side.yields(), marked))) {
                marked.addAll(op.results());
            }
            return;
        }
        LoopOp loop = new LoopOp(op);
        if (any(loop.ownOperands(), marked)) {
            marked.addAll(loop.ownParams());
        }
        boolean steered = any(loop.ownOperands(), marked) || any(loop.ownYields(), marked);
        for (LoopOp.Carried value : loop.carried()) {
            if (steered || any(List.of(value.initial(), value.next()), marked)) {
                marked.addAll(List.of(value.param(), value.result()));
            }
        }
    }

    /** {@code dataDecides} says that the data decides which blocks get here, and it may be only one. */
    private void check(Region region, boolean dataDecides) {
        for (Op op : region.ops()) {
            boolean picksBlocks = op.is(Control.IF) && varying.contains(op.operand(0));
            if (picksBlocks && !fromMemory.contains(op.operand(0))) {
                continue; // Such as: if (block.start() == 0).
            }
            op.regions().forEach(inner -> check(inner, dataDecides || picksBlocks));
            // Updating a total or a maximum is meant for many blocks, while a plain write may note the one that finds
            // something.
            if (writesFixedPlace(op) && (!dataDecides || readTensors.contains(op.operand(0)))) {
                warn(op);
            }
        }
    }

    /** A write's last operand is what it writes, and the others say where. */
    private boolean writesFixedPlace(Op op) {
        return op.kind().effects().contains(Effect.WRITES)
                && op.operand(0).type() == Handle.TENSOR
                && !any(op.operands().subList(0, op.operands().size() - 1), varying);
    }

    private void warn(Op write) {
        if (!write.location().suppresses(LanguageMessage.SHARED_WRITE.tag())) {
            String name = write.operand(0).name();
            Location blamed = write.location().seenFrom(grid.location());
            diagnostics.warning(
                    blamed,
                    LanguageMessage.SHARED_WRITE,
                    grid.operands().size() == 1 ? "all blocks" : "several blocks",
                    grid.location().place(),
                    (name == null ? "a tensor" : "'" + name + "'")
                            + (blamed.equals(write.location())
                                    ? ""
                                    : " (at " + write.location().place() + ")"));
        }
    }

    private static boolean any(List<Value> values, Set<Value> marked) {
        return values.stream().anyMatch(marked::contains);
    }
}
