package io.tilewright.internal.launch;

import io.tilewright.DType;
import io.tilewright.internal.matmul.Matmul;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    /** The launch that last ended well on this scratch, with its frames. */
    @Nullable
    Launch launch;

    private final Usage lastCall = new Usage();

    private final Shelf<View> arguments = new Views();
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

    private final Shelf<?>[] ofFrames = {views, floatTiles, intTiles, doubleTiles, slots, memories, matmuls};

    View argument() {
        return arguments.take();
    }

    View view() {
        return views.take();
    }

    TileBuffer tile(DType type) {
        return (type == DType.F64 ? doubleTiles : type == DType.I32 ? intTiles : floatTiles).take();
    }

    /** A buffer for a FIFO. */
    TileBuffer slot() {
        return slots.take();
    }

    TemporaryMemory memory() {
        return memories.take();
    }

    Matmul matmul() {
        return matmuls.take();
    }

    /** How many items of each kind have been handed out. */
    int[] extent() {
        int[] extent = new int[ofFrames.length];
        for (int i = 0; i < extent.length; i++) {
            extent[i] = ofFrames[i].position();
        }
        return extent;
    }

    /** Counts what a frame took when it was built on this scratch as in use again. */
    void retake(Frame frame) {
        int[] extent = Objects.requireNonNull(frame.extent);
        for (int i = 0; i < extent.length; i++) {
            ofFrames[i].retake(extent[i]);
        }
    }

    /** A hash of the sizes of the tensors that the call sees now. */
    int hashOfSizes() {
        return 31 * hashOfSizes(arguments) + hashOfSizes(views);
    }

    private static int hashOfSizes(Shelf<View> shelf) {
        int hash = 0;
        for (int i = 0; i < shelf.position(); i++) {
            View view = shelf.get(i);
            hash = 31 * hash + (view.isAbsent() ? 0 : Long.hashCode(view.count()));
        }
        return hash;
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

    /** Drops every reference to a user's memory. The result holds until the next call. */
    Usage cleanUp() {
        lastCall.held = 0;
        lastCall.needed = 0;
        arguments.cleanUp(lastCall);
        for (Shelf<?> shelf : ofFrames) {
            shelf.cleanUp(lastCall);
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
            tile.clear();
        }

        @Override
        void account(TileBuffer tile, Usage usage) {
            usage.add(tile.retainedBytes(), tile.takeNeededBytes());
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
