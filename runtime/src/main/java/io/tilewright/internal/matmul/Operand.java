package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.BlockFormat;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;

/**
 * One side of a product, with any transposition applied: elements of any type, on or off the heap, that lie in a matrix
 * with two strides or in part of a matrix of panels.
 */
final class Operand {
    static final Storage NOTHING = Storage.ofArray(DType.F32, new float[0]);

    /** The columns of another type that are converted together, before they are turned into rows. */
    private static final int TURNED_COLS = 16;

    Storage storage = NOTHING;
    int rows;
    int cols;

    /** The strides; of panels, those inside one. */
    long down;

    long across;

    private long first;
    private boolean transposed;

    /** 0 unless it lies in panels. */
    private int panelDepth;

    private int panelRow;
    private int panelCol;

    void set(Plane plane, boolean transpose) {
        storage = plane.storage();
        first = plane.first();
        rows = plane.rows();
        cols = plane.cols();
        down = plane.down();
        across = plane.across();
        panelDepth = plane.packedDepth();
        panelRow = plane.packedRow();
        panelCol = plane.packedCol();
        transposed = false;
        if (transpose) {
            transpose();
        }
    }

    void transpose() {
        int oldRows = rows;
        rows = cols;
        cols = oldRows;
        long oldDown = down;
        down = across;
        across = oldDown;
        transposed = !transposed;
    }

    /** Becomes a part of itself. */
    void narrow(int row, int rowCount, int col, int colCount) {
        if (panelDepth == 0) {
            first = at(row, col);
        } else {
            panelRow += transposed ? col : row;
            panelCol += transposed ? row : col;
        }
        rows = rowCount;
        cols = colCount;
    }

    /** Lets go of the user's memory. */
    void clear() {
        storage = NOTHING;
    }

    boolean hasContiguousRows() {
        return panelDepth == 0 && (across == 1 || cols == 1);
    }

    boolean hasContiguousColumns() {
        return panelDepth == 0 && (down == 1 || rows == 1);
    }

    boolean isArrayOf(DType type) {
        return storage.type() == type && storage.array() != null;
    }

    /** Whether it lies in panels that are as wide as those of this type. */
    boolean isInPanelsLike(DType type) {
        return panelDepth != 0 && !transposed && panelWidth() == PanelLayout.width(type);
    }

    /** How many columns lie before this one in its panel. */
    int lead(int col) {
        return (panelCol + col) & (panelWidth() - 1);
    }

    /** Whether its first or last row cuts blocks that run down the columns. */
    boolean cutsBlocks() {
        return storage.hasBlocks() && ((panelDepth == 0 ? first : panelRow) | rows) % BlockFormat.LENGTH != 0;
    }

    int panelStride() {
        return panelDepth * panelWidth();
    }

    long at(int row, int col) {
        if (panelDepth == 0) {
            return first + row * down + col * across;
        }
        return first
                + PanelLayout.index(
                        panelRow + (transposed ? col : row),
                        panelCol + (transposed ? row : col),
                        panelDepth,
                        panelWidth());
    }

    /** Converts a block into contiguous rows of the workspace's type. */
    void copy(int row, int rowCount, int col, int colCount, Storage to, long toAt, int toDown, Workspace workspace) {
        boolean inPanels = panelDepth != 0;
        boolean turns =
                down == 1 && across != 1 && Math.min(rowCount, colCount) >= TURNED_COLS && !isArrayOf(workspace.type);
        for (int i = 0, height; i < rowCount; i += height) {
            height = inPanels && transposed ? Math.min(rowCount - i, panelWidth() - lead(row + i)) : rowCount;
            for (int j = 0, width; j < colCount; j += width) {
                width = inPanels && !transposed ? Math.min(colCount - j, panelWidth() - lead(col + j)) : colCount - j;
                long target = toAt + (long) i * toDown + j;
                if (turns) {
                    width = width < 2 * TURNED_COLS ? width : TURNED_COLS;
                    Storage columns = workspace.forPieces(width * height);
                    copyColumns(row + i, height, col + j, width, columns, height);
                    Planes.copy(columns, 0, 1, height, to, target, toDown, 1, height, width);
                } else {
                    Planes.copy(storage, at(row + i, col + j), down, across, to, target, toDown, 1, height, width);
                }
            }
        }
    }

    /** Converts a block that has strides, with each column becoming a row. */
    void copyColumns(int row, int rowCount, int col, int colCount, Storage to, int toDown) {
        Planes.copy(
                storage,
                at(row, col),
                /* down= */ across,
                /* across= */ down,
                to,
                0,
                toDown,
                1,
                /* rows= */ colCount,
                /* cols= */ rowCount);
    }

    int panelWidth() {
        return (int) (transposed ? across : down);
    }
}
