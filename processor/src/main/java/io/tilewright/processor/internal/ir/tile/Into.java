package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An operation whose first tile results go to buffers, given as its first operands. A fused loop, a matmul and a splat
 * find their buffers already shaped, and a matmul that accumulates adds to its buffer instead of an operand.
 */
public record Into(Operation inner, int buffers) implements Operation {
    /** {@code op}, with its next tile results written to {@code targets}. */
    public static Op of(Op op, List<Value> targets) {
        int earlier = op.kind() instanceof Into into ? into.buffers : 0;
        List<Value> operands = new ArrayList<>(op.operands());
        operands.addAll(earlier, targets);
        List<Value> results = op.results().subList(targets.size(), op.results().size());
        return new Op(new Into(kindOf(op), earlier + targets.size()), operands, results, op.regions(), op.location());
    }

    /** What {@code op} computes, whether or not into buffers. */
    public static Operation kindOf(Op op) {
        return op.kind() instanceof Into into ? into.inner : op.kind();
    }

    public static List<Value> targetsOf(Op op) {
        return op.operands().subList(0, op.kind() instanceof Into into ? into.buffers : 0);
    }

    /** The operands that are not targets. */
    public static List<Value> sourcesOf(Op op) {
        return op.operandsFrom(targetsOf(op).size());
    }

    @Override
    public Set<Effect> effects() {
        Set<Effect> effects = EnumSet.of(Effect.UPDATES);
        effects.addAll(inner.effects());
        return effects;
    }

    @Override
    public String mnemonic() {
        return "into" + (buffers == 1 ? "" : buffers) + "." + inner.mnemonic();
    }
}
