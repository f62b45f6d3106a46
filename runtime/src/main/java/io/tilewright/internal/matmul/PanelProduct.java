package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.tile.TileBuffer;
import java.util.Arrays;

/** The general product: a block of B's panels stays in the cache while strips of A's rows pass over it. */
final class PanelProduct {
    private static final Tuning TUNING = Tuning.CURRENT;
    private static final Microkernel MAIN = TUNING.main();
    private static final Microkernel EDGE = TUNING.edge();
    private static final int WIDTH = PanelLayout.WIDTH;
    /** The addend, at stride 0, of a product that does not accumulate. */
    private static final float[] ZEROS = new float[WIDTH];

    private final Workspace copyOfA = new Workspace();
    private final Workspace panelsOfB = new Workspace();
    private final float[] edgeTile = new float[MAIN.rows * WIDTH];
    private final Strip strip = new Strip();

    // Where the current blocks of A and B start in the strip's arrays, and whether their product adds to c.
    private int aStart;
    private int bStart;
    private int panelStride;
    private boolean adding;

    void multiply(TileBuffer c, Operand a, Operand b, boolean accumulate) {
        if ((long) a.rows * b.cols >= WarmUp.WORTHWHILE_PRODUCTS / a.cols) {
            WarmUp.once();
        }
        int mostDepth = evenly(a.cols, TUNING.depth());
        int mostRows = a.hasContiguousRows() ? a.rows : evenly(a.rows, TUNING.copiedRows());
        int mostCols = Math.max(1, TUNING.panelFloats() / mostDepth / WIDTH) * WIDTH;
        for (int k = 0; k < a.cols; k += strip.depth) {
            strip.depth = Math.min(mostDepth, a.cols - k);
            adding = accumulate || k > 0;
            for (int row = 0, rows; row < a.rows; row += rows) {
                rows = Math.min(mostRows, a.rows - row);
                takeA(a, row, rows, k);
                for (int col = 0, cols; col < b.cols; col += cols) {
                    int lead = b.lead(col);
                    // A narrow last block would not repay its pass over A.
                    cols = b.cols - col <= mostCols + mostCols / 4 ? b.cols - col : mostCols - lead;
                    takeB(b, k, col, cols);
                    multiplyBlock(c, c.at(row) + col, rows, lead, cols);
                }
            }
        }
    }

    /** Lets go of the user's memory. */
    void clear() {
        strip.a = Workspace.NOTHING;
        strip.b = Workspace.NOTHING;
    }

    long retainedBytes() {
        return copyOfA.bytes() + panelsOfB.bytes() + strip.copyOfRows.bytes();
    }

    /** The size of near-equal blocks of at most a limit, which is a multiple of 16. */
    private static int evenly(int size, int limit) {
        return size <= limit ? size : Math.ceilDiv(Math.ceilDiv(size, Math.ceilDiv(size, limit)), 16) * 16;
    }

    private void takeA(Operand a, int row, int rows, int k) {
        if (a.hasContiguousRows()) {
            strip.a = a.data;
            strip.aStride = a.rowStride;
            aStart = a.at(row, k);
        } else {
            strip.aStride = strip.depth + Microkernel.ROW_PADDING;
            strip.a = copyOfA.take(rows * strip.aStride);
            aStart = 0;
            a.copy(row, rows, k, strip.depth, strip.a, 0, strip.aStride);
        }
    }

    /** The columns past a ragged edge keep what they held: their products are dropped. */
    private void takeB(Operand b, int k, int col, int cols) {
        strip.zeroRowFollows = !b.isInPanels();
        if (b.isInPanels()) {
            strip.b = b.data;
            panelStride = b.panelStride();
            bStart = b.at(k, col) - b.lead(col);
            return;
        }
        // The spare row also keeps the panels, which are filled side by side, out of each other's cache sets.
        panelStride = (strip.depth + 1) * WIDTH;
        strip.b = panelsOfB.take(Math.ceilDiv(cols, WIDTH) * panelStride);
        bStart = 0;
        int whole = b.hasContiguousRows() ? cols / WIDTH : 0;
        TUNING.loops().pack(b.data, b.at(k, col), b.rowStride, strip.depth, strip.b, whole, panelStride);
        for (int j = whole * WIDTH; j < cols; j += WIDTH) {
            b.copy(k, strip.depth, col + j, Math.min(WIDTH, cols - j), strip.b, j / WIDTH * panelStride, WIDTH);
        }
        for (int j = 0, end = panelStride; strip.depth % 2 == 1 && j < cols; j += WIDTH, end += panelStride) {
            Arrays.fill(strip.b, end - WIDTH, end, 0);
        }
    }

    /** The block's columns start {@code lead} columns into its first panel. */
    private void multiplyBlock(TileBuffer c, int cStart, int rows, int lead, int cols) {
        Microkernel main = MAIN.suits(strip, cols) ? MAIN : EDGE;
        for (int i = 0; i < rows; i += strip.rows) {
            int left = rows - i;
            // Two edge strips waste less than a main strip and a nearly empty one.
            boolean low = left > main.rows && left <= 2 * EDGE.rows;
            strip.rows = Math.min(left, low ? EDGE.rows : main.rows);
            strip.aAt = aStart + i * strip.aStride;
            if (strip.rows > EDGE.rows) {
                MAIN.prepare(strip);
            }
            multiplyStrip(c, cStart + i * c.stride, lead, cols);
        }
    }

    private void multiplyStrip(TileBuffer c, int cStart, int lead, int cols) {
        float[] addend = adding ? c.storage().floats() : ZEROS;
        int addendStride = adding ? c.stride : 0;
        for (int j = 0, width; j < cols; j += width) {
            int column = (lead + j) % WIDTH;
            int panel = bStart + (lead + j) / WIDTH * panelStride;
            int wanted = Math.min(WIDTH - column, cols - j);
            Microkernel kernel = strip.rows <= EDGE.rows && wanted <= EDGE.cols ? EDGE : MAIN;
            int first = Math.min(column, WIDTH - kernel.cols);
            width = Math.min(wanted, kernel.cols);
            int cAt = cStart + j;
            if (width == kernel.cols) {
                kernel.run(
                        strip,
                        panel + first,
                        addend,
                        adding ? cAt : 0,
                        addendStride,
                        c.storage().floats(),
                        cAt,
                        c.stride);
            } else {
                multiplyEdge(kernel, panel + first, column - first, width, c, cAt);
            }
        }
    }

    /** Runs a kernel on a tile of our own, of which only {@code width} columns from {@code skipped} belong to c. */
    private void multiplyEdge(Microkernel kernel, int bAt, int skipped, int width, TileBuffer c, int cAt) {
        if (adding) {
            TUNING.loops().copyRows(c.storage().floats(), cAt, c.stride, edgeTile, skipped, WIDTH, strip.rows, width);
        }
        kernel.run(strip, bAt, adding ? edgeTile : ZEROS, 0, adding ? WIDTH : 0, edgeTile, 0, WIDTH);
        TUNING.loops().copyRows(edgeTile, skipped, WIDTH, c.storage().floats(), cAt, c.stride, strip.rows, width);
    }
}
