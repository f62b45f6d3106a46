package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import java.util.Objects;

/** Reads a tile from a tensor. Its kind is a {@link Builtin}, which takes the operands as they are. */
public interface Load extends TileOperation {
    Value tensor();

    /** Whether the tile may be a view of the tensor's memory. */
    default boolean borrows() {
        return true;
    }

    @Override
    default String suggestName(TileType result) {
        return Objects.requireNonNullElse(tensor().name(), "loaded") + "Tile";
    }
}
