package io.tilewright.internal.ranks.transport;

import io.tilewright.DType;
import io.tilewright.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/** Memory of any element type that grows on demand and is kept. One thread uses it at a time. */
public final class Scratch {
    private final @Nullable Storage[] byType = new Storage[DType.values().length];
    private final long[] capacities = new long[byType.length];

    /** At least {@code count} elements, with whatever they held; growing loses that. */
    @SuppressWarnings("EnumOrdinal") // An EnumMap would box the capacities.
    public Storage get(DType type, long count, @Nullable String at) {
        int index = type.ordinal();
        Storage storage = byType[index];
        if (storage == null || capacities[index] < count) {
            // Growing by a quarter or more keeps slowly rising sizes from allocating every time.
            long capacity = Math.max(count, Math.min(capacities[index] * 5 / 4, Storage.MAX_ARRAY_LENGTH));
            byType[index] = null;
            storage = Storage.allocate(type, capacity, at);
            byType[index] = storage;
            capacities[index] = capacity;
        }
        return storage;
    }
}
