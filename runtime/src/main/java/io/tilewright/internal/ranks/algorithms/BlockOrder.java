package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/**
 * Lets a transposed or packed tensor of a block type travel as its blocks, since in row-major order it would have to be
 * quantized again. Any other tensor passes unchanged. A result is valid until the next call.
 */
final class BlockOrder {
    private final View reordered = new View();
    private final GrowingBuffer scratch = GrowingBuffer.onHeap();

    /** The elements in an order that keeps each block in one piece, and each rank's rows too. */
    View byRows(View tensor, @Nullable String at) {
        if (BlockViews.turnedAxis(tensor) == BlockViews.NONE) {
            return tensor;
        }
        BlockViews.split(reordered, withStrides(tensor, at));
        return reordered;
    }

    /** The tensor with its block axis and its last axis exchanged, which the receiver of all of it can undo in a view. */
    View blocksLast(View tensor, @Nullable String at) {
        int axis = BlockViews.turnedAxis(tensor);
        if (axis == BlockViews.NONE) {
            return tensor;
        }
        reordered.set(withStrides(tensor, at));
        reordered.exchange(axis, tensor.ndim(at) - 1);
        return reordered;
    }

    private View withStrides(View tensor, @Nullable String at) {
        if (!tensor.isPacked()) {
            return tensor;
        }
        BlockViews.wrapLike(reordered, scratch.take(tensor.type(at), tensor.count(), at), tensor, at);
        reordered.copyFrom(tensor, at);
        return reordered;
    }
}
