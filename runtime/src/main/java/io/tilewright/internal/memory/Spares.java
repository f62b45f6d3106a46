package io.tilewright.internal.memory;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Objects that threads borrow for a moment. A thread mostly gets back the one that it gave, and none keeps one. */
public final class Spares<T> {
    private static final int SLOTS = 64;
    /** Slots lie a cache line apart. */
    private static final int DISTANCE = 16;

    private final AtomicReferenceArray<@Nullable T> slots = new AtomicReferenceArray<>(SLOTS * DISTANCE);

    /** Null if the caller must make a new one. */
    public @Nullable T take() {
        return slots.getAndSet(slot(), null);
    }

    public void giveBack(T spare) {
        slots.lazySet(slot(), spare);
    }

    private static int slot() {
        return (int) (Thread.currentThread().threadId() % SLOTS) * DISTANCE;
    }
}
