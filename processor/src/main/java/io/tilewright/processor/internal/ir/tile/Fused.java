package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.TileType.Axis;
import java.util.Set;

/**
 * One loop over all elements of a shape with these axis kinds. Operands: the row and column counts, then the inputs,
 * which its region takes as params. The region holds elementwise operations and at most one reduction, all without
 * sizes, and uses nothing else from outside. It yields the results, the reduction's last.
 */
public record Fused(Axis rows, Axis cols) implements Operation {
    /** The position of the first input among the operands. */
    public static final int INPUTS = 2;

    @Override
    public Set<Effect> effects() {
        return Set.of();
    }

    @Override
    public String mnemonic() {
        return "fused";
    }
}
