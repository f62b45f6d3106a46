package io.tilewright.internal.matmul;

import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.tile.TileBuffer;

/** A few vectors times a matrix, on either side. The matrix is read where it lies, in the order of its memory. */
final class ThinProduct {
    private static final Loops LOOPS = Tuning.CURRENT.loops();
    /** Up to this many rows, dot products beat transposing B. */
    private static final int MOST_DOTTED_ROWS = 4;
    /** Up to this many columns, dot products beat a microkernel whose vectors are mostly padding. */
    private static final int MOST_DOTTED_COLS = Math.max(4, Platform.lanes() / 2);
    /** Up to this many vectors, adding scaled rows beats packing B. */
    private static final int MOST_SCALED = 4;
    /** Shorter runs do not repay the cost of starting a loop. */
    private static final int SHORTEST_RUN = 16;
    /** A run that the first-level cache holds for every vector. */
    private static final int LONGEST_RUN = 2048;

    private final Workspace copies = new Workspace();

    static boolean suits(Operand a, Operand b) {
        boolean deep = a.cols >= SHORTEST_RUN;
        if (a.rows <= b.cols) {
            return b.hasContiguousColumns()
                    ? deep && a.rows <= MOST_DOTTED_ROWS
                    : b.hasContiguousRows() && b.cols >= SHORTEST_RUN && a.rows <= MOST_SCALED;
        }
        return a.hasContiguousRows()
                ? deep && b.cols <= MOST_DOTTED_COLS
                : a.hasContiguousColumns() && a.rows >= SHORTEST_RUN && b.cols == 1;
    }

    /** Adds a product that {@link #suits} to c. It may leave the operands transposed. */
    void add(TileBuffer c, Operand a, Operand b) {
        if (a.rows <= b.cols) {
            add(c, c.stride, 1, a, b);
        } else {
            a.transpose();
            b.transpose();
            add(c, 1, c.stride, b, a);
        }
    }

    long retainedBytes() {
        return copies.bytes();
    }

    private void add(TileBuffer c, int cRowStride, int cColStride, Operand vectors, Operand matrix) {
        for (int k = 0, depth; k < vectors.cols; k += depth) {
            depth = Math.min(LONGEST_RUN, vectors.cols - k);
            float[] x = vectors.data;
            int xAt = vectors.at(0, k);
            int xStride = vectors.rowStride;
            if (!vectors.hasContiguousRows()) {
                x = copies.take(vectors.rows * depth);
                xAt = 0;
                xStride = depth;
                vectors.copy(0, vectors.rows, k, depth, x, 0, depth);
            }
            if (matrix.hasContiguousColumns()) {
                // Four columns a quarter of the matrix apart make four long streams, which the prefetcher can follow.
                int apart = Math.ceilDiv(matrix.cols, 4);
                for (int j = 0; j < apart; j++) {
                    int count = j + 3 * apart < matrix.cols ? 4 : Math.ceilDiv(matrix.cols - j, apart);
                    for (int i = 0; i < vectors.rows; i++) {
                        int cAt = c.offset + i * cRowStride + j * cColStride;
                        LOOPS.addDots(
                                x,
                                xAt + i * xStride,
                                matrix.data,
                                matrix.at(k, j),
                                apart * matrix.colStride,
                                count,
                                depth,
                                c.storage().floats(),
                                cAt,
                                apart * cColStride);
                    }
                }
            } else {
                addScaledRows(c, x, xAt, xStride, vectors.rows, matrix, k, depth);
            }
        }
    }

    /** Each vector's results are contiguous here: they are a row of c, or its only column. */
    private static void addScaledRows(
            TileBuffer c, float[] x, int xAt, int xStride, int vectors, Operand matrix, int firstRow, int depth) {
        for (int j = 0, length; j < matrix.cols; j += length) {
            length = Math.min(LONGEST_RUN, matrix.cols - j);
            for (int k = 0, step; k < depth; k += step) {
                step = depth - k >= 8 ? 8 : 1;
                int at = matrix.at(firstRow + k, j);
                for (int i = 0; i < vectors; i++) {
                    int scales = xAt + i * xStride + k;
                    if (step == 8) {
                        LOOPS.addEightRows(
                                x,
                                scales,
                                matrix.data,
                                at,
                                matrix.rowStride,
                                length,
                                c.storage().floats(),
                                c.at(i) + j);
                    } else {
                        LOOPS.addRow(
                                x[scales], matrix.data, at, length, c.storage().floats(), c.at(i) + j);
                    }
                }
            }
        }
    }
}
