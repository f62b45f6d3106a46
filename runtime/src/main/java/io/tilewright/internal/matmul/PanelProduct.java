package io.tilewright.internal.matmul;

import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.PanelLayout;
import io.tilewright.internal.memory.PanelPacker;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.tile.TileBuffer;
import org.jspecify.annotations.Nullable;

/** The general product: a block of B's panels stays in the cache while strips of A's rows pass over it. */
final class PanelProduct {
    /** The bytes of the block of B that stays in the second-level cache while the rows of A pass by. */
    private static final int BLOCK_OF_B = 256 * 1024;

    /** A copy of A has at most so many rows. Each such block packs B again. */
    private static final int COPIED_ROWS = 1024;

    /** Up to this many blocks of B, a strip is copied anew for each, which keeps the copy in the first-level cache. */
    private static final int MOST_RECOPIES = 2;

    /** Fewer columns would not repay a copy of A. */
    private static final int FEWEST_COLS_FOR_A_COPY = 32;

    /** Added to the stride of a copy, so that its rows fall in different cache sets. */
    private static final int ROW_PADDING = 16;

    /** Columns of another type are converted in pieces this deep, which stay in the first-level cache. */
    private static final int PIECE = 256;

    private final Workspace workspace;
    private final Strip strip = new Strip();
    private @Nullable KernelFamily family;

    // Where the current blocks of A and B start.
    private Storage blockOfA = Operand.NOTHING;
    private int aStart;
    private int aDown;
    private long bStart;

    /** Where the strips of that block are copied to when they are first used, if they are. */
    private @Nullable Storage copies;

    /** Whether each strip has a place of its own there. Otherwise they take turns in one that stays in the cache. */
    private boolean keepsCopies;

    PanelProduct(Workspace workspace) {
        this.workspace = workspace;
    }

    void multiply(TileBuffer c, Operand a, Operand b, boolean accumulate) {
        if (family == null) {
            family = Microkernels.of(workspace.type, PanelLayout.VECTORS);
        }
        KernelFamily kernels = family;
        boolean inPlace = a.hasContiguousRows() && a.isArrayOf(workspace.type);
        boolean packed = b.isInPanelsLike(workspace.type);
        boolean readsCopy = kernels.main.copyStride() != 0;
        boolean copiesStrips = inPlace
                && readsCopy
                && a.rows > kernels.low.rows()
                && b.cols >= FEWEST_COLS_FOR_A_COPY
                && a.cols >= workspace.lanes;
        Microkernel.Shaped tallest = inPlace && readsCopy && !copiesStrips ? kernels.low : kernels.main;
        for (int k = 0; k < a.cols; k += strip.depth) {
            strip.depth = Product.nextPart(a.cols - k, kernels.depth);
            strip.adds = accumulate || k > 0;
            int group = PanelPacker.GROUP_BYTES / DTypes.bytes(workspace.type);
            int mostCols = Math.max(1, BLOCK_OF_B / PanelPacker.GROUP_BYTES / strip.depth) * group;
            // A narrow last block would not repay its pass over A.
            int mostInLast = mostCols + mostCols / 4;
            keepsCopies = copiesStrips && b.cols > MOST_RECOPIES * mostCols + mostCols / 4;
            for (int row = 0, rows; row < a.rows; row += rows) {
                rows = inPlace && !keepsCopies ? a.rows : Product.nextPart(a.rows - row, COPIED_ROWS);
                takeA(kernels, a, inPlace, row, rows, k);
                copies = copiesStrips
                        ? workspace.forA(((keepsCopies ? rows : 0) + tallest.rows()) * tallest.copyStride())
                        : null;
                for (int col = 0, cols; col < b.cols; col += cols) {
                    int lead = packed ? b.lead(col) : 0;
                    cols = b.cols - col <= mostInLast ? b.cols - col : mostCols - lead;
                    if (!packed) {
                        pack(kernels, b, k, col, cols);
                    } else if (b.storage.type() != workspace.type) {
                        pack(kernels, b, k, col - lead, Math.ceilDiv(lead + cols, kernels.width) * kernels.width);
                    } else {
                        strip.b = b.storage;
                        strip.panelStride = b.panelStride();
                        bStart = b.at(k, col) - lead;
                    }
                    multiplyBlock(kernels, tallest, c, c.at(row) + col, rows, lead, cols);
                    if (keepsCopies && copies != null) {
                        blockOfA = copies;
                        aStart = 0;
                        aDown = tallest.copyStride();
                        copies = null;
                    }
                }
            }
        }
    }

    /** Lets go of the user's memory. */
    void clear() {
        strip.clear();
        blockOfA = Operand.NOTHING;
        copies = null;
    }

    private void takeA(KernelFamily kernels, Operand a, boolean inPlace, int row, int rows, int k) {
        if (inPlace) {
            blockOfA = a.storage;
            aDown = (int) a.down;
            aStart = (int) a.at(row, k);
        } else {
            aDown = kernels.main.copyStride() != 0 ? kernels.main.copyStride() : strip.depth + ROW_PADDING;
            blockOfA = workspace.forA((rows + kernels.main.rows()) * aDown);
            aStart = 0;
            a.copy(row, rows, k, strip.depth, blockOfA, 0, aDown, workspace);
        }
    }

