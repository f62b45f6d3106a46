package io.tilewright.internal.memory;

import io.tilewright.DType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a loop of {@code get} and {@code set} asks beforehand, so that it can index a tensor's array itself. */
public final class ElementArrays {
    private ElementArrays() {}

    /**
     * Whether the view has this type and so many axes, and lies in an array with the elements of its last axis adjacent.
     * Reading it can then fail only by an index.
     */
    public static boolean canRead(View view, DType type, int axes) {
        Storage memory = view.storage;
        return memory != null
                && memory.type() == type
                && memory.array() != null
                && view.ndim == axes
                && !view.packed
                && (view.strides[axes - 1] == 1 || view.sizes[axes - 1] <= 1);
    }

    public static boolean canWrite(View view, DType type, int axes) {
        return canRead(view, type, axes)
                && !view.writesForbidden
                && !view.storage(null).segment().isReadOnly();
    }

    /** Whether a vector is all of its memory. */
    public static boolean isWhole(View vector) {
        return vector.storage != null && vector.offset == 0 && vector.sizes[0] == vector.storage.capacity();
    }

    /** Whether an element has the same index in the arrays of both, which lets the JIT compiler vectorize. */
    public static boolean alike(View first, View second) {
        return first.offset == second.offset && (first.ndim != 2 || first.strides[0] == second.strides[0]);
    }

    public static float[] floats(View view) {
        return (float[]) array(view);
    }

    public static double[] doubles(View view) {
        return (double[]) array(view);
    }

    public static int[] ints(View view) {
        return (int[]) array(view);
    }

    public static long[] longs(View view) {
        return (long[]) array(view);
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

    private static Object array(View view) {
        return Objects.requireNonNull(view.storage(null).array());
    }
}
