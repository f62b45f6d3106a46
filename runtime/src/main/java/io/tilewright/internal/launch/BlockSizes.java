package io.tilewright.internal.launch;

import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.tile.TileLimit;

/**
 * The rules that size the blocks of an automatic axis. They know the number of processors, but not the thread setting
 * and no clock, so a call is cut the same way every time. The compiler picks the rule, and estimates from the body:
 *
 * <ul>
 *   <li>{@code across}, the most elements that a tile has for each index of the axis;
 *   <li>{@code work}, the operations on elements for each index;
 *   <li>{@code held}, the bytes for each index that one loop leaves to another;
 *   <li>{@code others}, the blocks that the grid's other axes make;
 *   <li>{@code uneven}, whether a block's work depends on where it lies, as under a causal mask.
 * </ul>
 */
public final class BlockSizes {
    /** What starting a block costs, in operations on elements. */
    private static final double START_WORK = 1 << 12;
    /** Less is not worth handing to another core. */
    private static final double LEAST_WORK = 1 << 16;
    /** More saves nothing, and leaves fewer blocks for a core that is free early. */
    private static final double MOST_WORK = 1 << 21;

    /** What a block may keep between its loops. The second-level cache is fast enough, and small blocks start often. */
    private static final double LOOP_BYTES = 256 << 10;
    /** A block with a product may keep more, since each block packs again. */
    private static final double PRODUCT_BYTES = 768 << 10;

    /** Whole vectors, and whole panels of a product, on every processor. */
    private static final int COLUMN_MULTIPLE = 64;
    /** Shorter runs of memory defeat the prefetcher. */
    private static final int STREAMED_RUN = 2048;

    private static final int ROW_MULTIPLE = 8;
    /** Keeps a causal block's diagonal from straddling the kernel's own blocks of keys more than it must. */
    private static final int UNEVEN_ROW_MULTIPLE = 32;

    private static final int PRODUCT_SIDE = 1024;
    /** Each block packs the right side again, which takes as long as this many rows. */
    private static final int PACKING_ROWS = 16;
    /** Each block reads the left side again, which takes as long as this many columns. */
    private static final int READING_COLUMNS = 4;

    /** With this many blocks for each processor, it does not matter how they divide. */
    private static final int COUNTLESS = 32;
    /** The blocks for each processor where nothing is known of their work. */
    private static final int AMPLE = 8;
    /** How many times more blocks uneven work gets. */
    private static final int UNEVEN_FACTOR = 4;

    private BlockSizes() {}

    /** The length of a tensor's axis, or 1 where the block that asks will fail. */
    public static int lengthOf(View tensor, int axis) {
        return tensor.isAbsent() || axis >= tensor.ndim(null) ? 1 : tensor.extent(axis);
    }

    /** An axis of which the body's work tells nothing. */
    public static int evenly(int extent, double others) {
        double parts = Math.ceil(AMPLE * Settings.PROCESSORS / Math.max(1, others));
        return BlockTrial.size(false, extent, Math.max(1, (int) Math.ceil(extent / parts)));
    }

    /** An axis that loops run along. */
    public static int alongLoops(int extent, double across, double work, double held, double others, boolean uneven) {
        double most = held > 0 ? LOOP_BYTES / held : Math.max(STREAMED_RUN, MOST_WORK / work);
        return BlockTrial.size(true, extent, cut(extent, across, work, most, COLUMN_MULTIPLE, 0, others, uneven));
    }

    /** An axis that gives loops their rows. */
    public static int acrossLoops(int extent, double across, double work, double held, double others, boolean uneven) {
        double most = Math.min(LOOP_BYTES / held, MOST_WORK / work);
        return BlockTrial.size(false, extent, cut(extent, across, work, most, 1, 0, others, uneven));
    }

    public static int productColumns(
            int extent, double across, double work, double held, double others, boolean uneven) {
        int size = cut(extent, across, work, productSide(held), COLUMN_MULTIPLE, READING_COLUMNS, others, uneven);
        return BlockTrial.size(true, extent, size);
    }

    public static int productRows(int extent, double across, double work, double held, double others, boolean uneven) {
        // Where work is uneven, large blocks waste some on the diagonal, and small ones on packing. Here the two losses
        // are about equal.
        double most = uneven ? Math.min(productSide(held), Math.sqrt(2.0 * PACKING_ROWS * extent)) : productSide(held);
        int multiple = uneven ? UNEVEN_ROW_MULTIPLE : ROW_MULTIPLE;
        return BlockTrial.size(false, extent, cut(extent, across, work, most, multiple, PACKING_ROWS, others, uneven));
    }

    /** An axis that a block loops over after it has packed a matrix for all the rounds. */
    public static int afterPacking(int extent, double across, double work, double held, double others, boolean uneven) {
        int size = cut(extent, across, work, 2 * PRODUCT_SIDE, ROW_MULTIPLE, PACKING_ROWS, others, uneven);
        return BlockTrial.size(false, extent, size);
    }

    private static double productSide(double held) {
        return Math.max(2 * PACKING_ROWS, Math.min(PRODUCT_SIDE, PRODUCT_BYTES / held));
    }

    /**
     * Of the sizes up to {@code most}, the one with which the last processor finishes first. Every block repeats the
     * work of {@code repeated} indices.
     */
    private static int cut(
            int extent,
            double across,
            double work,
            double most,
            int preferredMultiple,
            int repeated,
            double others,
            boolean uneven) {
        double perIndex = work >= 1 ? work : 1;
        double fitting = TileLimit.MAX_ELEMENTS / 2.0 / (across >= 1 ? across : 1);
        int multiple = fitting < preferredMultiple ? 1 : preferredMultiple;
        int largest = Math.max(1, (int) Math.min(most, fitting) / multiple) * multiple;
        int worthwhile = (int) (extent / Math.max(LEAST_WORK / perIndex, Math.max(1, 2 * repeated)));
        int fewest = Math.max(1, Math.ceilDiv(extent, largest));
        if (fewest == 1 && worthwhile <= 1) {
            return Math.max(1, extent);
        }
        int takers = Settings.PROCESSORS * (uneven ? UNEVEN_FACTOR : 1);
        double overhead = repeated + START_WORK / perIndex;
        long last = Math.max(fewest, Math.min(worthwhile, fewest + 2L * takers));
        int best = largest;
        double bestTime = Double.POSITIVE_INFINITY;
        for (long count = fewest; count <= last; count++) {
            int size = (int) Math.min(extent, Math.ceilDiv(extent, count * multiple) * multiple);
            double blocks = Math.max(1, others) * Math.ceilDiv(extent, size);
            double time = Math.ceil(blocks / takers) * (size + overhead);
            if (time < bestTime) {
                best = size;
                bestTime = time;
            }
            if (blocks >= COUNTLESS * takers) {
                break;
            }
        }
        return best;
    }
}
