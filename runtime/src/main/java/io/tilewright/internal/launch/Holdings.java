package io.tilewright.internal.launch;

import io.tilewright.internal.matmul.Matmul;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.TileBuffer;
import java.util.List;

/** The items that a kernel's frame has of its scratch. A warm call cleans just these, without a look at any shelf. */
final class Holdings {
    private final View[] views;
    private final TileBuffer[] tiles;
    private final TemporaryMemory[] memories;
    private final Matmul[] matmuls;

    Holdings(List<View> views, List<TileBuffer> tiles, List<TemporaryMemory> memories, List<Matmul> matmuls) {
        this.views = views.toArray(new View[0]);
        this.tiles = tiles.toArray(new TileBuffer[0]);
        this.memories = memories.toArray(new TemporaryMemory[0]);
        this.matmuls = matmuls.toArray(new Matmul[0]);
    }

    View[] views() {
        return views;
    }

    /** Drops every reference to a user's memory, and tells what the items hold and needed. */
    void cleanUp(Scratch.Usage usage) {
        for (View view : views) {
            view.clear();
        }
        for (TileBuffer tile : tiles) {
            tile.release();
            usage.add(tile);
        }
        for (TemporaryMemory memory : memories) {
            memory.staging.clear();
            usage.add(memory);
        }
        for (Matmul matmul : matmuls) {
            usage.add(matmul);
        }
    }
}
