package io.tilewright.processor.internal.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each nameless value goes into, which tells it from others of its kind better than a number would. */
public final class Purposes {
    private static final int LONGEST = 16;

    private final Map<Value, String> purposes = new HashMap<>();

    public Purposes(Region body) {
        trace(body);
    }

    /** Like {@code sizeForKeys}, or just the word if the value goes into nothing that has a short name. */
    public String qualify(String word, Value value) {
        String purpose = purposes.get(value);
        return purpose == null || purpose.length() > LONGEST || purpose.startsWith(word)
                ? word
                : word + "For" + Character.toUpperCase(purpose.charAt(0)) + purpose.substring(1);
    }

    /** Going backwards, the first use of a value has the last word. */
    private void trace(Region region) {
        for (Op op : region.ops().reversed()) {
            if (op.is(Control.IF)) {
                for (Region side : op.regions()) {
                    for (int i = 0; i < side.yields().size(); i++) {
                        note(List.of(side.yields().get(i)), nameOf(op.results().get(i)));
                    }
                }
            } else if (op.results().size() == 1) {
                note(op.operands(), nameOf(op.result()));
            }
            op.regions().reversed().forEach(this::trace);
        }
    }

    private void note(List<Value> values, @Nullable String purpose) {
        if (purpose != null) {
            for (Value value : values) {
                purposes.put(value, purpose);
            }
        }
    }

    private @Nullable String nameOf(Value value) {
        return value.name() == null ? purposes.get(value) : value.name();
    }
}
