package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Value;
import java.util.Map;

/**
 * About how large an int within a grid's body is, in terms that are known before the grid.
 *
 * @param axis the automatic axis whose block size it is a multiple of, or {@link #FIXED}
 * @param factor a double: that multiple, or else the amount itself
 * @param positions the axes along which it grows with the block's position, each with the condition for that
 */
record Estimate(int axis, Value factor, Map<Integer, Value> positions) {
    static final int FIXED = -1;
    static final Estimate ONE = fixed(Amounts.of(1));

    static Estimate fixed(Value amount) {
        return new Estimate(FIXED, amount, Map.of());
    }

    boolean isFixed() {
        return axis == FIXED;
    }
}
