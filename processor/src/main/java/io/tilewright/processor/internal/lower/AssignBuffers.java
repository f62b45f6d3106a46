package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Declare;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Needs each kernel, block and stage to start by declaring its buffers. Leaves buffers of one element type that are
 * never needed at the same time sharing one piece of scratch memory. Stages run side by side, so they share nothing.
 */
public final class AssignBuffers {
    /** The positions of the first and last operation that need a buffer. */
    private record Lifetime(int first, int last) {}

    private final Map<Value, Lifetime> lifetimes = new LinkedHashMap<>();
    private final Map<Value, Op> aliases = new LinkedHashMap<>();
    private int position;

    private AssignBuffers() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(task(kernel.body()));
    }

    private static Region task(Region region) {
        Map<Value, Op> declarations = new HashMap<>();
        List<Op> rest = new ArrayList<>();
        AssignBuffers pass = new AssignBuffers();
        for (Op op : region.ops()) {
            if (op.is(Declare.BUFFER)) {
                declarations.put(op.result(), op);
            } else if (op.is(Declare.REUSE)) {
                pass.aliases.put(op.result(), op);
            } else {
                rest.add(pass.visit(op, new HashSet<>()));
            }
        }
        List<Op> ops = new ArrayList<>();
        Map<Value, Integer> busyUntil = new LinkedHashMap<>();
        pass.lifetimes.forEach((buffer, lifetime) -> {
            Op declaration = Objects.requireNonNull(declarations.get(buffer));
            // The memory freed last is the likeliest to be in cache.
            Value memory = busyUntil.entrySet().stream()
                    .filter(entry -> entry.getValue() < lifetime.first()
                            && entry.getKey().type().equals(buffer.type()))
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(buffer);
            ops.add(
                    memory.equals(buffer)
                            ? declaration
                            : declaration.withKind(Declare.REUSE).withOperands(List.of(memory)));
            busyUntil.put(memory, lifetime.last());
        });
        ops.addAll(pass.aliases.values());
        ops.addAll(rest);
        return new Region(region.params(), ops, region.yields());
    }

    private Op visit(Op op, Set<Value> mentioned) {
        int start = ++position;
        if (op.is(Control.GRID) || op.is(Control.CONCURRENTLY) || op.is(Control.STAGE)) {
            return op.withRegions(List.of(task(op.body())));
        }
        if (!(op.kind() instanceof Control)) {
            for (Value name : op.operands().stream().filter(Value::isBuffer).toList()) {
                Value buffer = aliases.containsKey(name) ? Declare.original(aliases.get(name)) : name;
                lifetimes.merge(
                        buffer, new Lifetime(start, start), (old, now) -> new Lifetime(old.first(), now.last()));
                mentioned.add(buffer);
            }
            return op;
        }
        Set<Value> inside = new HashSet<>();
        List<Region> regions = new ArrayList<>();
        for (Region region : op.regions()) {
            regions.add(new Region(
                    region.params(),
                    region.ops().stream().map(inner -> visit(inner, inside)).toList(),
                    region.yields()));
        }
        if (LoopOp.is(op)) {
            // What enters a loop is needed again by the next iteration.
            inside.forEach(buffer -> lifetimes.computeIfPresent(
                    buffer,
                    (_, lifetime) -> lifetime.first() < start ? new Lifetime(lifetime.first(), position) : lifetime));
        }
        mentioned.addAll(inside);
        return op.withRegions(regions);
    }
}
