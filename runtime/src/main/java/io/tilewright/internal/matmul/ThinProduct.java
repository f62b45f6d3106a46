package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.Runs;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.tile.TileBuffer;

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

    /** The most terms that one lane adds in a row. */
    private static final int LONGEST_CHAIN = 1024;

    /** The most sums that each vector has under way. */
    private static final int MOST_SUMS = 2048;

    /** The rows of a wide matrix that are read side by side, each a stream for the prefetcher. */
    private static final int BAND = 8;

    private final Workspace workspace;
    private final int lanes;

    // The current part of the vectors.
    private Storage x = Operand.NOTHING;
    private int xAt;
    private int xDown;

    ThinProduct(Workspace workspace) {
        this.workspace = workspace;
        lanes = workspace.lanes;
    }

    boolean suits(Operand a, Operand b) {
        boolean deep = a.cols >= SHORTEST_RUN;
        if (a.rows <= b.cols) {
            boolean wide = b.cols >= SHORTEST_RUN;
            if (b.isInPanelsOf(workspace.type)) {
                return wide && a.rows == 1;
            }
            return reads(b)
                    && a.rows <= MOST_VECTORS
                    && (b.hasContiguousColumns() ? deep : wide && b.hasContiguousRows());
        }
        if (a.hasContiguousRows()) {
            return reads(a)
                    && deep
                    && b.cols <= Math.max(MOST_VECTORS, lanes / 2)
                    && a.cols >= DEPTH_FOR_A_COLUMN * b.cols;
        }
        return reads(a) && a.hasContiguousColumns() && a.rows >= SHORTEST_RUN && b.cols <= MOST_VECTORS;
    }

    /** Does a product that {@link #suits}. It may leave the operands transposed. */
    void multiply(TileBuffer c, Operand a, Operand b, boolean accumulate) {
        try {
            if (a.rows <= b.cols) {
                multiply(c, c.stride, 1, a, b, accumulate);
            } else {
                a.transpose();
                b.transpose();
                multiply(c, 1, c.stride, b, a, accumulate);
            }
        } finally {
            x = Operand.NOTHING;
        }
    }

    private boolean reads(Operand matrix) {
        DType type = matrix.storage.type();
        return !matrix.storage.hasBlocks() && (workspace.type == DType.F32 || type == DType.F64);
    }

    private void multiply(TileBuffer c, int cDown, int cAcross, Operand vectors, Operand matrix, boolean accumulate) {
        boolean dots = matrix.hasContiguousColumns();
        int mostDepth = dots ? LONGEST_CHAIN * Math.min(lanes, vectors.rows == 1 ? 8 : 2) : LONGEST_CHAIN;
        for (int k = 0, depth; k < vectors.cols; k += depth) {
            depth = Product.nextPart(vectors.cols - k, mostDepth);
            takeVectors(vectors, k, depth);
            for (int j = 0, count; j < matrix.cols; j += count) {
                count = Product.nextPart(matrix.cols - j, MOST_SUMS);
                // Scaled rows are summed in whole groups of vectors, which may start before the first column.
                int down = count + 6 * lanes;
                Storage sums = workspace.forC(vectors.rows * down);
                int lead = 0;
                int ragged = 0;
                if (dots) {
                    ThinLoopsByType.of(matrix.storage.type())
                            .dots(
                                    Workspace.array(x),
                                    xAt,
                                    xDown,
                                    matrix.storage,
                                    matrix.at(k, j),
                                    matrix.across,
                                    Workspace.array(sums),
                                    down,
                                    vectors.rows,
                                    depth,
                                    count);
                } else if (matrix.isInPanelsOf(workspace.type)) {
                    lead = matrix.lead(j) % lanes;
                    sumPanels(matrix, k, depth, j, Math.ceilDiv(lead + count, lanes) * lanes, sums, down);
                } else {
                    ragged = count % lanes;
                    sumRows(matrix, k, depth, j, count, sums, down, vectors.rows);
                }
                for (int i = 0; i < vectors.rows; i++) {
                    if (ragged != 0) {
                        int last = i * down + count - ragged;
                        Runs.move(sums, last + lanes - ragged, sums, last, ragged);
                    }
                    workspace.deliver(
                            sums,
                            i * down + lead,
                            c,
                            c.offset + i * cDown + j * cAcross,
                            cAcross,
                            count,
                            accumulate || k > 0);
                }
            }
        }
    }

    private void takeVectors(Operand vectors, int k, int depth) {
        if (vectors.hasContiguousRows() && vectors.isArrayOf(workspace.type)) {
            x = vectors.storage;
            xAt = (int) vectors.at(0, k);
            xDown = (int) vectors.down;
        } else {
            x = workspace.forA(vectors.rows * depth);
            xAt = 0;
            xDown = depth;
            vectors.copy(0, vectors.rows, k, depth, x, 0, depth, workspace);
        }
    }

    private void sumRows(Operand matrix, int k, int depth, int col, int count, Storage sums, int down, int vectors) {
        Runs.fill(sums, 0, 1, (long) vectors * down, 0);
        int band = count <= 4 * lanes ? 8 * BAND : BAND;
        ThinLoopsByType.of(matrix.storage.type())
                .addScaledRows(
                        Workspace.array(x),
                        xAt,
                        xDown,
                        matrix.storage,
                        matrix.at(k, col),
                        matrix.down,
                        Workspace.array(sums),
                        down,
                        vectors,
                        depth,
                        count,
                        band,
                        0,
                        Integer.SIZE - 1,
                        0);
    }

    /** Starts at the vector that holds the column. Panels are padded, so whole vectors may be read. */
    private void sumPanels(Operand matrix, int k, int depth, int col, int count, Storage sums, int down) {
        Runs.fill(sums, 0, 1, down, 0);
        int lead = matrix.lead(col);
        int shift = Long.numberOfTrailingZeros(matrix.down);
        ThinLoopsByType.of(workspace.type)
                .addScaledRows(
                        Workspace.array(x),
                        xAt,
                        xDown,
                        matrix.storage,
                        matrix.at(k, col) - lead,
                        matrix.down,
                        Workspace.array(sums),
                        down,
                        1,
                        depth,
                        count,
                        depth,
                        lead & -lanes,
                        shift,
                        matrix.panelStride());
    }
}
