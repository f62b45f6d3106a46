package io.tilewright.internal.memory;

import io.tilewright.DType;

/**
 * Tells whether two regions may share memory. "No" is always right. Regions whose spans cross are also compared modulo
 * a stride, which tells apart the column blocks of a matrix and interleaved views.
 */
@SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
public final class Overlap {
    private Overlap() {}

    /** False if either view is absent or empty. */
    public static boolean mayOverlap(View a, View b) {
        Storage first = a.storage;
        Storage second = b.storage;
        if (first == null || second == null || !mayShareBase(first, second) || a.count() == 0 || b.count() == 0) {
            return false;
        }
        long distance = second.address(b.offset) - first.address(a.offset);
        if (distance >= span(a, 0) || -distance >= span(b, 0)) {
            return false;
        }
        if (separatedByStrideOf(a, a, b, distance) || separatedByStrideOf(b, a, b, distance)) {
            return false;
        }
        return !(hidesBase(first) || hidesBase(second))
                || first.segment().asOverlappingSlice(second.segment()).isPresent();
    }

    /** Whether a view that is about to be written may overlap a rectangle. A packed matrix is never written. */
    public static boolean mayOverlap(View written, Plane plane) {
        Storage memory = written.storage;
        if (memory == null || !mayBeReached(plane, memory) || written.count() == 0) {
            return false;
        }
        long distance = plane.storage().address(plane.first()) - memory.address(written.offset);
        if (distance >= span(written, 0) || -distance >= span(plane, 0)) {
            return false;
        }
        long period = period(plane);
        return !separated(distance, span(written, period), span(plane, period), period);
    }

    /** The same for two rectangles, of which the second is written. */
    public static boolean mayOverlap(Plane plane, Plane written) {
        if (!mayBeReached(plane, written.storage()) || written.rows() == 0 || written.cols() == 0) {
            return false;
        }
        long distance =
                written.storage().address(written.first()) - plane.storage().address(plane.first());
        if (distance >= span(plane, 0) || -distance >= span(written, 0)) {
            return false;
        }
        long period = Math.max(period(plane), period(written));
        return !separated(distance, span(plane, period), span(written, period), period);
    }

    /** Whether two views are the same elements, of the same type, in the same order. */
    public static boolean sameElements(View a, View b) {
        Storage first = a.storage;
        Storage second = b.storage;
        if (first == null || second == null || a.packed != b.packed) {
            return false;
        }
        boolean same = startTogether(first, a.offset, second, b.offset) && a.hasShapeOf(b);
        for (int axis = 0; same && axis < a.ndim; axis++) {
            same = a.sizes[axis] == 1 || a.strides[axis] == b.strides[axis];
        }
        return same;
    }

    /** Whether two elements are one and the same, of one type. */
    static boolean startTogether(Storage a, long at, Storage b, long otherAt) {
        boolean sameBase = a == b || (a.heapBase() == b.heapBase() && !hidesBase(a) && !hidesBase(b));
        return sameBase && a.type() == b.type() && a.address(at) == b.address(otherAt);
    }

    /** A quick test, which rules most overlaps out. */
    public static boolean mayShareBase(Storage a, Storage b) {
        if (a.heapBase() != null && b.heapBase() != null) {
            return a.heapBase() == b.heapBase();
        }
        return a.segment().isNative() == b.segment().isNative();
    }

    private static boolean mayBeReached(Plane plane, Storage written) {
        return mayShareBase(plane.storage(), written) && !plane.isPacked() && plane.rows() > 0 && plane.cols() > 0;
    }

    /** The larger of its strides, in bytes. */
    private static long period(Plane plane) {
        long stride = Math.max(plane.rows() > 1 ? plane.down() : 1, plane.cols() > 1 ? plane.across() : 1);
        return DTypes.bytes(plane.storage().type(), stride);
    }

    private static long span(Plane plane, long period) {
        if (plane.storage().hasBlocks()) {
            long last = (plane.rows() - 1) * plane.down() + (plane.cols() - 1) * plane.across();
            return DTypes.bytes(plane.storage().type(), plane.first() % BlockFormat.LENGTH + last + 1);
        }
        int bytes = DTypes.bytes(plane.storage().type());
        return bytes
                + reach(plane.rows(), plane.down() * bytes, period)
                + reach(plane.cols(), plane.across() * bytes, period);
    }

    /** A read-only heap segment does not tell which array it lies in. */
    private static boolean hidesBase(Storage memory) {
        return memory.heapBase() == null && !memory.segment().isNative();
    }

    private static boolean separatedByStrideOf(View source, View a, View b, long distance) {
        for (int axis = 0; axis < source.ndim; axis++) {
            long period = DTypes.bytes(source.type(null), source.strides[axis]);
            if (source.sizes[axis] > 1 && separated(distance, span(a, period), span(b, period), period)) {
                return true;
            }
        }
        return false;
    }

    /** Whether two spans, the second starting {@code distance} after the first, miss each other modulo the period. */
    private static boolean separated(long distance, long firstSpan, long secondSpan, long period) {
        long start = Math.floorMod(distance, period);
        return start >= firstSpan && start + secondSpan <= period;
    }

    /** The bytes from the first element to the end of the last, without the axes that step by whole periods, if any. */
    private static long span(View view, long period) {
        DType type = view.type(null);
        if (view.packed) {
            return DTypes.bytes(type, PanelLayout.count(view, type));
        }
        int blockAxis = BlockViews.axis(view);
        long span = DTypes.bytes(type, 1);
        for (int axis = 0; axis < view.ndim; axis++) {
            int steps = axis == blockAxis ? view.sizes[axis] / BlockFormat.LENGTH : view.sizes[axis];
            span += reach(steps, DTypes.bytes(type, view.strides[axis]), period);
        }
        return span;
    }

    private static long reach(int size, long stride, long period) {
        boolean wholePeriods = period != 0 && stride >= period && (stride == period || stride % period == 0);
        return wholePeriods ? 0 : (size - 1) * stride;
    }
}
