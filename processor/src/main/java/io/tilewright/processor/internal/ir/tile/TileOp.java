package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/** Operations on a tile's shape, and those that find positions in it. */
public enum TileOp implements Operation {
    /** A tile, to its row count. */
    ROWS,
    COLS,
    TRANSPOSE,
    /** Tile, first row, row count, first column, column count. */
    SLICE,
    /** Tile, and the start and size of the range that names its columns. */
    ARG_MAX,
    ARG_MIN;

    @Override
    public Set<Effect> effects() {
        return this == SLICE ? Set.of(Effect.FAILS) : Set.of();
    }

    @Override
    public String mnemonic() {
        return "tile." + Operation.super.mnemonic();
    }
}
