package io.tilewright.internal.launch;

import io.tilewright.DType;
import io.tilewright.internal.matmul.Matmul;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.TileBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The working memory of a launch, or of one seat's blocks. It outlives the call, in a {@link ScratchPool}. */
final class Scratch {
    /** The bytes in the items that a call took, and how many of them it needed. */
    static final class Usage {
        long held;
        long needed;

        void add(TileBuffer tile) {
            add(tile.retainedBytes(), tile.takeNeededBytes());
        }

        void add(TemporaryMemory memory) {
            add(memory.retainedBytes(), memory.takeNeededBytes());
        }

        /** Its workspace is bounded, so it may all count as needed. */
        void add(Matmul matmul) {
            add(matmul.retainedBytes(), matmul.retainedBytes());
        }

        private void add(long heldBytes, long neededBytes) {
            held += heldBytes;
            needed += neededBytes;
        }
    }

    final ScratchPool.Entry entry = new ScratchPool.Entry(this);

    /** The launch that last ended well on this scratch, with its frames. */
    @Nullable
    Launch launch;

    private final Usage lastCall = new Usage();

    private final Shelf<View> views = new Views();

    // Frames keep their items from call to call, so a buffer that one knows as floats must never be another's ints.
    private final Shelf<TileBuffer> floatTiles = new Tiles(DType.F32);
    private final Shelf<TileBuffer> intTiles = new Tiles(DType.I32);
    private final Shelf<TileBuffer> doubleTiles = new Tiles(DType.F64);
    private final Shelf<TileBuffer> slots = new Tiles(DType.F32);

    private final Shelf<TemporaryMemory> memories = new Shelf<>() {
        @Override
        TemporaryMemory make() {
            return new TemporaryMemory();
        }

        @Override
        void clean(TemporaryMemory memory) {
            memory.staging.clear();
        }

        @Override
        void account(TemporaryMemory memory, Usage usage) {
            usage.add(memory);
        }
    };

    private final Shelf<Matmul> matmuls = new Shelf<>() {
        @Override
        Matmul make() {
            return new Matmul();
        }

        @Override
        void clean(Matmul matmul) {}

        @Override
        void account(Matmul matmul, Usage usage) {
            usage.add(matmul);
        }
    };

    private final Shelf<?>[] ofFrames = {views, floatTiles, intTiles, doubleTiles, slots, memories, matmuls};

    /** Whether anything has been taken from a shelf since the last clean-up. */
    private boolean shelvesInUse;

    private <T> T take(Shelf<T> shelf) {
        shelvesInUse = true;
        return shelf.take();
    }

    View view() {
        return take(views);
    }

    TileBuffer tile(DType type) {
        return take(type == DType.F64 ? doubleTiles : type == DType.I32 ? intTiles : floatTiles);
    }

    /** A buffer for a FIFO. */
    TileBuffer slot() {
        return take(slots);
    }

    TemporaryMemory memory() {
        return take(memories);
    }

    Matmul matmul() {
        return take(matmuls);
    }

    /** How many items of each kind have been handed out. */
    int[] extent() {
        int[] extent = new int[ofFrames.length];
        for (int i = 0; i < extent.length; i++) {
            extent[i] = ofFrames[i].position();
        }
        return extent;
    }

    /** Counts what a block took when it was built on this scratch as in use again. */
    void retake(int[] extent) {
        shelvesInUse = true;
        for (int i = 0; i < extent.length; i++) {
            ofFrames[i].retake(extent[i]);
        }
    }

    /** All that has been handed out. */
    Holdings holdings() {
        List<TileBuffer> tiles = new ArrayList<>(floatTiles.taken());
        tiles.addAll(intTiles.taken());
        tiles.addAll(doubleTiles.taken());
        tiles.addAll(slots.taken());
        return new Holdings(views.taken(), tiles, memories.taken(), matmuls.taken());
    }

    /** See {@link Shelf#rewind()}. */
    void rewind() {
        for (Shelf<?> shelf : ofFrames) {
            shelf.rewind();
        }
    }

    /** Leaves the temporaries' memory to the collector, so that no later call shares it with whoever still holds it. */
    void abandonTemporaries() {
        memories.discard();
    }

    /**
     * Drops every reference to a user's memory. The result holds until the next call.
     *
     * @param reused what the call's frame had from an earlier call, if it took nothing from the shelves
     */
    Usage cleanUp(@Nullable Holdings reused) {
        lastCall.held = 0;
        lastCall.needed = 0;
        if (shelvesInUse) {
            shelvesInUse = false;
            for (Shelf<?> shelf : ofFrames) {
                shelf.cleanUp(lastCall);
            }
        } else if (reused != null) {
            reused.cleanUp(lastCall);
        }
        return lastCall;
    }

    private static final class Tiles extends Shelf<TileBuffer> {
        private final DType type;

        Tiles(DType type) {
            this.type = type;
        }

        @Override
        TileBuffer make() {
            return new TileBuffer(type);
        }

        @Override
        void clean(TileBuffer tile) {
            tile.release();
        }

        @Override
        void account(TileBuffer tile, Usage usage) {
            usage.add(tile);
        }
    }

    private static final class Views extends Shelf<View> {
        @Override
        View make() {
            return new View();
        }

        @Override
        void clean(View view) {
            view.clear();
        }

        @Override
        void account(View view, Usage usage) {}
    }
}
