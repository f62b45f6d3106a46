package io.tilewright.internal.launch;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The storage behind a {@link Temporary}: usually one, but more where a loop carries tensors or where kernels with
 * other element types take their turn. Each is held softly, so what a call does not use cannot starve it of heap.
 */
final class TemporaryMemory {
    private static final long MAX_SPARE_ELEMENTS = 1 << 20;

    /** Where a result takes shape, since its destination may be its source. */
    final View staging = new View();

    private final List<Held> held = new ArrayList<>();
    private long neededBytes;

    /** At least {@code count} elements, with any contents, that neither {@code source} nor a kept view refers to. */
    Storage obtain(DType type, long count, @Nullable View source, View[] kept, @Nullable String at) {
        neededBytes = Math.max(neededBytes, DTypes.bytes(type, count));
        long outgrown = 0;
        for (int i = held.size() - 1; i >= 0; i--) {
            Storage storage = held.get(i).get();
            if (storage == null) {
                held.remove(i);
            } else if (storage.type() == type && !isInUse(storage, source, kept)) {
                if (storage.capacity() >= count) {
                    return storage;
                }
                outgrown = storage.capacity();
                held.remove(i);
            }
        }
        // Some room to spare, or a tensor that grows in each iteration would allocate in each.
        long roomy = Math.min(outgrown + Math.min(outgrown / 4, MAX_SPARE_ELEMENTS), Storage.MAX_ARRAY_LENGTH);
        Storage storage = Storage.allocate(type, Math.max(count, roomy), at);
        held.add(new Held(storage));
        return storage;
    }

    /** The size of the largest tensor since this was last asked. */
    long takeNeededBytes() {
        long bytes = neededBytes;
        neededBytes = 0;
        return bytes;
    }

    long retainedBytes() {
        long bytes = 0;
        for (int i = 0; i < held.size(); i++) {
            bytes += held.get(i).bytes;
        }
        return bytes;
    }

    private static boolean isInUse(Storage storage, @Nullable View source, View[] kept) {
        for (View view : kept) {
            if (view.refersTo(storage)) {
                return true;
            }
        }
        return source != null && source.refersTo(storage);
    }

    private static final class Held extends SoftReference<Storage> {
        final long bytes;

        Held(Storage storage) {
            super(storage);
            bytes = storage.segment().byteSize();
        }
    }
}
