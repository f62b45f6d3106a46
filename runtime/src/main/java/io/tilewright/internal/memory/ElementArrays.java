package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.tilewright.DType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** What a loop of {@code get} and {@code set} asks beforehand, so that it can index a tensor's memory itself. */
public final class ElementArrays {
    /** With the class a constant, no other kind of segment in the JDK's type profile can slow an access down. */
    static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

    private ElementArrays() {}

    /**
     * Whether the view has this type and so many axes, and lies in an array or in live native memory, with int indices and
     * the elements of its last axis adjacent. Reading it can then fail only by an index.
     */
    public static boolean canRead(View view, DType type, int axes) {
        Storage memory = view.storage;
        return memory != null
                && memory.type() == type
                && view.ndim == axes
                && !view.packed
                && (view.strides[axes - 1] == 1 || view.sizes[axes - 1] <= 1)
                && (memory.array() != null || (isOpen(memory.segment()) && memory.capacity() <= Integer.MAX_VALUE));
    }

    public static boolean canWrite(View view, DType type, int axes) {
        return canRead(view, type, axes)
                && !view.writesForbidden
                && !segment(view).isReadOnly();
    }

    static boolean isOpen(MemorySegment segment) {
        return NATIVE.isInstance(segment)
                && segment.scope().isAlive()
                && segment.isAccessibleBy(Thread.currentThread());
    }

    public static boolean isOnHeap(View view) {
        return array(view) != null;
    }

    /** Whether a vector on the heap is all of its array. */
    public static boolean isWhole(View vector) {
        return vector.offset == 0 && vector.sizes[0] == vector.storage(null).capacity();
    }

    /** Whether an element has the same index in the arrays of both, which lets the JIT compiler vectorize. */
    public static boolean alike(View first, View second) {
        return first.offset == second.offset && (first.ndim != 2 || first.strides[0] == second.strides[0]);
    }

    public static float @Nullable [] floats(View view) {
        return (float[]) array(view);
    }

    public static double @Nullable [] doubles(View view) {
        return (double[]) array(view);
    }

    public static int @Nullable [] ints(View view) {
        return (int[]) array(view);
    }

    public static long @Nullable [] longs(View view) {
        return (long[]) array(view);
    }

    public static MemorySegment segment(View view) {
        return view.storage(null).segment();
    }

    public static int offset(View view) {
        return (int) view.offset;
    }

    public static int rowStride(View view) {
        return (int) view.strides[0];
    }

    /** Fails as the view would, unless the index lies within {@code size}, which is that of the axis. */
    public static void check(View view, int axis, int index, int size, @Nullable String at) {
        if (!isInside(index, size)) {
            throw view.indexOutside(axis, index, at);
        }
    }

    /** The mask changes nothing, but shows C2 that the size is not negative, so that one comparison does for both. */
    static boolean isInside(int index, int size) {
        return index >= 0 && index < (size & Integer.MAX_VALUE);
    }

    public static float get(float @Nullable [] array, MemorySegment segment, int index) {
        return array != null ? array[index] : NATIVE.cast(segment).getAtIndex(JAVA_FLOAT_UNALIGNED, index);
    }

    public static void set(float @Nullable [] array, MemorySegment segment, int index, float value) {
        if (array != null) {
            array[index] = value;
        } else {
            NATIVE.cast(segment).setAtIndex(JAVA_FLOAT_UNALIGNED, index, value);
        }
    }

    public static double get(double @Nullable [] array, MemorySegment segment, int index) {
        return array != null ? array[index] : NATIVE.cast(segment).getAtIndex(JAVA_DOUBLE_UNALIGNED, index);
    }

    public static void set(double @Nullable [] array, MemorySegment segment, int index, double value) {
        if (array != null) {
            array[index] = value;
        } else {
            NATIVE.cast(segment).setAtIndex(JAVA_DOUBLE_UNALIGNED, index, value);
        }
    }

    public static int get(int @Nullable [] array, MemorySegment segment, int index) {
        return array != null ? array[index] : NATIVE.cast(segment).getAtIndex(JAVA_INT_UNALIGNED, index);
    }

    public static void set(int @Nullable [] array, MemorySegment segment, int index, int value) {
        if (array != null) {
            array[index] = value;
        } else {
            NATIVE.cast(segment).setAtIndex(JAVA_INT_UNALIGNED, index, value);
        }
    }

    public static long get(long @Nullable [] array, MemorySegment segment, int index) {
        return array != null ? array[index] : NATIVE.cast(segment).getAtIndex(JAVA_LONG_UNALIGNED, index);
    }

    public static void set(long @Nullable [] array, MemorySegment segment, int index, long value) {
        if (array != null) {
            array[index] = value;
        } else {
            NATIVE.cast(segment).setAtIndex(JAVA_LONG_UNALIGNED, index, value);
        }
    }

    private static @Nullable Object array(View view) {
        return view.storage(null).array();
    }
}
