package io.tilewright.internal.memory;

import io.tilewright.DType;
import org.jspecify.annotations.Nullable;

/** Copies matrices, and stacks of them, into and out of {@link PanelLayout}. */
public final class Packing {
    private Packing() {}

    /** How many elements a storage needs to hold {@code source} as panels of a type; fails if it cannot be packed so. */
    public static int count(View source, DType type, @Nullable String at) {
        if (source.ndim(at) < 2) {
            throw source.fault(
                    "must be a matrix, or a stack of them, to be packed, but has the shape " + source.shapeText(), at);
        }
        if (type == DType.U8 || type == DType.I32 || type == DType.I64) {
            throw source.fault("can be packed as F32, F64, F16, BF16, I8, Q8_0 or Q4_0, but not as " + type, at);
        }
        if (!DTypes.fitsFloat(source.type(at)) && source.type(at) != DType.F64) {
            throw source.wrongType("only the types that matmul reads can be packed; convert it with to(dtype)", at);
        }
        if (DTypes.hasBlocks(type) && source.sizes[source.ndim - 2] % BlockFormat.LENGTH != 0) {
            throw source.fault(
                    "has the shape " + source.shapeText() + ", but packed blocks of " + type
                            + " run down the columns, so the rows must be a multiple of " + BlockFormat.LENGTH,
                    at);
        }
        long count = source.count() > Storage.MAX_ARRAY_LENGTH
                ? source.count()
                : PanelLayout.start(type) + PanelLayout.count(source, type);
        if ((DTypes.hasBlocks(type) ? Math.max(count, DTypes.bytes(type, count)) : count) > Storage.MAX_ARRAY_LENGTH) {
            throw source.fault("is too large to pack: its shape is " + source.shapeText() + "; pack it in parts", at);
        }
        return (int) count;
    }

    /** Makes {@code into} a packed copy of {@code source} in new memory. */
    public static void pack(View into, View source, DType type, @Nullable String at) {
        pack(into, source, Storage.allocatePanels(type, count(source, type, at), at), at);
    }

    /** The same in {@code panels}, an array of at least {@link #count} elements that is apart from the source. */
    public static void pack(View into, View source, Storage panels, @Nullable String at) {
        DType type = panels.type();
        source.readable(at);
        boolean ready = panels.hasBlocks()
                ? !source.packed && source.type(at) == type && BlockViews.axis(source) == source.ndim - 2
                : !source.packed || PanelLayout.width(source.type(at)) == PanelLayout.width(type);
        View from = ready ? source : byColumns(source, type, at);
        into.becomeDense(panels, PanelLayout.start(type), from.sizes, from.ndim);
        into.packed = true;
        PanelLayout.setStrides(into, type);
        if (from.count() > 0) {
            copyStack(from, from.offset, into, into.offset, 0);
        }
    }

    /** Whether {@link #unpack} can copy to this view: it has no blocks, or it takes the packed ones as they are. */
    static boolean unpacks(View packed, View to) {
        return !to.storage(null).hasBlocks()
                || (packed.type(null) == to.type(null) && BlockViews.axis(to) == to.ndim - 2);
    }

    static void unpack(View packed, View to) {
        copyStack(packed, packed.offset, to, to.offset, 0);
    }

    /** A copy in which each column is a run of memory. */
    private static View byColumns(View source, DType type, @Nullable String at) {
        int[] shape = source.shape(at);
        shape[shape.length - 2] = source.sizes[shape.length - 1];
        shape[shape.length - 1] = source.sizes[shape.length - 2];
        View copy = View.zeros(type, shape, at);
        copy.transpose(copy, at);
        copy.copyFrom(source, at);
        return copy;
    }

    private static void copyStack(View from, long at, View to, long toAt, int first) {
        int axis = Copies.skipSingles(to, first, to.ndim - 2);
        if (axis == to.ndim - 2) {
            copyMatrix(from, at, to, toAt);
            return;
        }
        for (int i = 0; i < to.sizes[axis]; i++) {
            copyStack(from, at + i * from.strides[axis], to, toAt + i * to.strides[axis], axis + 1);
        }
    }

    /** Goes panel by panel. If both sides are packed, their panels are equally wide. */
    private static void copyMatrix(View from, long at, View to, long toAt) {
        Storage source = from.storage(null);
        Storage target = to.storage(null);
        int down = to.ndim - 2;
        int across = to.ndim - 1;
        int depth = to.sizes[down];
        int width = PanelLayout.width(to.packed ? target.type() : source.type());
        boolean fills = to.packed && !from.packed && from.strides[across] == 1;
        int filled = fills
                ? PanelPacker.fromRows(
                        source, at, from.strides[down], target, toAt, depth * width, depth, to.sizes[across])
                : 0;
        for (int col = filled, cols; col < to.sizes[across]; col += cols) {
            cols = Math.min(width, to.sizes[across] - col);
            long start = at + col * (from.packed ? depth : from.strides[across]);
            long toStart = toAt + col * (to.packed ? depth : to.strides[across]);
            if (!target.hasBlocks()) {
                if (to.packed && cols < width) {
                    Runs.fill(target, toStart, 1, (long) depth * width, 0);
                }
                Planes.copy(
                        source,
                        start,
                        from.strides[down],
                        from.strides[across],
                        target,
                        toStart,
                        to.strides[down],
                        to.strides[across],
                        depth,
                        cols);
            } else if (to.packed) {
                BlockPanels.fill(target, toStart, source, start, from.strides[across], depth, cols);
            } else {
                BlockPanels.drain(source, start, target, toStart, to.strides[across], depth, cols);
            }
        }
    }
}
