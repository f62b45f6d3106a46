package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.PanelLayout;

/** The loops around the microkernels, in scalar code. {@link VectorLoops} overrides them. */
class Loops {
    /** Packing takes this many rows across all the panels, so that it reads close to the order of memory. */
    private static final int PACKED_ROWS = 16;

    /** Fills whole panels, from the start of the target, from a block whose rows are contiguous. */
    final void pack(float[] source, int from, int rowStride, int depth, float[] target, int panels, int panelStride) {
        for (int k = 0; k < depth; k += PACKED_ROWS) {
            int rows = Math.min(PACKED_ROWS, depth - k);
            for (int panel = 0; panel < panels; panel++) {
                int to = panel * panelStride + k * PanelLayout.WIDTH;
                fillPanel(source, from + k * rowStride + panel * PanelLayout.WIDTH, rowStride, rows, target, to);
            }
        }
    }

    void fillPanel(float[] source, int from, int rowStride, int rows, float[] target, int to) {
        copyRows(source, from, rowStride, target, to, PanelLayout.WIDTH, rows, PanelLayout.WIDTH);
    }

    /** Copies a block whose rows are contiguous. */
    void copyRows(
            float[] source, int from, int rowStride, float[] target, int to, int targetStride, int rows, int cols) {
        FloatPlanes.copy(source, from, rowStride, 1, target, to, targetStride, 1, rows, cols);
    }

    /** Copies a block whose columns are contiguous into rows. */
    void copyColumns(
            float[] source, int from, int colStride, float[] target, int to, int targetStride, int rows, int cols) {
        FloatPlanes.copy(source, from, 1, colStride, target, to, targetStride, 1, rows, cols);
    }

    /** Adds to each of {@code count} (one to four) strided elements of y the dot product of x and a row of a matrix. */
    void addDots(
            float[] x,
            int xAt,
            float[] matrix,
            int at,
            int stride,
            int count,
            int length,
            float[] y,
            int yAt,
            int yStride) {
        int at1 = at + Math.min(1, count - 1) * stride;
        int at2 = at + Math.min(2, count - 1) * stride;
        int at3 = at + (count - 1) * stride;
        float sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
        for (int k = 0; k < length; k++) {
            float value = x[xAt + k];
            sum0 += value * matrix[at + k];
            sum1 += value * matrix[at1 + k];
            sum2 += value * matrix[at2 + k];
            sum3 += value * matrix[at3 + k];
        }
        addFirst(count, sum0, sum1, sum2, sum3, y, yAt, yStride);
    }

    static void addFirst(int count, float sum0, float sum1, float sum2, float sum3, float[] y, int yAt, int yStride) {
        int at1 = yAt + Math.min(1, count - 1) * yStride;
        int at2 = yAt + Math.min(2, count - 1) * yStride;
        int at3 = yAt + (count - 1) * yStride;
        // Spare sums repeat the last one, so reading before writing adds it only once.
        float y0 = y[yAt] + sum0, y1 = y[at1] + sum1, y2 = y[at2] + sum2, y3 = y[at3] + sum3;
        y[yAt] = y0;
        y[at1] = y1;
        y[at2] = y2;
        y[at3] = y3;
    }

    /** Adds to y a row of a matrix times a scale. */
    void addRow(float scale, float[] matrix, int at, int length, float[] y, int yAt) {
        for (int j = 0; j < length; j++) {
            y[yAt + j] += scale * matrix[at + j];
        }
    }

    /** Adds to y eight rows of a matrix, each times its element of x. */
    void addEightRows(float[] x, int xAt, float[] matrix, int at, int stride, int length, float[] y, int yAt) {
        addFourRows(x, xAt, matrix, at, stride, length, y, yAt);
        addFourRows(x, xAt + 4, matrix, at + 4 * stride, stride, length, y, yAt);
    }

    private static void addFourRows(
            float[] x, int xAt, float[] matrix, int at, int stride, int length, float[] y, int yAt) {
        float x0 = x[xAt], x1 = x[xAt + 1], x2 = x[xAt + 2], x3 = x[xAt + 3];
        int at1 = at + stride, at2 = at1 + stride, at3 = at2 + stride;
        for (int j = 0; j < length; j++) {
            y[yAt + j] += x0 * matrix[at + j] + x1 * matrix[at1 + j] + x2 * matrix[at2 + j] + x3 * matrix[at3 + j];
        }
    }
}
