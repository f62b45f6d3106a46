package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Purposes;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Load;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Suggests names for the tiles that the user left nameless and that may get a buffer, from what makes them. */
public final class TileNames {
    private TileNames() {}

    public static Kernel suggest(Kernel kernel) {
        Map<String, List<Value>> bySuggestion = new HashMap<>();
        kernel.body().walk(op -> {
            TileOperation operation = TileOperation.of(op);
            if (operation != null
                    && op.results().size() == 1
                    && op.result().isTile()
                    && op.result().name() == null) {
                String suggestion = operation.suggestName(op.result().tileType());
                if (operation instanceof Load) {
                    op.result().named(suggestion);
                } else if (suggestion != null) {
                    bySuggestion
                            .computeIfAbsent(suggestion, _ -> new ArrayList<>())
                            .add(op.result());
                }
            }
        });
        Purposes purposes = new Purposes(kernel.body());
        bySuggestion.forEach((suggestion, tiles) ->
                tiles.forEach(tile -> tile.named(tiles.size() == 1 ? suggestion : purposes.qualify(suggestion, tile))));
        return kernel;
    }
}
