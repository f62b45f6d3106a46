package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.BlockFormat.LENGTH;

import io.tilewright.DType;
import io.tilewright.internal.warm.LoopSet;

/** Converts rectangles of Q8_0 or Q4_0, which may cut blocks. The module {@code loops} generates a subclass for each. */
abstract class Dequantizer extends LoopSet {
    /** The rows of a piece whose target is transposed: enough to be turned in vectors. */
    private static final int BAND = 16;

    /** Expands rows of whole blocks into an array. {@code down} counts bytes. */
    abstract void blocks(Storage from, long at, long down, float[] to, int toAt, int toDown, int rows, int blocks);

    /** As {@link Planes#copy}, to any type that has no blocks. */
    static void copy(
            Storage from,
            long at,
            long down,
            long across,
            Storage to,
            long toAt,
            long toDown,
            long toAcross,
            int rows,
            int cols) {
        if (from.hasBlocksInPanels()) {
            if (across == 1) {
                BlockPanels.copy(from, at, to, toAt, toDown, toAcross, rows, cols);
            } else {
                BlockPanels.copy(from, at, to, toAt, toAcross, toDown, cols, rows);
            }
            return;
        }
        Dequantizer loops = from.type() == DType.Q8_0 ? Q8_0ToF32.INSTANCE : Q4_0ToF32.INSTANCE;
        if (cols > 1 && across == 1 && (rows == 1 || down % LENGTH == 0)) {
            loops.rows(from, at, down, to, toAt, toDown, toAcross, rows, cols);
        } else if (rows > 1 && down == 1 && (cols == 1 || across % LENGTH == 0)) {
            loops.rows(from, at, across, to, toAt, toAcross, toDown, cols, rows);
        } else {
            // No two elements share a block.
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < cols; j++) {
                    to.setFloat(toAt + i * toDown + j * toAcross, from.getFloat(at + i * down + j * across));
                }
            }
        }
    }

    /** The blocks run along the rows. */
    private void rows(
            Storage from, long at, long down, Storage to, long toAt, long toDown, long toAcross, int rows, int cols) {
        float[] floats = to.floats();
        int head = (int) (-at & (LENGTH - 1));
        int whole = (cols - head) / LENGTH * LENGTH;
        if (floats == null || toAcross != 1 || whole <= 0) {
            throughFloats(from, at, down, to, toAt, toDown, toAcross, rows, cols);
            return;
        }
        long downBytes = DTypes.bytes(from.type(), down);
        blocks(from, at + head, downBytes, floats, (int) toAt + head, (int) toDown, rows, whole / LENGTH);
        throughFloats(from, at, down, to, toAt, toDown, 1, rows, head);
        throughFloats(from, at + head + whole, down, to, toAt + head + whole, toDown, 1, rows, cols - head - whole);
    }

    /** Expands the blocks around each piece, and copies the piece out of them. */
    private void throughFloats(
            Storage from, long at, long down, Storage to, long toAt, long toDown, long toAcross, int rows, int cols) {
        if (cols == 0) {
            return;
        }
        Storage detour = Detours.take(DType.F32);
        float[] floats = Detours.floats(detour);
        long downBytes = DTypes.bytes(from.type(), down);
        int widest = toAcross == 1 ? Detours.LENGTH : Detours.LENGTH / BAND;
        for (int col = 0, width; col < cols; col += width) {
            int skipped = (int) ((at + col) % LENGTH);
            width = Math.min(widest - skipped, cols - col);
            int count = Math.ceilDiv(skipped + width, LENGTH);
            int stride = count * LENGTH;
            for (int row = 0, height; row < rows; row += height) {
                height = Math.min(Detours.LENGTH / stride, rows - row);
                blocks(from, at + row * down + col - skipped, downBytes, floats, 0, stride, height, count);
                long target = toAt + row * toDown + col * toAcross;
                Planes.copy(detour, skipped, stride, 1, to, target, toDown, toAcross, height, width);
            }
        }
        Detours.giveBack(detour);
    }
}
