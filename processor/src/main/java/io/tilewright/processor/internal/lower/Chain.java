package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Reduce;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Elementwise operations of one shape that one loop can compute.
 *
 * @param end the tile that they lead to; with no operations, it is an input
 * @param ops in order of dependence, with their sizes
 * @param inputs the variables that they read
 * @param outputs those of their results that something else needs
 */
record Chain(
        Value end,
        List<Op> ops,
        List<Value> inputs,
        @Nullable Op reduction,
        List<Value> outputs) {
    /** In vector operations. Beyond this, C2 stops inlining the Vector API and warms up slowly. */
    static final int MAX_WEIGHT = 64;

    static Chain of(Value end, Map<Value, Op> pending, Map<Value, Op> splats) {
        List<Op> ops = new ArrayList<>();
        Set<Value> inputs = new LinkedHashSet<>();
        new Object() {
            private final Set<Value> seen = new HashSet<>();

            void visit(Value value) {
                if (!value.isVariable() || !seen.add(value)) {
                    return;
                }
                Op op = splats.get(value);
                if (op == null && value.isTile() && value.tileType().hasAxesOf(end.tileType())) {
                    op = pending.get(value);
                }
                if (op == null) {
                    inputs.add(value);
                } else {
                    arguments(op).forEach(this::visit);
                    ops.add(op);
                }
            }
        }.visit(end);
        return new Chain(end, ops, List.copyOf(inputs), null, List.of());
    }

    boolean isTooLong() {
        return inputs.size()
                        + ops.stream()
                                .mapToInt(
                                        op -> TileOperation.as(Apply.class, op).weight())
                                .sum()
                > MAX_WEIGHT;
    }

    Chain reducedBy(@Nullable Op newReduction) {
        return new Chain(end, ops, inputs, newReduction, outputs);
    }

    /** With all results as outputs that have uses beyond this chain and {@code consumed}. */
    Chain keepingOutputs(Map<Value, Integer> uses, List<Value> consumed) {
        List<Value> inside = new ArrayList<>(consumed);
        ops.forEach(op -> inside.addAll(arguments(op)));
        if (reduction != null) {
            inside.add(end);
        }
        List<Value> needed = ops.stream()
                .filter(op -> !op.is(Elementwise.SPLAT))
                .map(Op::result)
                .filter(result -> uses.getOrDefault(result, 0) > Collections.frequency(inside, result))
                .toList();
        return new Chain(end, ops, inputs, reduction, needed);
    }

    Op loop(Location location) {
        Size size = reduction == null
                ? TileOperation.as(Apply.class, ops.getLast()).size()
                : TileOperation.as(Reduce.class, reduction).whole();
        return build(Objects.requireNonNull(size), null, false, location);
    }

    /** The loop that also writes the chain's end to {@code target}, or adds it to what is there. */
    Op storedTo(Value target, boolean adds, Size size, Location location) {
        return Into.of(build(size, target, adds, location), List.of(target));
    }

    private Op build(Size size, @Nullable Value target, boolean adds, Location location) {
        Map<Value, Value> lanes = new HashMap<>();
        UnaryOperator<Value> lane = value -> value.isVariable()
                ? lanes.computeIfAbsent(value, _ -> Value.variable(value.type(), value.name()))
                : value;
        List<Value> read = new ArrayList<>(inputs);
        List<Value> params = new ArrayList<>(inputs.stream().map(lane).toList());
        RegionBuilder body = new RegionBuilder();
        for (Op op : ops) {
            body.add(op.withOperands(arguments(op).stream().map(lane).toList())
                    .withResults(List.of(lane.apply(op.result()))));
        }
        Value stored = lane.apply(end);
        if (target != null && adds) {
            read.add(target);
            params.add(Value.variable(end.type(), target.name()));
            stored = body.value(Elementwise.ADD, end.type(), location, params.getLast(), stored);
        }
        List<Value> results = new ArrayList<>(outputs);
        if (reduction != null) {
            body.add(reduction
                    .withOperands(List.of(lane.apply(end)))
                    .withResults(List.of(lane.apply(reduction.result()))));
            results.add(reduction.result());
        }
        List<Value> yields = new ArrayList<>(results.stream().map(lane).toList());
        if (target != null) {
            yields.addFirst(stored);
            results.addFirst(Value.variable(end.type()));
        }
        Fused kind = new Fused(end.tileType().rows(), end.tileType().cols());
        return new Op(
                kind,
                new FusedLoop(kind, size, read).operands(),
                results,
                List.of(body.build(params, yields)),
                location);
    }

    private static List<Value> arguments(Op op) {
        return TileOperation.as(Apply.class, op).arguments();
    }
}
