package io.tilewright.internal.tile;

import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Spares;
import io.tilewright.internal.platform.Platform;
import java.util.Arrays;

/**
 * Runs a fused loop over its tiles piece by piece, where it cannot run over them whole. Remote tiles are converted in
 * pieces that stay in the first-level cache, and a long sum is cut before its rounding errors can add up. Generated code
 * names the operands in the order of the loop's parameters, and then calls the loop once for each {@link #next} piece.
 */
public final class Sweep extends Pieces {
    /**
     * With these two, no accumulator adds more than about 1,540 terms, and so many roundings of a float stay under 1e-4
     * of the terms' magnitudes.
     */
    private static final int LONGEST_RUN = 1024 * Math.max(1, Platform.lanes() / 2);

    private static final int MOST_ROWS = 512;

    /** The elements of a piece that is converted. */
    private static final int PIECE = 2048;

    /** Where pieces should have several rows, they are this wide. */
    private static final int NARROW_PIECE = 128;

    private static final Spares<Sweep> SPARES = new Spares<>();

    /** Which of the loop's axes a tile has. */
    public enum Axes {
        BOTH,
        /** One row, which stands for all. */
        ROW,
        COLUMN,
        NEITHER
    }

    public enum Fold {
        SUM(0),
        PROD(1),
        MAX(Double.NEGATIVE_INFINITY),
        MIN(Double.POSITIVE_INFINITY);

        /** What a fold of nothing gives. As an int, an infinity is the end of the range. */
        public final double identity;

        Fold(double identity) {
            this.identity = identity;
        }
    }

    private SweptTile[] operands = {};
    private int count;

    private int allRows;
    private int allCols;
    private boolean mayTurn;
    private boolean isColumn;
    private boolean reachesOffHeap;
    private boolean folds;

    /** Whether a fold gives one value for each column, so that pieces go down a band of columns first. */
    private boolean downFirst;

    private int height;
    private int width;
    private int row;
    private int col;
    private int rows;
    private int cols;
    private boolean started;

    private Sweep() {}

    /** Whether a sum over a run of this length needs a sweep. */
    public static boolean isLongRun(int length) {
        return length > LONGEST_RUN;
    }

    /** Whether a sum over so many rows does. */
    public static boolean isManyRows(int rows) {
        return rows > MOST_ROWS;
    }

    public static Sweep over(int rows, int cols) {
        Sweep spare = SPARES.take();
        Sweep sweep = spare == null ? new Sweep() : spare;
        sweep.allRows = rows;
        sweep.allCols = cols;
        sweep.count = 0;
        sweep.mayTurn = false;
        sweep.isColumn = false;
        sweep.reachesOffHeap = false;
        sweep.folds = false;
        sweep.downFirst = false;
        sweep.started = false;
        return sweep;
    }

    /** A sweep of a loop whose one run goes down a column. */
    public static Sweep down(int rows) {
        Sweep sweep = over(rows, 1);
        sweep.isColumn = true;
        return sweep;
    }

    public Sweep read(TileBuffer tile, Axes axes) {
        add().read(tile, axes);
        return this;
    }

    public Sweep write(TileBuffer tile) {
        add().write(tile);
        return this;
    }

    /** The loop folds into {@code tile}, which is a row or a column. Folds into both kinds cannot share a loop. */
    public Sweep fold(TileBuffer tile, Axes axes, Fold fold) {
        add().fold(tile, axes, fold);
        folds = true;
        downFirst |= axes == Axes.ROW || (axes == Axes.NEITHER && allCols == 1);
        return this;
    }

    /** The loop returns a fold of all elements, which goes to {@link #add(double)}. */
    public Sweep foldAll(Fold fold) {
        total.start(fold, 1);
        folds = true;
        return this;
    }

    /** The loop does the same to every element, so it may just as well run down the columns. */
    public Sweep inAnyOrder() {
        mayTurn = true;
        return this;
    }

    /** The loop takes {@linkplain TileBuffer#isReachable reachable} runs, which therefore need no copy. */
    public Sweep alsoOffHeap() {
        reachesOffHeap = true;
        return this;
    }

    @Override
    boolean prepareNext() {
        if (!started) {
            plan();
        } else if (!advance()) {
            return false;
        }
        rows = Math.min(height, allRows - row);
        cols = Math.min(width, allCols - col);
        for (int i = 0; i < count; i++) {
            operands[i].prepare(row, rows, col, cols, isColumn, reachesOffHeap);
        }
        return true;
    }

    /** The current piece of the operand with this number. */
    public TileBuffer piece(int operand) {
        return operands[operand].piece;
    }

    public int rows() {
        return rows;
    }

    public int cols() {
        return cols;
    }

    /** How many rows and columns lie before the current piece. A loop that counts positions has only one of the two. */
    public int skipped() {
        return row + col;
    }

    @Override
    public void end() {
        for (int i = 0; i < count; i++) {
            operands[i].clear();
        }
        SPARES.giveBack(this);
    }

    private SweptTile add() {
        if (count == operands.length) {
            operands = Arrays.copyOf(operands, count + 1);
            operands[count] = new SweptTile();
        }
        return operands[count++];
    }

    private void plan() {
        started = true;
        row = 0;
        col = 0;
        if (mayTurn && isMostlyColumnMajor()) {
            int oldRows = allRows;
            allRows = allCols;
            allCols = oldRows;
            for (int i = 0; i < count; i++) {
                operands[i].whole.turn();
            }
        }
        if (mayTurn && isOneRun()) {
            allCols *= allRows;
            allRows = 1;
            for (int i = 0; i < count; i++) {
                Plane whole = operands[i].whole;
                whole.set(whole.storage(), whole.first(), allCols, 1, 1, allCols);
            }
        }
        boolean converts = false;
        boolean narrow = downFirst;
        for (int i = 0; i < count; i++) {
            converts |= !operands[i].liesWell(isColumn ? allRows : allCols, isColumn, reachesOffHeap);
            narrow |= operands[i].whole.isColumnMajor();
        }
        width = Math.min(allCols, folds ? LONGEST_RUN : Integer.MAX_VALUE);
        height = Math.min(allRows, folds ? (isColumn ? LONGEST_RUN : MOST_ROWS) : Integer.MAX_VALUE);
        if (converts) {
            width = Math.min(width, narrow ? Math.max(NARROW_PIECE, PIECE / Math.max(1, allRows)) : PIECE);
            height = Math.min(height, Math.max(1, PIECE / Math.max(1, width)));
        }
    }

    private boolean isOneRun() {
        for (int i = 0; i < count; i++) {
            if (!operands[i].whole.isOneRun()) {
                return false;
            }
        }
        return count > 0;
    }

    private boolean isMostlyColumnMajor() {
        int lead = 0;
        for (int i = 0; i < count; i++) {
            Plane whole = operands[i].whole;
            if (whole.isPacked()) {
                return false;
            }
            lead += whole.isColumnMajor() ? 1 : -1;
        }
        return lead > 0;
    }

    private boolean advance() {
        boolean lastRows = rows == allRows - row;
        boolean lastCols = cols == allCols - col;
        for (int i = 0; i < count; i++) {
            operands[i].finish(downFirst ? lastRows : lastCols);
        }
        if (downFirst) {
            col += lastRows ? cols : 0;
            row = lastRows ? 0 : row + rows;
        } else {
            row += lastCols ? rows : 0;
            col = lastCols ? 0 : col + cols;
        }
        return !(lastRows && lastCols);
    }
}
