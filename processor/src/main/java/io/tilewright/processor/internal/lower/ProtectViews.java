package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Load;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Needs fused IR. A load may be a view of its tensor, yet a tile never changes; so this leaves a copy of the view before
 * anything that could change it while it is still needed. Before a write, the copy depends on a run-time overlap test.
 */
public final class ProtectViews {
    /** With more writes than this to outlive, one certain copy is simpler than the tests. */
    private static final int MAX_TESTS = 4;

    private final IdentityHashMap<Op, List<Op>> before = new IdentityHashMap<>();

    private ProtectViews() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new ProtectViews().region(kernel.body()));
    }

    private Region region(Region region) {
        Liveness liveness = new Liveness(region, _ -> false);
        List<List<Op>> hazards =
                region.ops().stream().map(ProtectViews::hazards).toList();
        List<Op> out = new ArrayList<>();
        for (int i = 0; i < region.ops().size(); i++) {
            Op op = region.ops().get(i);
            out.addAll(before.getOrDefault(op, List.of()));
            out.add(
                    op.kind() instanceof Control
                            ? op.withRegions(
                                    op.regions().stream().map(this::region).toList())
                            : op);
            if (TileOperation.of(op) instanceof Load load && load.borrows()) {
                protect(region.ops(), hazards, i, liveness.lastUse(op.result()), out);
            }
        }
        return new Region(region.params(), out, region.yields());
    }

    private void protect(List<Op> ops, List<List<Op>> hazards, int load, int lastUse, List<Op> out) {
        Value tile = ops.get(load).result();
        Op user = lastUse > load && lastUse < ops.size() ? ops.get(lastUse) : null;
        // The targets that the user writes into get a finer test. Other plain users see to overlap themselves.
        List<Value> targets = user == null ? List.of() : Into.targetsOf(user);
        int end = user != null && user.kind() instanceof Control ? lastUse + 1 : lastUse;
        List<Op> outlived = new ArrayList<>();
        for (int i = load + 1; i < end && outlived.size() <= MAX_TESTS; i++) {
            if (ops.get(i).operands().stream().noneMatch(targets::contains)) {
                outlived.addAll(hazards.get(i));
            }
        }
        if (outlived.size() > MAX_TESTS
                || outlived.stream().anyMatch(op -> op.kind().effects().contains(Effect.SYNCHRONIZES))) {
            out.add(new Op(
                    BufferOp.DETACH,
                    List.of(tile),
                    List.of(),
                    List.of(),
                    ops.get(load).location()));
            return;
        }
        for (Op write : outlived) {
            Value tensor = write.operands().stream()
                    .filter(value -> value.type() == Handle.TENSOR)
                    .findFirst()
                    .orElseThrow();
            insert(write, BufferOp.DETACH_FROM_TENSOR, tile, tensor);
        }
        if (user != null) {
            BufferOp test =
                    Into.kindOf(user) instanceof Fused ? BufferOp.DETACH_UNLESS_SAME : BufferOp.DETACH_FROM_TARGET;
            targets.forEach(target -> insert(user, test, tile, target));
        }
    }

    private void insert(Op next, BufferOp test, Value tile, Value written) {
        before.computeIfAbsent(next, _ -> new ArrayList<>())
                .add(new Op(test, List.of(tile, written), List.of(), List.of(), next.location()));
    }

    private static List<Op> hazards(Op op) {
        List<Op> hazards = new ArrayList<>();
        op.walk(inner -> {
            Set<Effect> effects = inner.kind().effects();
            if (effects.contains(Effect.WRITES) || effects.contains(Effect.SYNCHRONIZES)) {
                hazards.add(inner);
            }
        });
        return hazards;
    }
}
