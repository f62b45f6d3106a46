package io.tilewright.internal.matmul;

/** Copies between strided 2-D regions of float arrays, which must not overlap. */
final class FloatPlanes {
    /** Up to this many floats, a loop beats the call to {@code arraycopy}. */
    private static final int SHORT_ROW = 4;
    /** The rows that a gather fills before it moves on, so that they stay in the first-level cache. */
    private static final int BAND = 64;

    private FloatPlanes() {}

    /** Each side is an array, the index of its first element, and the distances between its rows and its columns. */
    public static void copy(
            float[] from,
            int at,
            int down,
            int across,
            float[] to,
            int toAt,
            int toDown,
            int toAcross,
            int rows,
            int cols) {
        if (rows == 0 || cols == 0) {
            return;
        }
        if (cols == 1) {
            copyRun(from, at, down, to, toAt, toDown, rows);
        } else if (rows == 1) {
            copyRun(from, at, across, to, toAt, toAcross, cols);
        } else if (toDown < toAcross) {
            copy(from, at, across, down, to, toAt, toAcross, toDown, cols, rows);
        } else if (across == 1 && toAcross == 1 && down == cols && toDown == cols) {
            System.arraycopy(from, at, to, toAt, rows * cols);
        } else if (down < across && toAcross == 1) {
            transpose(from, at, down, across, to, toAt, toDown, rows, cols);
        } else {
            for (int i = 0; i < rows; i++) {
                copyRun(from, at + i * down, across, to, toAt + i * toDown, toAcross, cols);
            }
        }
    }

    static void copyRun(float[] from, int at, int step, float[] to, int toAt, int toStep, int count) {
        if (step == 1 && toStep == 1 && count > SHORT_ROW) {
            System.arraycopy(from, at, to, toAt, count);
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i * toStep] = from[at + i * step];
            }
        }
    }

    /** The source runs down and the target across, so both are walked in small blocks. */
    private static void transpose(
            float[] from, int at, int down, int across, float[] to, int toAt, int toDown, int rows, int cols) {
        for (int row = 0, height; row < rows; row += height) {
            height = Math.min(BAND, rows - row);
            int source = at + row * down;
            int target = toAt + row * toDown;
            int col = 0;
            for (; col <= cols - 8; col += 8) {
                eightColumns(from, source + col * across, down, across, to, target + col, toDown, height);
            }
            for (; col < cols; col++) {
                copyRun(from, source + col * across, down, to, target + col, toDown, height);
            }
        }
    }

    private static void eightColumns(
            float[] from, int at, int down, int across, float[] to, int toAt, int toDown, int rows) {
        for (int i = 0; i < rows; i++) {
            int source = at + i * down;
            int target = toAt + i * toDown;
            to[target] = from[source];
            to[target + 1] = from[source + across];
            to[target + 2] = from[source + 2 * across];
            to[target + 3] = from[source + 3 * across];
            to[target + 4] = from[source + 4 * across];
            to[target + 5] = from[source + 5 * across];
            to[target + 6] = from[source + 6 * across];
            to[target + 7] = from[source + 7 * across];
        }
    }
}
