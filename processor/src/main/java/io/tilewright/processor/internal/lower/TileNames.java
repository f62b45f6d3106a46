package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.tile.TileOperation;

/** Suggests names for the tiles that the user left nameless and that may get a buffer, from what makes them. */
public final class TileNames {
    private TileNames() {}

    public static Kernel suggest(Kernel kernel) {
        kernel.body().walk(op -> {
            TileOperation operation = TileOperation.of(op);
            if (operation != null && op.results().size() == 1 && op.result().isTile()) {
                op.result().named(operation.suggestName(op.result().tileType()));
            }
        });
        return kernel;
    }
}
