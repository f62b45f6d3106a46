package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two fused loops, in the order of the kernel, which {@link MergeLoops} may make one. */
record LoopPair(Op earlier, Op later) {
    /** Each store and each fold keeps a vector or two in a register for the whole of a run. */
    private static final int MOST_RESULTS = 6;

    /** Whether one loop can do the work of both, and would gain by it. */
    boolean fitsOneLoop() {
        FusedLoop first = loop(earlier);
        FusedLoop second = loop(later);
        if (!first.kind().equals(second.kind()) || !first.size().equals(second.size())) {
            return false;
        }
        List<Reduction.Over> folds = steps().map(Op::kind)
                .filter(Reduction.class::isInstance)
                .map(kind -> ((Reduction) kind).over())
                .toList();
        int weight = steps().mapToInt(op -> TileOperation.of(op) instanceof Apply apply ? apply.weight() : 1)
                .sum();
        // A sweep goes through its pieces in the order that one kind of fold needs, and a method returns one total.
        return second.inputs().stream().anyMatch(input -> isWhole(input) && isKnown(input))
                && second.inputs().stream().noneMatch(foldsOfEarlier()::contains)
                && !(folds.contains(Reduction.Over.ROW) && folds.contains(Reduction.Over.COL))
                && folds.indexOf(Reduction.Over.ALL) == folds.lastIndexOf(Reduction.Over.ALL)
                && earlier.body().yields().size() + later.body().yields().size() <= MOST_RESULTS
                && weight
                                + first.inputs().size()
                                + second.inputs().stream()
                                        .filter(input -> !isKnown(input))
                                        .count()
                        <= Chain.MAX_WEIGHT;
    }

    boolean laterReadsNoOtherTile() {
        return loop(later).inputs().stream().allMatch(input -> !input.isTile() || isKnown(input));
    }

    List<Value> targets() {
        return Stream.concat(Into.targetsOf(earlier).stream(), Into.targetsOf(later).stream())
                .toList();
    }

    /** The one loop. It drops the results that only the later loop needed, and keeps {@code uses} up to date. */
    Op merged(Map<Value, Integer> uses) {
        Map<Value, Value> params = new LinkedHashMap<>();
        List<Value> inputs = loop(earlier).inputs();
        for (int i = 0; i < inputs.size(); i++) {
            params.put(inputs.get(i), earlier.body().params().get(i));
        }
        Map<Value, Value> results = resultsOf(earlier);
        Map<Value, Value> renamed = new HashMap<>();
        inputs = loop(later).inputs();
        for (int i = 0; i < inputs.size(); i++) {
            Value param = later.body().params().get(i);
            Value known = results.getOrDefault(inputs.get(i), params.get(inputs.get(i)));
            if (known == null) {
                params.put(inputs.get(i), param);
            } else {
                renamed.put(param, known);
                uses.merge(inputs.get(i), -1, Integer::sum);
            }
        }
        List<Op> ops = new ArrayList<>(earlier.body().ops());
        later.body()
                .ops()
                .forEach(op -> ops.add(op.withOperands(op.operands().stream()
                        .map(operand -> renamed.getOrDefault(operand, operand))
                        .toList())));
        results.keySet()
                .removeIf(result ->
                        uses.getOrDefault(result, 0) == 0 && !foldsOfEarlier().contains(result));
        results.putAll(resultsOf(later));

        // Stores come first among the yields, and a total last.
        List<Value> outer = new ArrayList<>(results.keySet());
        outer.sort((a, b) -> Boolean.compare(b.isTile(), a.isTile()));
        List<Value> yields = Stream.of(
                        storedBy(earlier), storedBy(later), outer.stream().map(results::get))
                .flatMap(stream -> stream)
                .map(value -> renamed.getOrDefault(value, value))
                .toList();
        FusedLoop loop = new FusedLoop(loop(later).kind(), loop(later).size(), List.copyOf(params.keySet()));
        List<Value> operands =
                Stream.concat(targets().stream(), loop.operands().stream()).toList();
        return new Op(
                targets().isEmpty()
                        ? loop.kind()
                        : new Into(loop.kind(), targets().size()),
                operands,
                outer,
                List.of(new Region(List.copyOf(params.values()), ops, yields)),
                later.location());
    }

    private boolean isKnown(Value input) {
        return loop(earlier).inputs().contains(input) || earlier.results().contains(input);
    }

    private boolean isWhole(Value input) {
        return input.isTile()
                && input.tileType().rows() == loop(later).kind().rows()
                && input.tileType().cols() == loop(later).kind().cols();
    }

    private Set<Value> foldsOfEarlier() {
        Map<Value, Op> definitions = earlier.body().definitions();
        return resultsOf(earlier).entrySet().stream()
                .filter(result -> {
                    Op op = definitions.get(result.getValue());
                    return op != null && op.kind() instanceof Reduction;
                })
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Stream<Op> steps() {
        return Stream.concat(earlier.body().ops().stream(), later.body().ops().stream());
    }

    /** Each result of a loop, with the value within that it yields for it. */
    private static Map<Value, Value> resultsOf(Op loop) {
        Map<Value, Value> results = new LinkedHashMap<>();
        int stores = Into.targetsOf(loop).size();
        for (int i = 0; i < loop.results().size(); i++) {
            results.put(loop.results().get(i), loop.body().yields().get(stores + i));
        }
        return results;
    }

    private static Stream<Value> storedBy(Op loop) {
        return loop.body().yields().stream().limit(Into.targetsOf(loop).size());
    }

    private static FusedLoop loop(Op op) {
        return TileOperation.as(FusedLoop.class, op);
    }
}
