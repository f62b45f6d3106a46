package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.internal.memory.Runs;
import io.tilewright.internal.memory.Spares;
import io.tilewright.internal.tile.Sweep.Axes;
import io.tilewright.internal.tile.Sweep.Fold;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Presents rows that are narrower than a vector, and lie end to end, as long runs, so that a fused loop fills its lanes.
 * A broadcast operand is written out to the length of a piece, and a fold is made of what the loop has stored. It is used
 * like a {@link Sweep}, on tiles that are not remote.
 */
public final class NarrowRows extends Pieces {
    private static final int WIDEST = 7;
    /** Fewer rows do not repay the preparations. */
    private static final int FEWEST_ROWS = 16;
    /** A piece of each of several operands then fits the first-level cache. */
    private static final int PIECE_ROWS = 256;

    private static final Spares<NarrowRows> SPARES = new Spares<>();

    private Operand[] operands = {};
    private int count;

    private int allRows;
    private int cols;
    private int row;
    private int rows;

    private NarrowRows() {}

    /** {@code lanes} are those of the loop's vectors. */
    public static boolean suit(int rows, int cols, int lanes) {
        return cols < lanes && cols <= WIDEST && cols > 0 && rows >= FEWEST_ROWS;
    }

    public static NarrowRows over(int rows, int cols) {
        NarrowRows spare = SPARES.take();
        NarrowRows narrow = spare == null ? new NarrowRows() : spare;
        narrow.allRows = rows;
        narrow.cols = cols;
        narrow.count = 0;
        narrow.row = 0;
        narrow.rows = 0;
        return narrow;
    }

    public NarrowRows read(TileBuffer tile, Axes axes) {
        return add(tile, axes, null);
    }

    public NarrowRows write(TileBuffer tile) {
        return add(tile, Axes.BOTH, null);
    }

    /** The loop stores the elements that are to be folded into {@code tile}. A row must hold the fold's start. */
    public NarrowRows fold(TileBuffer tile, Axes axes, Fold fold) {
        return add(tile, axes, fold);
    }

    /** The loop returns a fold of all elements, which goes to {@link #add(double)}. */
    public NarrowRows foldAll(Fold fold) {
        total.start(fold, 1);
        return this;
    }

    @Override
    boolean prepareNext() {
        for (int i = 0; i < count && rows > 0; i++) {
            operands[i].finish(row, rows, cols);
        }
        row += rows;
        rows = Math.min(PIECE_ROWS, allRows - row);
        for (int i = 0; i < count && rows > 0; i++) {
            operands[i].prepare(row, rows, cols);
        }
        return rows > 0;
    }

    /** The current piece of the operand with this number, as one row. */
    public TileBuffer piece(int operand) {
        return operands[operand].piece;
    }

    public int length() {
        return rows * cols;
    }

    @Override
    public void end() {
        for (int i = 0; i < count; i++) {
            operands[i].clear();
        }
        SPARES.giveBack(this);
    }

    private NarrowRows add(TileBuffer tile, Axes axes, @Nullable Fold fold) {
        if (count == operands.length) {
            operands = Arrays.copyOf(operands, count + 1);
            operands[count] = new Operand();
        }
        operands[count++].set(tile, axes, fold);
        return this;
    }

    private static final class Operand {
        final TileBuffer piece = new TileBuffer(DType.F32);
        private TileBuffer whole = piece;
        private Axes axes = Axes.BOTH;
        private @Nullable Fold fold;

        void set(TileBuffer tile, Axes tileAxes, @Nullable Fold tileFold) {
            whole = tile;
            axes = tileAxes;
            fold = tileFold;
            piece.holding(tile.type());
        }

        void prepare(int row, int rows, int cols) {
            int length = rows * cols;
            if (axes == Axes.BOTH) {
                piece.point(whole.storage(), whole.at(row), length, 1, length);
            } else if (axes == Axes.NEITHER) {
                piece.point(whole.storage(), whole.offset, 1, 1, 1);
            } else {
                // The first piece is the longest, so a row that was repeated for it stays.
                piece.allocate(1, length, null);
                if (fold == null && axes == Axes.COLUMN) {
                    NarrowLoops.spread(piece.data, whole.data, whole.at(row), rows, cols);
                } else if (fold == null && row == 0) {
                    Runs.move(whole.storage(), whole.offset, piece.storage(), 0, cols);
                    Runs.repeat(piece.storage(), 0, cols, length);
                }
            }
        }

        void finish(int row, int rows, int cols) {
            if (fold != null) {
                boolean down = axes == Axes.ROW;
                NarrowLoops.fold(fold, down, piece.data, whole.data, whole.at(down ? 0 : row), rows, cols);
            }
        }

        void clear() {
            whole = piece;
            piece.release();
        }
    }
}
