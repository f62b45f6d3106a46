package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.BlockFormat;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.Runs;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.tile.TileBuffer;
import java.nio.ByteOrder;

/**
 * A few vectors times a matrix, on either side. The matrix is read where it lies, in the order of its memory, and is
 * converted in registers. The sums start from zero in the workspace.
 */
final class ThinProduct {
    /** Up to this many vectors, reading the matrix for each beats packing it. */
    private static final int MOST_VECTORS = 4;

    /** Shorter runs do not repay the cost of starting a loop. */
    private static final int SHORTEST_RUN = 16;

    /** With less depth for each column of the result, adding up the lanes of dot products costs more than they save. */
    private static final int DEPTH_FOR_A_COLUMN = 24;

    /** The most terms that one sum takes in a row. */
    private static final int LONGEST_CHAIN = 1024;

    /** The most sums that each vector has under way. */
    private static final int MOST_SUMS = 2048;

    private static final int BAND = ThinLoops.BAND;

    /** A narrow matrix has deeper bands, of about this size, which repay starting their loops. */
    private static final int BAND_ELEMENTS = 2048;

    /** The loops of blocks read a scale in the machine's order of bytes. */
    private static final boolean BIG_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;

    private final Workspace workspace;
    private final int lanes;

    // The current part of the vectors, and their sums.
    private Storage x = Operand.NOTHING;
    private int xAt;
    private int xDown;
    private int vectors;
    private int depth;
    private Storage sums = Operand.NOTHING;
    private int sumsDown;

    ThinProduct(Workspace workspace) {
        this.workspace = workspace;
        lanes = workspace.lanes;
    }

    /** Does the product, if it is thin, and tells whether it did. It may then leave the operands transposed. */
    boolean multiply(TileBuffer c, Operand a, Operand b, boolean accumulate) {
        if (a.rows <= b.cols) {
            return suits(a.rows, MOST_VECTORS, b) && multiply(c, c.stride, 1, a, b, accumulate);
        }
        a.transpose();
        b.transpose();
        int most = a.hasContiguousColumns()
                ? Math.min(Math.max(MOST_VECTORS, lanes / 2), a.rows / DEPTH_FOR_A_COLUMN)
                : MOST_VECTORS;
        if (suits(b.rows, most, a)) {
            return multiply(c, 1, c.stride, b, a, accumulate);
        }
        a.transpose();
        b.transpose();
        return false;
    }

    private boolean suits(int count, int most, Operand matrix) {
        DType type = matrix.storage.type();
        if (count > most
                || (workspace.type == DType.F64) != (type == DType.F64)
                || (BIG_ENDIAN && matrix.storage.hasBlocks())) {
            return false;
        }
        if (matrix.hasContiguousColumns()) {
            return matrix.rows >= SHORTEST_RUN && !matrix.cutsBlocks();
        }
        if (matrix.isInPanelsLike(workspace.type)) {
            // The microkernels read panels of their own type where they lie, once for all rows.
            return matrix.cols >= SHORTEST_RUN && (count == 1 || type != workspace.type) && !matrix.cutsBlocks();
        }
        return matrix.cols >= SHORTEST_RUN && matrix.hasContiguousRows();
    }

    private boolean multiply(TileBuffer c, int cDown, int cAcross, Operand few, Operand matrix, boolean accumulate) {
        ThinLoops loops = ThinLoopsByType.of(matrix.storage.type());
        boolean dots = matrix.hasContiguousColumns();
        vectors = few.rows;
        // The other loops sum a band of rows at a time.
        int mostDepth = LONGEST_CHAIN * (dots ? Math.min(lanes, vectors == 1 ? 8 : 2) : BAND);
        try {
            for (int k = 0; k < few.cols; k += depth) {
                depth = Product.nextPart(few.cols - k, mostDepth);
                takeVectors(few, k);
                for (int j = 0, count; j < matrix.cols; j += count) {
                    count = Product.nextPart(matrix.cols - j, MOST_SUMS);
                    int lead = sum(loops, matrix, k, j, count);
                    for (int i = 0; i < vectors; i++) {
                        mend(matrix, k, j, count, i, i * sumsDown + lead);
                        int cAt = c.offset + i * cDown + j * cAcross;
                        workspace.deliver(sums, i * sumsDown + lead, c, cAt, cAcross, count, accumulate || k > 0);
                    }
                }
            }
        } finally {
            x = Operand.NOTHING;
        }
        return true;
    }

