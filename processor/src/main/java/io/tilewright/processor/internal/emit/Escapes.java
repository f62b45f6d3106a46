package io.tilewright.processor.internal.emit;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Merge;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the tensors whose memory may reach the kernel's caller, and so must not be reused. */
final class Escapes {
    private Escapes() {}

    static Set<Value> returnedTensors(Region body) {
        Map<Value, List<Value>> sources = new HashMap<>();
        body.walk(op -> {
            Merge.of(op).forEach(merge -> sources.put(merge.value(), merge.sources()));
            if (!(op.kind() instanceof Control) && !op.kind().effects().contains(Effect.ALLOCATES)) {
                op.results().forEach(result -> sources.put(result, op.operands()));
            }
        });
        Set<Value> returned = new HashSet<>();
        Deque<Value> toVisit = new ArrayDeque<>(body.yields());
        while (!toVisit.isEmpty()) {
            Value value = toVisit.pop();
            if (value.type() == Handle.TENSOR && returned.add(value)) {
                toVisit.addAll(sources.getOrDefault(value, List.of()));
            }
        }
        return returned;
    }
}
