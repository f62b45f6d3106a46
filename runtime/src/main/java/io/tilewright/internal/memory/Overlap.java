package io.tilewright.internal.memory;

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

    /** Whether a view that is about to be written may overlap a region of {@code data}. */
    public static boolean mayOverlap(View written, float[] data, int at, int down, int across, int rows, int cols) {
        Storage memory = written.storage;
        if (memory == null || memory.heapBase() != data || rows == 0 || cols == 0 || written.count() == 0) {
            return false;
        }
        long distance = (long) at * Float.BYTES - memory.address(written.offset);
        if (distance >= span(written, 0) || -distance >= Float.BYTES * span(down, across, rows, cols, 0)) {
            return false;
        }
        long period = Math.max(down, across);
        long spanModulo = Float.BYTES * span(down, across, rows, cols, period);
        return !separated(distance, span(written, period * Float.BYTES), spanModulo, period * Float.BYTES);
    }

    /** Whether a region of an array may overlap the other one, whose columns are adjacent. */
    public static boolean mayOverlap(
            int at,
            int down,
            int across,
            int rows,
            int cols,
            int otherAt,
            int otherDown,
            int otherRows,
            int otherCols) {
        if (rows == 0 || cols == 0 || otherRows == 0 || otherCols == 0) {
            return false;
        }
        long distance = (long) otherAt - at;
        if (distance >= span(down, across, rows, cols, 0) || -distance >= span(otherDown, 1, otherRows, otherCols, 0)) {
            return false;
        }
        long period = Math.max(Math.max(rows > 1 ? down : 1, cols > 1 ? across : 1), otherRows > 1 ? otherDown : 1);
        return !separated(
                distance,
                span(down, across, rows, cols, period),
                span(otherDown, 1, otherRows, otherCols, period),
                period);
    }

    /** Whether two views are the same elements, of the same type, in the same order. */
    public static boolean sameElements(View a, View b) {
        Storage first = a.storage;
        Storage second = b.storage;
        if (first == null || second == null || first.type() != second.type() || a.packed != b.packed) {
            return false;
        }
        boolean sameBase =
                first == second || (first.heapBase() == second.heapBase() && !hidesBase(first) && !hidesBase(second));
        boolean same = sameBase && a.hasShapeOf(b) && first.address(a.offset) == second.address(b.offset);
        for (int axis = 0; same && axis < a.ndim; axis++) {
            same = a.sizes[axis] == 1 || a.strides[axis] == b.strides[axis];
        }
        return same;
    }

    private static boolean mayShareBase(Storage a, Storage b) {
        return a.segment().isNative() == b.segment().isNative()
                && (a.heapBase() == b.heapBase() || hidesBase(a) || hidesBase(b));
    }

    /** A read-only heap segment does not tell which array it lies in. */
    private static boolean hidesBase(Storage memory) {
        return memory.heapBase() == null && !memory.segment().isNative();
    }

    private static boolean separatedByStrideOf(View source, View a, View b, long distance) {
        for (int axis = 0; axis < source.ndim; axis++) {
            long period = source.strides[axis] * DTypes.bytes(source.type(null));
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
        int bytes = DTypes.bytes(view.type(null));
        if (view.packed) {
            return PanelLayout.count(view.sizes[0], view.sizes[1]) * bytes;
        }
        long span = bytes;
        for (int axis = 0; axis < view.ndim; axis++) {
            span += reach(view.sizes[axis], view.strides[axis] * bytes, period);
        }
        return span;
    }

    private static long span(int down, int across, int rows, int cols, long period) {
        return 1 + reach(rows, down, period) + reach(cols, across, period);
    }

    private static long reach(int size, long stride, long period) {
        boolean wholePeriods = period != 0 && stride >= period && (stride == period || stride % period == 0);
        return wholePeriods ? 0 : (size - 1) * stride;
    }
}