    private void takeVectors(Operand few, int k) {
        if (few.hasContiguousRows() && few.isArrayOf(workspace.type)) {
            x = few.storage;
            xAt = (int) few.at(0, k);
            xDown = (int) few.down;
        } else {
            x = workspace.forA(vectors * depth);
            xAt = 0;
            xDown = depth;
            few.copy(0, vectors, k, depth, x, 0, depth, workspace);
        }
    }

    /** Returns how many sums lie before that of the first column, since panels and blocks are read whole. */
    private int sum(ThinLoops loops, Operand matrix, int k, int col, int cols) {
        Storage w = matrix.storage;
        boolean dots = matrix.hasContiguousColumns();
        boolean panels = matrix.isInPanelsLike(workspace.type);
        int unit = panels ? matrix.panelWidth() : w.hasBlocks() && !dots ? BlockFormat.LENGTH : 1;
        int lead = panels ? matrix.lead(col) : (int) matrix.at(k, col) & (unit - 1);
        int count = (lead + cols + unit - 1) & -unit;
        long wAt = matrix.at(k, col) - lead;
        sumsDown = count + 8 * lanes;
        sums = workspace.forC(vectors * sumsDown);
        Object factors = Workspace.array(x);
        Object results = Workspace.array(sums);
        if (dots) {
            loops.dots(factors, xAt, xDown, w, wAt, matrix.across, results, 0, sumsDown, vectors, depth, count);
            return 0;
        }
        Runs.fill(sums, 0, 1, (long) vectors * sumsDown, 0);
        if (panels) {
            int apart = matrix.panelStride();
            loops.addPanels(
                    factors,
                    xAt,
                    xDown,
                    w,
                    wAt,
                    apart,
                    results,
                    0,
                    sumsDown,
                    vectors,
                    depth,
                    count,
                    PanelLayout.VECTORS);
            return lead;
        }
        addRows(loops, w, wAt, matrix.down, count);
        for (int i = 0, ragged = count % lanes; i < vectors && ragged != 0; i++) {
            int last = i * sumsDown + count - ragged;
            Runs.move(sums, last + lanes - ragged, sums, last, ragged);
        }
        return lead;
    }

    /** The loop for long rows takes what it can, and leaves the last rows and columns to the one for any. */
    private void addRows(ThinLoops loops, Storage w, long wAt, long down, int count) {
        Object factors = Workspace.array(x);
        Object results = Workspace.array(sums);
        int band = Math.clamp(BAND_ELEMENTS / count, BAND, 8 * BAND);
        // Sums are kept four vectors at a time, and the columns that are left must fill a vector.
        int cols = band > BAND || w.hasBlocks() ? 0 : (count % lanes == 0 ? count : count - lanes) & -(4 * lanes);
        int rows = depth - depth % BAND;
        if (cols > 0) {
            loops.addLongRows(factors, xAt, xDown, w, wAt, down, results, 0, sumsDown, vectors, rows, cols);
            loops.addScaledRows(
                    factors,
                    xAt + rows,
                    xDown,
                    w,
                    wAt + rows * down,
                    down,
                    results,
                    0,
                    sumsDown,
                    vectors,
                    depth - rows,
                    cols,
                    band);
        }
        loops.addScaledRows(
                factors, xAt, xDown, w, wAt + cols, down, results, cols, sumsDown, vectors, depth, count - cols, band);
    }

    /** The loops of F16 and of blocks are fast because they are right only where they give a finite sum. */
    private void mend(Operand matrix, int k, int col, int count, int vector, int at) {
        if (!matrix.storage.hasBlocks() && matrix.storage.type() != DType.F16) {
            return;
        }
        float[] results = (float[]) Workspace.array(sums);
        for (int j = 0; j < count; j++) {
            if (!Float.isFinite(results[at + j])) {
                results[at + j] = exactSum(matrix, k, col + j, xAt + vector * xDown);
            }
        }
    }

    private float exactSum(Operand matrix, int k, int col, int factorsAt) {
        float[] factors = (float[]) Workspace.array(x);
        double sum = 0;
        for (int i = 0; i < depth && !Double.isNaN(sum); i++) {
            sum += (double) factors[factorsAt + i] * matrix.storage.getFloat(matrix.at(k + i, col));
        }
        return (float) sum;
    }
}
