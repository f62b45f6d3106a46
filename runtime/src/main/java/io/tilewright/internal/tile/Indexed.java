package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/**
 * Moves single elements where a tile of ints says. Each operation checks all its indices before it writes, and goes through
 * them in row-major order. {@code into} is never a source, and ends up owned.
 */
public final class Indexed {
    private Indexed() {}

    /** A source or positions of one row stand for every row. */
    public static void takeCols(TileBuffer into, TileBuffer source, TileBuffer positions, @Nullable String at) {
        if (!areInside(positions, source.cols)) {
            throw Fault.at(
                    at,
                    "position " + firstOutside(positions, source.cols) + " of takeCols is outside a tile of "
                            + source.rows + " x " + source.cols);
        }
        into.allocate(source.rows == 1 ? positions.rows : source.rows, positions.cols, at);
        take(into, source, positions, positions.cols);
    }

    public static void gather(TileBuffer into, View from, TileBuffer indices, @Nullable String at) {
        requireIndices(from, indices, at);
        from.requireLoadsAs(into.type(), at);
        Storage memory = from.readable(at);
        into.allocate(indices.rows, indices.cols, at);
        if (isEmpty(indices)) {
            return;
        }
        if (memory.hasBlocks()) {
            gatherFromBlocks(into, memory, from.offset(), from.stride(0), indices);
        } else {
            int rows = runs(indices, into);
            IndexLoops.gather(memory, from.offset(), from.stride(0), indices, into, rows, length(indices, rows));
        }
    }

    public static void scatter(View to, TileBuffer indices, TileBuffer tile, @Nullable String at) {
        Storage memory = openForScatter(to, indices, tile, at);
        if (!isEmpty(indices)) {
            int rows = runs(indices, tile);
            IndexLoops.scatter(memory, to.offset(), to.stride(0), indices, tile, rows, length(indices, rows));
        }
    }

    public static void scatterAdd(View to, TileBuffer indices, TileBuffer tile, @Nullable String at) {
        Storage memory = openForScatter(to, indices, tile, at);
        if (!isEmpty(indices)) {
            int rows = runs(indices, tile);
            IndexLoops.add(memory, to.offset(), to.stride(0), indices, tile, rows, length(indices, rows));
        }
    }

    /** Adds {@code amount} to an element each time that it is named. */
    public static void scatterAdd(View to, TileBuffer indices, int amount, @Nullable String at) {
        requireIndices(to, indices, at);
        if (to.type(at) != DType.I32) {
            throw Fault.at(
                    at, to.describe() + " holds " + to.type(at) + ", but a scatterAdd of an int counts into I32");
        }
        Storage memory = to.writable(at);
        indices.detachFrom(to, at);
        if (!isEmpty(indices)) {
            int rows = runs(indices, indices);
            IndexLoops.count(memory, to.offset(), to.stride(0), indices, amount, rows, length(indices, rows));
        }
    }

    /** Fills the first {@code cols} columns of {@code into}, whose positions are known to be inside the source. */
    static void take(TileBuffer into, TileBuffer source, TileBuffer positions, int cols) {
        if (into.rows == 0 || cols == 0) {
            return;
        }
        int sourceDown = source.rows == 1 ? 0 : 1;
        int positionsDown = positions.rows == 1 ? 0 : 1;
        if (source.type() == DType.F32) {
            IndexLoops.takeF32(into, source, sourceDown, positions, positionsDown, into.rows, cols);
        } else if (source.type() == DType.F64) {
            IndexLoops.takeF64(into, source, sourceDown, positions, positionsDown, into.rows, cols);
        } else {
            IndexLoops.takeI32(into, source, sourceDown, positions, positionsDown, into.rows, cols);
        }
    }

    private static Storage openForScatter(View to, TileBuffer indices, TileBuffer tile, @Nullable String at) {
        requireIndices(to, indices, at);
        to.requireStores(tile.type(), at);
        Storage memory = to.writable(at);
        indices.detachFrom(to, at);
        tile.detachFrom(to, at);
        return memory;
    }

    private static void gatherFromBlocks(TileBuffer into, Storage memory, long first, long step, TileBuffer indices) {
        int[] named = (int[]) indices.data;
        for (int i = 0; i < into.rows; i++) {
            for (int j = 0; j < into.cols; j++) {
                into.storage().setDouble(into.at(i) + j, memory.getDouble(first + named[indices.at(i) + j] * step));
            }
        }
    }

    private static void requireIndices(View vector, TileBuffer indices, @Nullable String at) {
        vector.requireVectorRun(0, 0, at);
        requireOnFirstAxis(vector, indices, at);
    }

    static void requireOnFirstAxis(View tensor, TileBuffer indices, @Nullable String at) {
        int size = tensor.size(0, at);
        if (!areInside(indices, size)) {
            tensor.requireIndex(0, firstOutside(indices, size), at);
        }
    }

    private static boolean areInside(TileBuffer indices, int size) {
        int rows = runs(indices, indices);
        return isEmpty(indices) || SearchLoops.leastMargin(indices, size - 1, rows, length(indices, rows)) >= 0;
    }

    private static int firstOutside(TileBuffer indices, int size) {
        int[] named = (int[]) indices.data;
        for (int n = 0; ; n++) {
            int index = named[indices.at(n / indices.cols) + n % indices.cols];
            if (index < 0 || index >= size) {
                return index;
            }
        }
    }

    private static boolean isEmpty(TileBuffer tile) {
        return tile.rows == 0 || tile.cols == 0;
    }

    /** How many runs cover two tiles of one size: one if the rows of both lie end to end. */
    private static int runs(TileBuffer first, TileBuffer second) {
        return first.stride == first.cols && second.stride == second.cols ? 1 : first.rows;
    }

    private static int length(TileBuffer tile, int runs) {
        return runs == 1 ? tile.rows * tile.cols : tile.cols;
    }
}
