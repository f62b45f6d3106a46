package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.tile.TileBuffer;

/** A product that is too small or too narrow to repay packing. Factors that are rows of arrays are read where they lie. */
final class SmallProduct {
    private static final int MOST_TERMS = 1 << 14;
    private static final int MOST_DEPTH = 512;
    private static final int ROWS_AT_ONCE = 64;

    /** Narrower vectors may have no store under a mask. */
    private static final boolean MASKS = Platform.lanes() >= 8;

    private final Workspace workspace;

    SmallProduct(Workspace workspace) {
        this.workspace = workspace;
    }

    static boolean isSmall(int rows, int depth, int cols, int lanes) {
        // A single row would be computed four times over.
        long terms = (long) (rows == 1 ? 32 : rows) * cols;
        return isTiny(depth, cols)
                || (cols <= Workspace.MOST_ZEROS
                        && depth <= 64
                        && terms * depth <= MOST_TERMS
                        && (MASKS || cols >= lanes));
    }

    static boolean isNarrow(int cols, int lanes) {
        return MASKS && cols <= lanes;
    }

    /** Whether the product is small, not empty, and needs no copy. */
    static boolean takesInPlace(TileBuffer c, TileBuffer a, TileBuffer b) {
        int depth = a.cols;
        if (depth == 0 || c.rows == 0 || c.cols == 0 || a.isRemote() || b.isRemote() || c.isRemote()) {
            return false;
        }
        return isTiny(depth, c.cols)
                || (isSmall(c.rows, depth, c.cols, Workspace.lanes(c.type()))
                        && b.isDirect(c.cols)
                        && c.isDirect(c.cols));
    }

    static void multiplyInPlace(TileBuffer c, TileBuffer a, TileBuffer b, boolean accumulate) {
        repeat(c, 0, a, 0, b, 0, accumulate, 1);
    }

    /** Does {@code count} products like that of these tiles. Before each one, every tile moves on by its step. */
    static void repeat(
            TileBuffer c, int cStep, TileBuffer a, int aStep, TileBuffer b, int bStep, boolean accumulate, int count) {
        if (fillsVectorsWithFours(c, a, b, count * bStep)) {
            F32SmallLoops.byFours(
                    (float[]) a.data,
                    a.offset + aStep,
                    a.stride,
                    (float[]) b.data,
                    b.offset + bStep,
                    b.stride,
                    (float[]) c.data,
                    c.offset + cStep,
                    c.stride,
                    accumulate ? 1 : 0,
                    c.rows * c.cols,
                    count,
                    aStep,
                    bStep,
                    cStep);
            return;
        }
        if (isTiny(a.cols, c.cols)) {
            SmallLoops.of(c.type())
                    .byTiny(
                            a.data,
                            a.offset + aStep,
                            a.stride,
                            b.data,
                            b.offset + bStep,
                            b.stride,
                            c.data,
                            c.offset + cStep,
                            c.stride,
                            accumulate,
                            c.rows,
                            a.cols,
                            c.cols,
                            count,
                            aStep,
                            bStep,
                            cStep);
            return;
        }
        for (int i = 1; i <= count; i++) {
            run(
                    c.type(),
                    a.data,
                    a.offset + i * aStep,
                    a.stride,
                    b.data,
                    b.offset + i * bStep,
                    b.stride,
                    c.data,
                    c.offset + i * cStep,
                    c.stride,
                    accumulate,
                    c.rows,
                    a.cols,
                    c.cols);
        }
    }

    void multiply(TileBuffer c, Operand a, Operand b, boolean accumulate) {
        DType type = workspace.type;
        int cols = c.cols;
        int reach = Math.max(cols, workspace.lanes);
        for (int k = 0, depth; k < a.cols; k += depth) {
            depth = Product.nextPart(a.cols - k, MOST_DEPTH);
            boolean adds = accumulate || k > 0;
            boolean copiesB = !b.hasContiguousRows()
                    || !b.isArrayOf(type)
                    || b.at(k + depth - 1, 0) + reach > b.storage.capacity();
            Storage right = copiesB ? workspace.forB(depth * reach) : b.storage;
            if (copiesB) {
                b.copy(k, depth, 0, cols, right, 0, reach, workspace);
            }
            for (int row = 0, rows; row < c.rows; row += rows) {
                rows = Math.min(ROWS_AT_ONCE * (MOST_DEPTH / depth), Math.min(c.rows - row, MOST_TERMS / reach));
                boolean copiesA = !a.hasContiguousRows() || !a.isArrayOf(type);
                Storage left = copiesA ? workspace.forA(rows * depth) : a.storage;
                if (copiesA) {
                    a.copy(row, rows, k, depth, left, 0, depth, workspace);
                }
                boolean copiesC =
                        (long) c.at(row + rows - 1) + reach > c.storage().capacity();
                Storage sums = copiesC ? workspace.forC(rows * cols + reach) : c.storage();
                if (copiesC && adds) {
                    Planes.copy(c.storage(), c.at(row), c.stride, 1, sums, 0, cols, 1, rows, cols);
                }
                run(
                        type,
                        Workspace.array(left),
                        copiesA ? 0 : (int) a.at(row, k),
                        copiesA ? depth : (int) a.down,
                        Workspace.array(right),
                        copiesB ? 0 : (int) b.at(k, 0),
                        copiesB ? reach : (int) b.down,
                        Workspace.array(sums),
                        copiesC ? 0 : c.at(row),
                        copiesC ? cols : c.stride,
                        adds,
                        rows,
                        depth,
                        cols);
                if (copiesC) {
                    Planes.copy(sums, 0, cols, 1, c.storage(), c.at(row), c.stride, 1, rows, cols);
                }
            }
        }
    }

    /** Such as points in homogeneous coordinates. The loops for these give the same bits as those for any tiny B. */
    private static boolean fillsVectorsWithFours(TileBuffer c, TileBuffer a, TileBuffer b, int lastStep) {
        int lanes = Platform.lanes();
        int four = SmallLoops.TINY;
        return a.cols == four
                && c.cols == four
                && a.stride == four
                && c.stride == four
                && c.type() == DType.F32
                && lanes >= four
                && c.rows * four % lanes == 0
                && (long) b.at(four - 1) + lastStep + lanes <= b.storage().capacity();
    }

    private static boolean isTiny(int depth, int cols) {
        return depth <= SmallLoops.TINY && cols <= SmallLoops.TINY;
    }

    private static void run(
            DType type,
            Object a,
            int aAt,
            int aDown,
            Object b,
            int bAt,
            int bDown,
            Object c,
            int cAt,
            int cDown,
            boolean adds,
            int rows,
            int depth,
            int cols) {
        SmallLoops loops = SmallLoops.of(type);
        if (isTiny(depth, cols)) {
            loops.byTiny(a, aAt, aDown, b, bAt, bDown, c, cAt, cDown, adds, rows, depth, cols, 1, 0, 0, 0);
        } else {
            loops.inStrips(
                    a,
                    aAt,
                    aDown,
                    b,
                    bAt,
                    bDown,
                    c,
                    cAt,
                    cDown,
                    adds ? c : Workspace.zeros(type),
                    adds ? cAt : 0,
                    adds ? cDown : 0,
                    rows,
                    depth,
                    cols);
        }
    }
}
