package io.tilewright.internal.launch;

import io.tilewright.internal.matmul.Matmul;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.TileBuffer;

/** The working memory of a launch, or of one seat's blocks. It outlives the call, in a {@link ScratchPool}. */
final class Scratch {
    /** The bytes in the items that a call took, and how many of them it needed. */
    static final class Usage {
        long held;
        long needed;

        private void add(long heldBytes, long neededBytes) {
            held += heldBytes;
            needed += neededBytes;
        }
    }

    final ScratchPool.Entry entry = new ScratchPool.Entry(this);

    private final Usage lastCall = new Usage();

    private final Shelf<View> views = new Shelf<>() {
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
    };

    private final Shelf<TileBuffer> tiles = new Shelf<>() {
        @Override
        TileBuffer make() {
            return new TileBuffer();
        }

        @Override
        void clean(TileBuffer tile) {
            tile.clear();
        }

        @Override
        void account(TileBuffer tile, Usage usage) {
            usage.add(tile.retainedBytes(), tile.takeNeededBytes());
        }
    };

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
            usage.add(memory.retainedBytes(), memory.takeNeededBytes());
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
            // Its workspace is bounded, so it may all count as needed.
            usage.add(matmul.retainedBytes(), matmul.retainedBytes());
        }
    };

    View view() {
        return views.take();
    }

    TileBuffer tile() {
        return tiles.take();
    }

    TemporaryMemory memory() {
        return memories.take();
    }

    Matmul matmul() {
        return matmuls.take();
    }

    /** A hash of the sizes of the tensors that the frame sees now. */
    int hashOfSizes() {
        int hash = 0;
        for (View view : views.taken()) {
            hash = 31 * hash + (view.isAbsent() ? 0 : Long.hashCode(view.count()));
        }
        return hash;
    }

    /** See {@link Shelf#rewind()}. */
    void rewind() {
        views.rewind();
        tiles.rewind();
        memories.rewind();
        matmuls.rewind();
    }

    /** Leaves the temporaries' memory to the collector, so that no later call shares it with whoever still holds it. */
    void abandonTemporaries() {
        memories.discard();
    }

    /** Drops every reference to a user's memory. The result holds until the next call. */
    Usage cleanUp() {
        lastCall.held = 0;
        lastCall.needed = 0;
        views.cleanUp(lastCall);
        tiles.cleanUp(lastCall);
        memories.cleanUp(lastCall);
        matmuls.cleanUp(lastCall);
        return lastCall;
    }
}
