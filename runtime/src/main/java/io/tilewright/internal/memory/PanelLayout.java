package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.platform.Platform;

/**
 * The layout of a packed matrix: panels of {@link #width} columns, each row-major and as deep as the matrix has rows. The
 * last panel is padded with zeros. The elements of a block type are numbered in the same way, and lie as {@link
 * BlockPanels} says.
 */
public final class PanelLayout {
    /** The vectors across a panel, which are those of the matmul microkernel: four with 32 registers, else two. */
    public static final int VECTORS = Platform.vectorized() && Platform.vectorRegisters() >= 32 ? 4 : 2;

    /** The columns in a panel of any type but F64. As floats, they fill at least a cache line. */
    public static final int WIDTH = Math.max(Platform.lanes() * VECTORS, 16);

    /**
     * The bytes before the panels in their array. G1 gives a large array a region of its own, with a header of 16 bytes,
     * so this puts them on a cache line, and no load of a vector spans two.
     */
    private static final int MARGIN = 48;

    private PanelLayout() {}

    public static int width(DType type) {
        return type == DType.F64 ? WIDTH / 2 : WIDTH;
    }

    /** Where an element lies, from the start of the panels. */
    public static long index(int row, int col, int depth, int width) {
        return (long) (col & -width) * depth + (long) row * width + (col & (width - 1));
    }

    /** Where the first panel starts in its storage. */
    static int start(DType type) {
        return DTypes.hasBlocks(type) ? 0 : MARGIN / DTypes.bytes(type);
    }

    /** The elements that the view's matrices take as panels of a type, padding included. */
    static long count(Layout view, DType type) {
        int cols = view.sizes[view.ndim - 1];
        return cols == 0 ? 0 : view.count() / cols * padded(cols, type);
    }

    /** Gives a view the strides of panels: those between its matrices, and then those inside a panel. */
    static void setStrides(Layout view, DType type) {
        int last = view.ndim - 1;
        view.strides[last] = 1;
        view.strides[last - 1] = width(type);
        long stride = padded(view.sizes[last], type) * view.sizes[last - 1];
        for (int axis = last - 2; axis >= 0; axis--) {
            view.strides[axis] = stride;
            stride *= view.sizes[axis];
        }
    }

    private static long padded(int cols, DType type) {
        return (long) Math.ceilDiv(cols, width(type)) * width(type);
    }
}
