package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Merge;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deletes operations, branch results and carried values on which no effect and no result depends. */
final class DeadCode {
    private static final Set<Effect> OBSERVABLE =
            Set.of(Effect.FAILS, Effect.WRITES, Effect.UPDATES, Effect.SYNCHRONIZES);

    private final Map<Value, Op> owners = new HashMap<>();
    private final Map<Value, List<Value>> sources = new HashMap<>();
    private final IdentityHashMap<Op, Op> parents = new IdentityHashMap<>();
    private final Set<Op> liveOps = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Value> liveValues = new HashSet<>();
    private final Deque<Value> toMark = new ArrayDeque<>();

    private DeadCode() {}

    static Region remove(Region body, Predicate<Op> alsoNeeded) {
        DeadCode pass = new DeadCode();
        body.walk(pass::index);
        body.walk(op -> {
            if (!Collections.disjoint(op.kind().effects(), OBSERVABLE) || alsoNeeded.test(op)) {
                pass.mark(op);
            }
        });
        pass.toMark.addAll(body.yields());
        pass.markValues();
        return new Region(body.params(), pass.sweep(body.ops()), body.yields());
    }

    private void index(Op op) {
        op.results().forEach(result -> owners.put(result, op));
        op.regions().forEach(region -> region.ops().forEach(child -> parents.put(child, op)));
        Merge.of(op).forEach(merge -> sources.put(merge.value(), merge.sources()));
    }

    private void mark(@Nullable Op start) {
        for (Op op = start; op != null && liveOps.add(op); op = parents.get(op)) {
            if (LoopOp.is(op)) {
                toMark.addAll(new LoopOp(op).ownOperands());
                toMark.addAll(new LoopOp(op).ownYields());
            } else {
                toMark.addAll(op.operands());
            }
        }
    }

    private void markValues() {
        while (!toMark.isEmpty()) {
            Value value = toMark.pop();
            if (liveValues.add(value)) {
                mark(owners.get(value));
                toMark.addAll(sources.getOrDefault(value, List.of()));
            }
        }
    }

    private List<Op> sweep(List<Op> ops) {
        return ops.stream().filter(liveOps::contains).map(this::sweep).toList();
    }

    private Op sweep(Op op) {
        if (op.regions().isEmpty()) {
            return op;
        }
        if (LoopOp.is(op)) {
            LoopOp loop = new LoopOp(op);
            List<LoopOp.Carried> carried = loop.carried().stream()
                    .filter(value -> liveValues.contains(value.param()))
                    .toList();
            return loop.with(sweep(op.body().ops()), loop.ownYields(), carried);
        }
        List<Region> regions = op.regions().stream()
                .map(region -> new Region(region.params(), sweep(region.ops()), forLiveResults(region.yields(), op)))
                .toList();
        return op.withRegions(regions).withResults(forLiveResults(op.results(), op));
    }

    private List<Value> forLiveResults(List<Value> values, Op op) {
        return IntStream.range(0, values.size())
                .filter(i -> liveValues.contains(op.results().get(i)))
                .mapToObj(values::get)
                .toList();
    }
}