    /** The columns past a ragged edge keep what they held: their products are dropped. */
    private void pack(KernelFamily kernels, Operand b, int k, int col, int cols) {
        int width = kernels.width;
        int depth = strip.depth;
        // The spare row keeps the panels, which are filled side by side, out of each other's cache sets.
        strip.panelStride = (depth + 1) * width;
        strip.b = workspace.forPanels(Math.ceilDiv(cols, width) * strip.panelStride);
        bStart = 0;
        int filled = b.hasContiguousRows()
                ? PanelPacker.fromRows(b.storage, b.at(k, col), b.down, strip.b, 0, strip.panelStride, depth, cols)
                : 0;
        for (int j = filled, at = filled / width * strip.panelStride; j < cols; j += width, at += strip.panelStride) {
            int count = Math.min(width, cols - j);
            if (!b.hasContiguousColumns() || Math.min(count, depth) < workspace.lanes) {
                b.copy(k, depth, col + j, count, strip.b, at, width, workspace);
            } else if (b.isArrayOf(workspace.type)) {
                PanelPacker.fromColumns(b.storage, b.at(k, col + j), b.across, strip.b, at, depth, count);
            } else {
                convertAndTurn(kernels, b, k, col + j, count, at);
            }
        }
    }

    private void convertAndTurn(KernelFamily kernels, Operand b, int firstRow, int col, int cols, int at) {
        int side = Math.min(cols, Math.max(workspace.lanes, 8));
        Storage piece = workspace.forPieces(side * (PIECE + ROW_PADDING));
        for (int next = 0; next < cols; next += side) {
            int j = Math.min(next, cols - side);
            for (int k = 0, depth; k < strip.depth; k += depth) {
                depth = Product.nextPart(strip.depth - k, PIECE);
                b.copyColumns(firstRow + k, depth, col + j, side, piece, PIECE + ROW_PADDING);
                PanelPacker.fromColumns(
                        piece, 0, PIECE + ROW_PADDING, strip.b, at + k * kernels.width + j, depth, side);
            }
        }
    }

    /** The block's columns start {@code lead} columns into its first panel. */
    private void multiplyBlock(
            KernelFamily kernels, Microkernel.Shaped tallest, TileBuffer c, int cStart, int rows, int lead, int cols) {
        Object source = Workspace.array(blockOfA);
        Object target = copies == null ? source : Workspace.array(copies);
        for (int i = 0; i < rows; i += strip.rows) {
            // Strips of near-equal heights leave none that is nearly empty.
            int left = rows - i;
            int high = tallest.rows();
            strip.rows = left >= high * high ? high : Math.ceilDiv(left, Math.ceilDiv(left, high));
            Microkernel.Shaped kernel = strip.rows == high ? tallest : kernels.covering(strip.rows, kernels.width);
            boolean copying = copies != null && (keepsCopies || kernel.copyStride() != 0);
            strip.a = copying ? target : source;
            strip.aDown = copying ? tallest.copyStride() : aDown;
            strip.aAt = !copying ? aStart + i * aDown : keepsCopies ? i * strip.aDown : 0;
            if (copying) {
                copyStrip(kernel, aStart + i * aDown);
            }
            multiplyStrip(kernels, kernel, c, cStart + i * c.stride, lead, cols);
        }
    }

    private void copyStrip(Microkernel.Shaped kernel, int at) {
        if (kernel.copyStride() != 0) {
            kernel.code().copyStrip(Workspace.array(blockOfA), at, aDown, strip);
        } else {
            for (int i = 0; i < strip.rows; i++) {
                System.arraycopy(
                        Workspace.array(blockOfA), at + i * aDown, strip.a, strip.aAt + i * strip.aDown, strip.depth);
            }
        }
    }

    private void multiplyStrip(
            KernelFamily kernels, Microkernel.Shaped widest, TileBuffer c, int cStart, int lead, int cols) {
        long panel = bStart;
        for (int j = 0, column = lead, count; j < cols; j += count) {
            // With the shortest vectors, a kernel covers only part of a panel.
            if (column == 0 && cols - j >= kernels.width && widest.cols() == kernels.width) {
                int panels = (cols - j) / kernels.width;
                widest.code().run(strip, panel, c.data, cStart + j, c.stride, panels);
                count = panels * kernels.width;
                panel += (long) panels * strip.panelStride;
                continue;
            }
            count = Math.min(widest.cols(), Math.min(kernels.width - column, cols - j));
            Microkernel.Shaped kernel = count == widest.cols() ? widest : kernels.covering(strip.rows, count);
            int cAt = cStart + j;
            if (count == kernel.cols()) {
                kernel.code().run(strip, panel + column, c.data, cAt, c.stride, 1);
            } else {
                int first = Math.min(column, kernels.width - kernel.cols());
                multiplyEdge(kernel, panel + first, column - first, count, c, cAt);
            }
            column += count;
            if (column == kernels.width) {
                column = 0;
                panel += strip.panelStride;
            }
        }
    }

    /** Runs a kernel on a tile of our own, of which only {@code count} columns from {@code skipped} belong to c. */
    private void multiplyEdge(Microkernel.Shaped kernel, long bAt, int skipped, int count, TileBuffer c, int cAt) {
        int down = kernel.cols();
        Storage edge = workspace.forC(kernel.rows() * down);
        if (strip.adds) {
            Planes.copy(c.storage(), cAt, c.stride, 1, edge, skipped, down, 1, strip.rows, count);
        }
        kernel.code().run(strip, bAt, Workspace.array(edge), 0, down, 1);
        Planes.copy(edge, skipped, down, 1, c.storage(), cAt, c.stride, 1, strip.rows, count);
    }
}
