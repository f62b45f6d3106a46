package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.trace.Trace;
import org.jspecify.annotations.Nullable;

/** Settles one tensor before a loop of {@code get} and {@code set}, and keeps an object for each type that it has met. */
public final class ElementsByType {
    private static final int TYPES = DType.values().length;

    /** Those for arrays come first, and then those for native memory. */
    private final @Nullable SettledElements[] kept = new SettledElements[2 * TYPES];

    public ElementsByType() {}

    /** The result stands for {@code source}, which must not change meanwhile. This never fails. */
    @SuppressWarnings("EnumOrdinal") // The slot of each type.
    public Elements settle(View source, @Nullable String at) {
        Trace.slowPath(
                at, "get and set may not be vectorized, as for a view, native memory or a tensor of another type");
        Storage memory = source.storage;
        if (memory == null || source.packed || !SettledElements.canReach(memory)) {
            return source;
        }
        int slot = memory.type().ordinal() + (memory.isNative() ? TYPES : 0);
        SettledElements elements = kept[slot];
        if (elements == null) {
            elements = memory.isNative() ? NativeElements.of(memory.type()) : HeapElements.of(memory.type());
            kept[slot] = elements;
        }
        elements.settle(source, memory);
        return elements;
    }
}
