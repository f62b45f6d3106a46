package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.BlockFormat;
import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.Operation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How the rows of a tensor are dealt to ranks: in near-equal parts, the first ones taking the remainder. */
final class Parts {
    private Parts() {}

    /** Where part {@code index} starts; part {@code parts} starts at the end. */
    static long start(long size, int index, int parts) {
        return size / parts * index + Math.min(index, size % parts);
    }

    static long size(long size, int index, int parts) {
        return size / parts + (index < size % parts ? 1 : 0);
    }

    /** The elements in one index of axis 0. */
    static long rowLength(View tensor, @Nullable String at) {
        long length = 1;
        for (int axis = tensor.ndim(at) - 1; axis > 0; axis--) {
            length *= tensor.extent(axis);
        }
        return length;
    }

    /** Whether {@code tensor} has the shape of {@code rows} rows of {@code model}. */
    static boolean isRowsOf(View tensor, long rows, View model, @Nullable String at) {
        boolean fits = tensor.ndim(at) == model.ndim(at) && tensor.size(0, at) == rows;
        for (int axis = 1; fits && axis < model.ndim(at); axis++) {
            fits = tensor.extent(axis) == model.extent(axis);
        }
        return fits;
    }

    /** Fails unless {@code shard} has the type of {@code whole} and the shape of this rank's part of it. */
    static void requireShard(Operation operation, Group group, View shard, View whole, @Nullable String at) {
        int rank = group.rank(at);
        long rows = size(whole.size(0, at), rank, group.size());
        requireWholeBlocks(whole, whole.size(0, at), group.size(), at);
        if (!haveOneFormat(shard, whole, at) || !isRowsOf(shard, rows, whole, at)) {
            int[] expected = whole.shape(at);
            expected[0] = (int) rows;
            throw Fault.at(
                    at,
                    "the shard of " + operation.label() + " is " + describe(shard, at) + ", but part " + rank + " of "
                            + group.size() + " of the whole, " + describe(whole, at) + ", is " + format(whole, at) + " "
                            + Arrays.toString(expected));
        }
    }

    /** Fails if dealing so many rows of the tensor to the ranks would cut a block. */
    static void requireWholeBlocks(View tensor, long rows, int parts, @Nullable String at) {
        if (BlockViews.axis(tensor) == 0 && rows % ((long) parts * BlockFormat.LENGTH) != 0) {
            throw BlockViews.cut(tensor, "dealing " + rows + " indices of that axis to " + parts + " ranks", at);
        }
    }

    /** Whether both have one type, and their blocks, if it has any, run the same way. */
    static boolean haveOneFormat(View a, View b, @Nullable String at) {
        return a.type(at) == b.type(at) && BlockViews.turnedAxis(a) == BlockViews.turnedAxis(b);
    }

    /** Whether writing one of the two could change what the other ranks read of the other. */
    static boolean clashes(Group group, View shard, View whole, @Nullable String at) {
        if (!Overlap.mayOverlap(shard, whole)) {
            return false;
        }
        long first = start(whole.extent(0), group.rank(at), group.size()) * rowLength(whole, at);
        return !(shard.isContiguous()
                && whole.isContiguous()
                && shard.storage(at).address(shard.offset())
                        == whole.storage(at).address(whole.offset() + first));
    }

    static String describe(View tensor, @Nullable String at) {
        return format(tensor, at) + " " + Arrays.toString(tensor.shape(at));
    }

    private static String format(View tensor, @Nullable String at) {
        return BlockViews.describe(tensor.type(at), BlockViews.turnedAxis(tensor));
    }
}
