package io.tilewright.internal.plain;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;

/** One axis of a tile. Only a unit axis, whose size is 1, broadcasts. */
public record Axis(int size, boolean unit) {
    public static final Axis UNIT = new Axis(1, true);

    static Axis ofSize(int size) {
        return new Axis(size, false);
    }

    /** The axis of an elementwise result. {@code counts} is "row" or "column". */
    Axis broadcast(Axis other, String counts, String operation) {
        if (!unit && !other.unit && size != other.size) {
            String hint = Ranges.broadcastAdvice(size, other.size);
            throw Fault.at(
                    null,
                    "the " + counts + " counts of " + operation + " differ: " + size + " and " + other.size + hint);
        }
        return unit ? other : this;
    }

    @Override
    public String toString() {
        return unit ? "unit" : Integer.toString(size);
    }
}
