package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lends the floats through which a conversion goes that has no loop of its own. They fit the first-level cache. */
final class Detours {
    static final int LENGTH = 2048;

    private static final AtomicReferenceArray<@Nullable Storage> SPARES = new AtomicReferenceArray<>(64);

    private Detours() {}

    static Storage take() {
        Storage spare = SPARES.getAndSet(slot(), null);
        return spare == null ? Storage.allocate(DType.F32, LENGTH, null) : spare;
    }

    static float[] floats(Storage detour) {
        return Objects.requireNonNull(detour.floats());
    }

    static void giveBack(Storage detour) {
        SPARES.set(slot(), detour);
    }

    private static int slot() {
        return (int) (Thread.currentThread().threadId() % SPARES.length());
    }
}
