package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** Working memory of any element type, which grows on demand and is kept. One thread uses it at a time. */
@SuppressWarnings("EnumOrdinal") // The slot of each type.
public final class GrowingBuffer {
    private static final int TYPES = DType.values().length;
    private static final int CACHE_LINE = 64;

    private final boolean offHeap;
    private final @Nullable Storage[] byType = new Storage[TYPES];
    private final @Nullable Arena[] arenas = new Arena[TYPES];

    private long retainedBytes;

    private GrowingBuffer(boolean offHeap) {
        this.offHeap = offHeap;
    }

    /** Hands out arrays, as {@link Storage#allocate} does. */
    public static GrowingBuffer onHeap() {
        return new GrowingBuffer(false);
    }

    /**
     * Hands out native memory that starts on a cache line. Its owner must call {@link #free}: memory that the collector
     * frees would count against the JVM's limit on direct memory.
     */
    public static GrowingBuffer offHeap() {
        return new GrowingBuffer(true);
    }

    /** At least {@code count} elements. They hold what they held, unless the buffer had to grow. */
    public Storage take(DType type, long count, @Nullable String at) {
        Storage storage = byType[type.ordinal()];
        return storage != null && storage.capacity() >= count ? storage : grow(type, count, at);
    }

    public long retainedBytes() {
        return retainedBytes;
    }

    /** Gives all its memory up. The buffer may be used again. */
    public void free() {
        for (int slot = 0; slot < TYPES; slot++) {
            free(slot);
        }
    }

    private Storage grow(DType type, long count, @Nullable String at) {
        int slot = type.ordinal();
        // Growing by a quarter or more keeps slowly rising sizes from allocating every time.
        long capacity = Math.max(count, Math.min(free(slot) * 5 / 4, Storage.MAX_ARRAY_LENGTH));
        Storage storage = offHeap ? allocateOffHeap(type, capacity) : Storage.allocate(type, capacity, at);
        byType[slot] = storage;
        retainedBytes += storage.segment().byteSize();
        return storage;
    }

    @SuppressWarnings("MustBeClosedChecker") // free() closes it.
    private Storage allocateOffHeap(DType type, long count) {
        Arena arena = Arena.ofShared();
        arenas[type.ordinal()] = arena;
        return Storage.ofSegment(type, arena.allocate(DTypes.bytes(type, count), CACHE_LINE));
    }

    /** Returns the capacity that the slot had. */
    private long free(int slot) {
        Storage storage = byType[slot];
        Arena arena = arenas[slot];
        retainedBytes -= storage == null ? 0 : storage.segment().byteSize();
        byType[slot] = null;
        arenas[slot] = null;
        if (arena != null) {
            arena.close();
        }
        return storage == null ? 0 : storage.capacity();
    }
}
