package io.tilewright.processor.internal.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A straight run of operations, which takes {@code params} and ends by giving {@code yields}. */
public record Region(List<Value> params, List<Op> ops, List<Value> yields) {
    public Region {
        params = List.copyOf(params);
        ops = List.copyOf(ops);
        yields = List.copyOf(yields);
    }

    /** Visits all operations within, in order. */
    public void walk(Consumer<Op> visitor) {
        for (Op op : ops) {
            op.walk(visitor);
        }
    }

    public boolean contains(Predicate<Op> test) {
        for (Op op : ops) {
            if (op.contains(test)) {
                return true;
            }
        }
        return false;
    }

    public void forEachUse(Consumer<Value> visitor) {
        for (Op op : ops) {
            op.forEachUse(visitor);
        }
        yields.forEach(visitor);
    }

    /** How often each variable is used within. */
    public Map<Value, Integer> useCounts() {
        Map<Value, Integer> counts = new HashMap<>();
        forEachUse(value -> counts.merge(value, 1, Integer::sum));
        return counts;
    }

    /** The operation within that gives each value. */
    public Map<Value, Op> definitions() {
        Map<Value, Op> definitions = new HashMap<>();
        walk(op -> op.results().forEach(result -> definitions.put(result, op)));
        return definitions;
    }
}
