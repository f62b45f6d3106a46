package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.tile.TileBuffer;

/** One side of a product, with any transposition applied: a matrix with two strides, or a part of a packed matrix. */
final class Operand {
    private static final int WIDTH = PanelLayout.WIDTH;
    private static final Loops LOOPS = Tuning.CURRENT.loops();

    float[] data = Workspace.NOTHING;
    int rows;
    int cols;
    /** The strides; of a packed matrix, those inside a panel. */
    int rowStride;

    int colStride;

    private int offset;
    private boolean packed;
    private boolean transposed;
    private int packedRow;
    private int packedCol;
    private int packedDepth;

    void set(TileBuffer tile, boolean transpose) {
        if (tile.plane().storage().floats() == null) {
            tile.settle(null);
        }
        Plane plane = tile.plane();
        data = plane.storage().floats();
        offset = (int) plane.first();
        rows = tile.rows;
        cols = tile.cols;
        packed = plane.isPacked();
        rowStride = rows == 1 && !packed ? cols : (int) plane.down();
        colStride = cols == 1 ? 1 : (int) plane.across();
        packedRow = plane.packedRow();
        packedCol = plane.packedCol();
        packedDepth = plane.packedDepth();
        transposed = false;
        if (transpose) {
            transpose();
        }
    }

    void transpose() {
        int oldRows = rows;
        rows = cols;
        cols = oldRows;
        int oldRowStride = rowStride;
        rowStride = colStride;
        colStride = oldRowStride;
        transposed = !transposed;
    }

    /** Lets go of the user's memory. */
    void clear() {
        data = Workspace.NOTHING;
    }

    boolean hasContiguousRows() {
        return !packed && (colStride == 1 || cols == 1);
    }

    boolean hasContiguousColumns() {
        return !packed && (rowStride == 1 || rows == 1);
    }

    /** Whether it already lies as the microkernels want B. */
    boolean isInPanels() {
        return packed && !transposed;
    }

    /** How many columns lie before this one in its panel; 0 if it has yet to be packed. */
    int lead(int col) {
        return isInPanels() ? (packedCol + col) % WIDTH : 0;
    }

    int panelStride() {
        return packedDepth * WIDTH;
    }

    int at(int row, int col) {
        if (!packed) {
            return offset + row * rowStride + col * colStride;
        }
        int k = packedRow + (transposed ? col : row);
        int j = packedCol + (transposed ? row : col);
        return offset + (int) PanelLayout.index(k, j, packedDepth);
    }

    /** Copies a block into contiguous rows. */
    void copy(int row, int rowCount, int col, int colCount, float[] target, int targetAt, int targetStride) {
        for (int i = 0, height; i < rowCount; i += height) {
            height = packed && transposed ? restOfPanel(row + i, rowCount - i) : rowCount;
            for (int j = 0, width; j < colCount; j += width) {
                width = isInPanels() ? restOfPanel(col + j, colCount - j) : colCount;
                int from = at(row + i, col + j);
                int to = targetAt + i * targetStride + j;
                if (colStride == 1) {
                    LOOPS.copyRows(data, from, rowStride, target, to, targetStride, height, width);
                } else if (rowStride == 1) {
                    LOOPS.copyColumns(data, from, colStride, target, to, targetStride, height, width);
                } else {
                    FloatPlanes.copy(data, from, rowStride, colStride, target, to, targetStride, 1, height, width);
                }
            }
        }
    }

    private int restOfPanel(int index, int limit) {
        return Math.min(limit, WIDTH - (packedCol + index) % WIDTH);
    }
}
