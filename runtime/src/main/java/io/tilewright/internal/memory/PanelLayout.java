package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a packed matrix: f32 panels of {@link #WIDTH} columns, each row-major and as deep as the matrix has
 * rows. The last panel is padded with zeros.
 */
public final class PanelLayout {
    /** The vectors across a panel, which are those of the matmul microkernel: four with 32 registers, else two. */
    public static final int VECTORS = Platform.vectorized() && Platform.vectorRegisters() >= 32 ? 4 : 2;

    /** The columns in a panel of floats. They fill at least a cache line. */
    public static final int WIDTH = Math.max(Platform.lanes() * VECTORS, 16);

    /**
     * Where the panels start in their array. G1 gives a large array a region of its own, with a header of 16 bytes, so
     * this puts them on a cache line, and no load of a vector spans two.
     */
    static final int START = 12;

    private PanelLayout() {}

    /** The columns in a panel of F32 or F64. */
    public static int width(DType type) {
        return type == DType.F64 ? WIDTH / 2 : WIDTH;
    }

    /** How many floats a packed matrix takes. */
    public static long count(int depth, int cols) {
        return (long) Math.ceilDiv(cols, WIDTH) * WIDTH * depth;
    }

    /** Where an element lies, from the start of the panels. */
    public static long index(int row, int col, int depth) {
        return index(row, col, depth, WIDTH);
    }

    public static long index(int row, int col, int depth, int width) {
        return (long) (col & -width) * depth + (long) row * width + (col & (width - 1));
    }

    /** Writes the matrix {@code source}, packed already or not, to {@code panels}, from {@link #START}. */
    static void pack(View source, Storage panels, @Nullable String at) {
        Storage memory = source.readable(at);
        int depth = source.rows(at);
        int cols = source.cols(at);
        long rowStride = source.isPacked() ? WIDTH : source.stride(0);
        long colStride = source.isPacked() ? 1 : source.stride(1);
        for (int col = 0; depth > 0 && col < cols; col += WIDTH) {
            int width = Math.min(WIDTH, cols - col);
            int panel = START + col * depth;
            if (width < WIDTH) {
                Runs.fill(panels, panel, 1, (long) depth * WIDTH, 0);
            }
            Planes.copy(memory, source.indexOf(0, col), rowStride, colStride, panels, panel, WIDTH, 1, depth, width);
        }
    }
}
