package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Merge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds merges that can only ever be one value, such as the sizes of two equal tiles that trade places in a loop. */
final class Invariants {
    private Invariants() {}

    /** Each such merge, with its value. That value reaches the merge on every path, so it is defined there. */
    static Map<Value, Value> find(Region body) {
        List<Merge> merges = new ArrayList<>();
        body.walk(op -> merges.addAll(Merge.of(op)));
        Set<Value> merged = merges.stream().map(Merge::value).collect(Collectors.toSet());
        Map<Value, List<Merge>> users = new HashMap<>();
        merges.forEach(merge -> merge.sources()
                .forEach(source ->
                        users.computeIfAbsent(source, _ -> new ArrayList<>()).add(merge)));

        // A merge starts with no value, takes the first that reaches it, and stands for itself once it has seen a
        // second.
        Map<Value, Value> only = new HashMap<>();
        Deque<Merge> toVisit = new ArrayDeque<>(merges);
        while (!toVisit.isEmpty()) {
            Merge merge = toVisit.pop();
            Value old = only.get(merge.value());
            for (Value source : merge.sources()) {
                Value arriving = merged.contains(source) ? only.get(source) : source;
                if (source.equals(arriving) && merge.sources().size() == 1) {
                    // A loop's result: the changing value that it ends with is out of scope by then.
                    arriving = merge.value();
                }
                if (arriving != null) {
                    only.merge(
                            merge.value(), arriving, (first, second) -> first.equals(second) ? first : merge.value());
                }
            }
            if (!Objects.equals(old, only.get(merge.value()))) {
                toVisit.addAll(users.getOrDefault(merge.value(), List.of()));
            }
        }
        only.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
        return only;
    }
}
