package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Finds the leading elements of each row of floats or doubles. NaN comes first, the two zeros are equal, and ties go to
 * the lower position. {@code into} is never a source, and ends up owned.
 */
public final class Top {
    /** Vector code looks through this many elements at a time, and scalar code through the rest of a chunk with a find. */
    private static final int SHORTEST_CHUNK = 32;

    private static final int LONGEST_CHUNK = 512;

    private Top() {}

    /** An int column of each row's first maximum, counting from {@code firstIndex}; -1 if the row is empty. */
    public static void argMax(TileBuffer into, TileBuffer source, int firstIndex, @Nullable String at) {
        if (isEmpty(into, source, at)) {
            return;
        }
        if (source.type() == DType.F32) {
            SearchLoops.argMaxF32(into, source, firstIndex, source.rows, source.cols);
        } else {
            SearchLoops.argMaxF64(into, source, firstIndex, source.rows, source.cols);
        }
    }

    public static void argMin(TileBuffer into, TileBuffer source, int firstIndex, @Nullable String at) {
        if (isEmpty(into, source, at)) {
            return;
        }
        if (source.type() == DType.F32) {
            SearchLoops.argMinF32(into, source, firstIndex, source.rows, source.cols);
        } else {
            SearchLoops.argMinF64(into, source, firstIndex, source.rows, source.cols);
        }
    }

    /** The positions of each row's {@code k} largest elements, and -1 past its length. {@code scratch} holds doubles. */
    public static void positions(TileBuffer into, TileBuffer scratch, TileBuffer source, int k, @Nullable String at) {
        if (k < 0) {
            throw Fault.at(at, "the k of rowTop and rowArgTop must not be negative, but is " + k);
        }
        into.allocate(source.rows, k, at);
        int kept = Math.min(k, source.cols);
        if (kept < k) {
            into.fill(-1);
        }
        for (int row = 0; row < source.rows && kept > 0; row++) {
            scratch.allocate(1, kept, at);
            select(source, source.at(row), (double[]) scratch.data, (int[]) into.data, into.at(row), kept);
        }
    }

    /** The elements at what {@link #positions} gave, and negative infinity past a row's length. */
    public static void values(TileBuffer into, TileBuffer source, TileBuffer positions, @Nullable String at) {
        into.allocate(positions.rows, positions.cols, at);
        if (source.cols < positions.cols) {
            into.fill(Double.NEGATIVE_INFINITY);
        }
        Indexed.take(into, source, positions, Math.min(source.cols, positions.cols));
    }

    private static boolean isEmpty(TileBuffer column, TileBuffer source, @Nullable String at) {
        column.allocate(source.rows, 1, at);
        if (source.cols == 0) {
            column.fill(-1);
        }
        return source.rows == 0 || source.cols == 0;
    }

    /** Keeps the best so far in a heap, whose root is the worst of them: {@code values}, and {@code positions} from {@code out} on. */
    private static void select(TileBuffer source, int start, double[] values, int[] positions, int out, int kept) {
        for (int j = kept - 1; j >= 0; j--) {
            sink(values, positions, out, kept, j, element(source, start + j), j);
        }
        int j = kept;
        while (j < source.cols && !Double.isNaN(values[0])) {
            // In a random order, one element in j / kept gets into the heap. Most chunks should have none.
            int chunk = Math.min(j / kept / 2, LONGEST_CHUNK);
            int end = j + Math.min(Math.max(chunk, SHORTEST_CHUNK), source.cols - j);
            if (chunk >= SHORTEST_CHUNK) {
                j += source.data instanceof float[] floats
                        ? SearchLoops.firstAboveF32(floats, start + j, (float) values[0], end - j)
                        : SearchLoops.firstAboveF64((double[]) source.data, start + j, values[0], end - j);
            }
            while ((j = nextAbove(source, start + j, start + end, values[0]) - start) < end) {
                if (!Double.isNaN(values[0])) {
                    sink(values, positions, out, kept, 0, element(source, start + j), j);
                }
                j++;
            }
        }
        for (int last = kept - 1; last > 0; last--) {
            int worst = positions[out];
            sink(values, positions, out, last, 0, values[last], positions[out + last]);
            positions[out + last] = worst;
        }
    }

    private static int nextAbove(TileBuffer source, int from, int end, double threshold) {
        int index = from;
        if (source.data instanceof float[] floats) {
            float narrow = (float) threshold;
            while (index < end && floats[index] <= narrow) {
                index++;
            }
        } else if (source.data instanceof double[] doubles) {
            while (index < end && doubles[index] <= threshold) {
                index++;
            }
        }
        return index;
    }

    /** Puts an element in the heap at {@code hole}, or as far below it as it belongs. */
    private static void sink(
            double[] values, int[] positions, int out, int size, int hole, double value, int position) {
        int parent = hole;
        for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
            if (child + 1 < size
                    && isWorse(values[child + 1], positions[out + child + 1], values[child], positions[out + child])) {
                child++;
            }
            if (isWorse(value, position, values[child], positions[out + child])) {
                break;
            }
            values[parent] = values[child];
            positions[out + parent] = positions[out + child];
            parent = child;
        }
        values[parent] = value;
        positions[out + parent] = position;
    }

    private static boolean isWorse(double value, int position, double other, int otherPosition) {
        if (Math.abs(value - other) > 0) {
            return value < other;
        }
        return Double.isNaN(value) == Double.isNaN(other) ? position > otherPosition : Double.isNaN(other);
    }

    private static double element(TileBuffer source, int index) {
        return source.data instanceof float[] floats ? floats[index] : ((double[]) source.data)[index];
    }
}
