package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.ElementRun;
import org.jspecify.annotations.Nullable;

/**
 * Presents a tensor as contiguous elements: its own where they are, and otherwise a copy in scratch memory. One thread
 * uses it at a time.
 */
final class Staging {
    private final ElementRun elements = new ElementRun();
    private final GrowingBuffer scratch = GrowingBuffer.onHeap();
    private final View dense = new View();
    private final View piece = new View();
    private final BlockOrder order = new BlockOrder();
    private final int[] matrixShape = new int[2];
    private boolean staged;

    /** {@code shared} says that other threads will touch the elements. */
    ElementRun read(View tensor, boolean shared, @Nullable String at) {
        return readAs(tensor.type(at), tensor, shared, at);
    }

    ElementRun readAs(DType type, View tensor, boolean shared, @Nullable String at) {
        View ordered = order.byRows(tensor, at);
        Storage memory = ordered.readable(at);
        return memory.type() == type && isUsable(ordered, memory, shared)
                ? inPlace(ordered, memory)
                : copy(type, ordered, at);
    }

    /** Always a copy, for a source that its call overwrites. */
    ElementRun copy(DType type, View tensor, @Nullable String at) {
        View ordered = order.byRows(tensor, at);
        stage(type, ordered, at);
        dense.copyFrom(ordered, at);
        return elements;
    }

    /** Elements to be overwritten; {@link #writeBack} must follow. */
    ElementRun write(View tensor, @Nullable String at) {
        return writeAs(tensor.type(at), tensor, at);
    }

    ElementRun writeAs(DType type, View tensor, @Nullable String at) {
        Storage memory = tensor.writable(at);
        return memory.type() == type && tensor.isContiguous() ? inPlace(tensor, memory) : stage(type, tensor, at);
    }

    void writeBack(View tensor, @Nullable String at) {
        if (staged) {
            order.byRows(tensor, at).copyFrom(dense, at);
        }
    }

    /** Scratch for a tensor's elements, to be filled by {@link #pack} or emptied by {@link #unpack}. */
    ElementRun stage(DType type, View model, @Nullable String at) {
        Storage memory = scratch.take(type, model.count(), at);
        dense.wrapLike(memory, order.byRows(model, at), at);
        staged = true;
        return elements.set(memory, 0, model.count());
    }

    /** Copies a slice of the tensor into the staged elements, from {@code first} on. */
    void pack(View tensor, int axis, int start, int size, long first, @Nullable String at) {
        dense.copyFrom(locate(tensor, axis, start, size, first, at), at);
        piece.clear();
    }

    /** Copies the staged elements from {@code first} on into a slice of the tensor. */
    void unpack(View tensor, int axis, int start, int size, long first, @Nullable String at) {
        locate(tensor, axis, start, size, first, at).copyFrom(dense, at);
        piece.clear();
    }

    /** A tensor without gaps, of the model's type, shape and block axis, in scratch memory, with undefined contents. */
    View like(View model, @Nullable String at) {
        BlockViews.wrapLike(dense, scratch.take(model.type(at), model.count(), at), model, at);
        return dense;
    }

    /** A contiguous matrix in scratch memory, with undefined contents. */
    View matrix(DType type, int rows, int cols, @Nullable String at) {
        matrixShape[0] = rows;
        matrixShape[1] = cols;
        dense.wrap(scratch.take(type, (long) rows * cols, at), 0, matrixShape, at);
        return dense;
    }

    /** Returns the slice, and makes {@link #dense} its place among the staged elements. */
    private View locate(View tensor, int axis, int start, int size, long first, @Nullable String at) {
        piece.slice(tensor, axis, start, size, at);
        View ordered = order.byRows(piece, at);
        dense.wrapLike(dense.storage(at), first, ordered, at);
        return ordered;
    }

    private ElementRun inPlace(View tensor, Storage memory) {
        staged = false;
        return elements.set(memory, tensor.count() == 0 ? 0 : tensor.offset(), tensor.count());
    }

    private static boolean isUsable(View tensor, Storage memory, boolean shared) {
        return tensor.isContiguous() && !(shared && memory.isConfined());
    }
}
