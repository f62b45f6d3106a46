package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.BlockFormat.LENGTH;
import static io.tilewright.internal.memory.BlockFormat.SCALE_BYTES;
import static io.tilewright.internal.memory.PanelLayout.WIDTH;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.tilewright.DType;
import io.tilewright.internal.warm.LoopSet;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * The panels of Q8_0 and Q4_0. Each 32 rows of a panel are a <i>group</i> of blocks, one for each column, whose bytes are
 * interleaved: byte b of column c is the group's byte {@code b * WIDTH + c}. So a vector holds the same element of
 * adjacent columns. The nibbles of Q4_0 are signed here. The module {@code loops} generates a subclass for each type.
 */
abstract class BlockPanels extends LoopSet {
    private static final int GROUP = LENGTH * WIDTH;

    /** Turns two nibbles with a bias of 8 into signed ones, and back. */
    private static final int SIGNS = 0x88;

    /** A group is not expanded for fewer elements than this. */
    private static final int FEWEST_EXPANDED = GROUP / 16;

    /** Expands whole groups into rows of floats. */
    abstract void expand(byte[] from, int at, int width, Storage to, long toAt, int toDown, int groups);

    static float element(Storage panels, long index) {
        byte[] bytes = bytes(panels);
        int column = (int) (panels.byteOffset(index & -GROUP) + index % WIDTH);
        int row = (int) (index / WIDTH % LENGTH);
        float scale = Float.float16ToFloat((short) ((bytes[column] & 0xff) | bytes[column + WIDTH] << Byte.SIZE));
        if (panels.type() == DType.Q8_0) {
            return scale * bytes[column + (SCALE_BYTES + row) * WIDTH];
        }
        int pair = bytes[column + (SCALE_BYTES + row % (LENGTH / 2)) * WIDTH];
        return scale * (row < LENGTH / 2 ? pair << 28 >> 28 : pair >> 4);
    }

    /** Converts a rectangle that lies in one panel. */
    static void copy(Storage panels, long at, Storage to, long toAt, long toDown, long toAcross, int rows, int cols) {
        BlockPanels loops = panels.type() == DType.Q8_0 ? Q8_0PanelsToF32.INSTANCE : Q4_0PanelsToF32.INSTANCE;
        boolean inPlace = cols == WIDTH && to.type() == DType.F32 && toAcross == 1 && toDown <= Integer.MAX_VALUE;
        for (int row = 0, height; row < rows; row += height) {
            long first = at + (long) row * WIDTH;
            long target = toAt + row * toDown;
            int skipped = (int) (first % GROUP);
            int group = (int) panels.byteOffset(first - skipped);
            height = Math.min(LENGTH - skipped / WIDTH, rows - row);
            if (inPlace && height == LENGTH) {
                height = (rows - row) & -LENGTH;
                loops.expand(bytes(panels), group, WIDTH, to, target, (int) toDown, height / LENGTH);
            } else if (height * cols >= FEWEST_EXPANDED) {
                Storage detour = Detours.take(DType.F32);
                loops.expand(bytes(panels), group, WIDTH, detour, 0, WIDTH, 1);
                Planes.copy(detour, skipped, WIDTH, 1, to, target, toDown, toAcross, height, cols);
                Detours.giveBack(detour);
            } else {
                for (int i = 0; i < height; i++) {
                    for (int j = 0; j < cols; j++) {
                        to.setFloat(target + i * toDown + j * toAcross, element(panels, first + (long) i * WIDTH + j));
                    }
                }
            }
        }
    }

    /** Fills a panel from columns of blocks, which start {@code apart} elements from each other. */
    static void fill(Storage panels, long panel, Storage blocks, long at, long apart, int depth, int cols) {
        byte[] bytes = bytes(panels);
        byte[] block = new byte[BlockFormat.bytes(panels.type())];
        for (int row = 0; row < depth; row += LENGTH) {
            int group = (int) panels.byteOffset(panel + (long) row * WIDTH);
            for (int col = 0; col < cols; col++) {
                long offset = blocks.byteOffset(at + col * apart + row);
                MemorySegment.copy(blocks.segment(), JAVA_BYTE, offset, block, 0, block.length);
                flipSigns(panels.type(), block);
                for (int b = 0; b < block.length; b++) {
                    bytes[group + b * WIDTH + col] = block[b];
                }
            }
        }
    }

    /** The reverse of {@link #fill}. */
    static void drain(Storage panels, long panel, Storage blocks, long at, long apart, int depth, int cols) {
        byte[] bytes = bytes(panels);
        byte[] block = new byte[BlockFormat.bytes(panels.type())];
        for (int row = 0; row < depth; row += LENGTH) {
            int group = (int) panels.byteOffset(panel + (long) row * WIDTH);
            for (int col = 0; col < cols; col++) {
                for (int b = 0; b < block.length; b++) {
                    block[b] = bytes[group + b * WIDTH + col];
                }
                flipSigns(panels.type(), block);
                long offset = blocks.byteOffset(at + col * apart + row);
                MemorySegment.copy(block, 0, blocks.segment(), JAVA_BYTE, offset, block.length);
            }
        }
    }

    private static void flipSigns(DType type, byte[] block) {
        for (int b = SCALE_BYTES; type == DType.Q4_0 && b < block.length; b++) {
            block[b] = (byte) (block[b] ^ SIGNS);
        }
    }

    private static byte[] bytes(Storage panels) {
        return (byte[]) Objects.requireNonNull(panels.array());
    }
}
