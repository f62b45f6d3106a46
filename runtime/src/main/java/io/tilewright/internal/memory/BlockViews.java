package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.BlockFormat.LENGTH;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the blocks of a view of Q8_0 or Q4_0 whole. Such a view starts at a block. One axis has the stride 1 and whole
 * blocks, and the others step by whole blocks.
 */
public final class BlockViews {
    /** The block axis of a type that has no blocks. */
    public static final int NONE = -1;

    private BlockViews() {}

    /** The axis that the blocks run along, or {@link #NONE}. Those of a packed matrix run down its columns. */
    public static int axis(Layout view) {
        Storage memory = view.storage;
        if (memory == null || !memory.hasBlocks()) {
            return NONE;
        }
        return view.packed ? view.ndim - 2 : axis(view.sizes, view.strides, view.ndim);
    }

    /** The axis that the blocks run along, if that is not the last one as in a new tensor, and otherwise {@link #NONE}. */
    public static int turnedAxis(Layout view) {
        int axis = axis(view);
        return axis == view.ndim - 1 ? NONE : axis;
    }

    /** How messages name a type whose blocks run along a {@link #turnedAxis}. */
    public static String describe(DType type, int turnedAxis) {
        return turnedAxis == NONE ? type.name() : type + " with its blocks along axis " + turnedAxis;
    }

    /** Fails unless a row-major tensor of the type can have the first {@code axes} sizes as its shape. */
    public static void requireShape(DType type, int[] sizes, int axes, @Nullable String at) {
        if (DTypes.hasBlocks(type) && (axes == 0 || sizes[axes - 1] % LENGTH != 0)) {
            throw Fault.at(
                    at,
                    "the shape " + Arrays.toString(Arrays.copyOf(sizes, axes)) + " does not suit " + type
                            + ", whose last axis must be a multiple of its blocks' " + LENGTH + " elements");
        }
    }

    /** Fails if a view of this run of an axis would hold part of a block. */
    static void requireWhole(Layout view, int axis, int start, int size, @Nullable String at) {
        if (axis == axis(view) && (start % LENGTH != 0 || size % LENGTH != 0)) {
            throw cut(view, "a view of " + (size == 1 ? "index " + start : Ranges.describe(start, size)), at);
        }
    }

    /** Fails if the view's elements would not lie in whole blocks under another shape and its strides. */
    static void requireWhole(Layout view, int[] shape, long[] strides, @Nullable String at) {
        if (axis(view) != NONE && axis(shape, strides, shape.length) == NONE) {
            throw cut(view, "the shape " + Arrays.toString(shape), at);
        }
    }

    /** The failure for something that would cut the view's blocks. */
    public static KernelException cut(Layout view, String what, @Nullable String at) {
        return view.fault(
                "holds " + view.type(at) + " in blocks of " + LENGTH + " elements along axis " + axis(view) + " of "
                        + view.shapeText() + ", and " + what + " would cut a block",
                at);
    }

    /** The failure for a write of single elements. */
    static KernelException notWritable(Layout view, String writer, @Nullable String at) {
        return view.wrongType(
                writer + " cannot write to it, since a block of " + LENGTH
                        + " elements shares one scale; quantize with copyFrom or to(dtype)",
                at);
    }

    /**
     * Makes {@code into} the same elements with one more axis, the last, which runs along each block. In row-major order
     * it has each block in one piece, and any whole rows of the source are still one run.
     */
    public static void split(View into, View source) {
        int axis = axis(source);
        int axes = source.ndim;
        into.set(source);
        if (into.sizes.length == axes) {
            into.sizes = Arrays.copyOf(into.sizes, axes + 1);
            into.strides = Arrays.copyOf(into.strides, axes + 1);
        }
        into.ndim++;
        into.sizes[axis] /= LENGTH;
        into.strides[axis] = LENGTH;
        into.sizes[axes] = LENGTH;
        into.strides[axes] = 1;
    }

    /** Makes {@code into} a view without gaps of the start of {@code memory}, with the model's shape and block axis. */
    public static void wrapLike(View into, Storage memory, View model, @Nullable String at) {
        int axis = axis(model);
        int last = model.ndim(at) - 1;
        if (axis == NONE || axis == last) {
            into.wrapLike(memory, model, at);
            return;
        }
        into.set(model);
        into.exchange(axis, last);
        into.wrapLike(memory, into, at);
        into.exchange(axis, last);
    }

    private static int axis(int[] sizes, long[] strides, int axes) {
        int axis = axes - 1;
        while (axis >= 0 && (strides[axis] != 1 || sizes[axis] == 1)) {
            axis--;
        }
        return axis >= 0 && sizes[axis] % LENGTH == 0 ? axis : NONE;
    }
}
