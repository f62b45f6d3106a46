package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.TileType.Axis;
import java.util.Set;

/** The axis kinds of the shape that a {@link FusedLoop} runs over. */
public record Fused(Axis rows, Axis cols) implements TileKind {
    @Override
    public FusedLoop read(Operands operands) {
        return new FusedLoop(this, operands.size(), operands.rest());
    }

    @Override
    public Set<Effect> effects() {
        return Set.of();
    }

    @Override
    public String mnemonic() {
        return "fused";
    }
}
