package io.tilewright.internal.ranks.transport;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A contiguous run of typed elements, rewritten in place. Indices count elements from the start of the run, and for a
 * block type they fall between blocks.
 */
// Storing a reference costs a collector's barrier, so identical ones are skipped.
@SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
public final class ElementRun {
    /** Java tells in no other way whether an arena can be closed. */
    private static final Class<?> SHARED_SCOPE = sharedScopeClass();

    private DType type = DType.I8;
    private MemorySegment segment = MemorySegment.NULL;
    private @Nullable Storage storage;
    private long offset;
    private long count;

    public ElementRun set(Storage memory, long first, long length) {
        return set(memory.type(), memory.segment(), memory, memory.byteOffset(first), length);
    }

    /** Becomes a run of a transport's own buffer. */
    public ElementRun set(DType elementType, MemorySegment buffer, long byteOffset, long length) {
        return set(elementType, buffer, null, byteOffset, length);
    }

    public ElementRun set(ElementRun whole, long start, long length) {
        return set(whole.type, whole.segment, whole.storage, whole.byteOffset(start), length);
    }

    private ElementRun set(DType newType, MemorySegment newSegment, @Nullable Storage memory, long at, long length) {
        if (type != newType) {
            type = newType;
        }
        if (segment != newSegment) {
            segment = newSegment;
        }
        if (storage != memory) {
            storage = memory;
        }
        offset = at;
        count = length;
        return this;
    }

    public DType type() {
        return type;
    }

    public long count() {
        return count;
    }

    public long bytes() {
        return DTypes.bytes(type, count);
    }

    public MemorySegment segment() {
        return segment;
    }

    /** Where an element lies in the {@link #segment()}. */
    public long byteOffset(long index) {
        return offset + DTypes.bytes(type, index);
    }

    /** The array that floats lie in, or null if they are of another type or only in a segment. */
    public float @Nullable [] floats() {
        return storage == null ? null : storage.floats();
    }

    public boolean isNative() {
        return segment.isNative();
    }

    /** Whether native code may be given the address while this thread waits: no other thread can free the memory. */
    public boolean hasStableAddress() {
        return segment.isNative() && !SHARED_SCOPE.equals(segment.scope().getClass());
    }

    /** The address of an element of native memory. */
    public long address(long index) {
        return segment.address() + byteOffset(index);
    }

    /** Makes {@code into} a view of these elements, which must have come from a storage. */
    public void view(View into, int[] shape, @Nullable String at) {
        into.wrap(Objects.requireNonNull(storage), DTypes.count(type, offset), shape, at);
    }

    /** Copies these elements, as equal runs, to places {@code stride} apart in {@code target}. */
    public void scatterTo(ElementRun target, long start, long stride, int runs) {
        long length = count / runs;
        for (int run = 0; run < runs; run++) {
            copyTo(run * length, target, start + run * stride, length);
        }
    }

    /** The reverse of {@link #scatterTo}. */
    public void gatherFrom(ElementRun source, long start, long stride, int runs) {
        long length = count / runs;
        for (int run = 0; run < runs; run++) {
            source.copyTo(start + run * stride, this, run * length, length);
        }
    }

    /** The runs may overlap. */
    public void copyTo(long start, ElementRun target, long targetStart, long length) {
        copyTo(start, target.segment, target.byteOffset(targetStart), length);
    }

    public void copyTo(long start, MemorySegment buffer, long byteOffset, long length) {
        long from = byteOffset(start);
        if (length > 0 && (buffer != segment || from != byteOffset)) {
            MemorySegment.copy(segment, from, buffer, byteOffset, DTypes.bytes(type, length));
        }
    }

    private static Class<?> sharedScopeClass() {
        try (Arena arena = Arena.ofShared()) {
            return arena.scope().getClass();
        }
    }
}
