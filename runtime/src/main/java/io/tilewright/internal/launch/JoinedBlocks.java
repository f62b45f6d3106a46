package io.tilewright.internal.launch;

import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.trace.Trace;

/**
 * Decides how many of a user's blocks run as one, where the compiler has found that the cut cannot show in the result.
 * Small blocks start too often, and those that cut across the grain of memory leave runs too short to prefetch.
 */
public final class JoinedBlocks {
    /** The axis of a tensor that every block reads alike. */
    private static final int NO_AXIS = -1;

    /** With so many elements, starting a block costs a few percent of the lightest loop. */
    private static final int AMPLE_ELEMENTS = 1 << 15;

    private static final int AMPLE_RUN = 1024;

    /** Bounds what a block may have to copy, and the time until an interrupt is seen. */
    private static final int MOST_ELEMENTS = 1 << 20;

    private static final int BLOCKS_FOR_A_THREAD = 2;

    private JoinedBlocks() {}

    /**
     * Whether blocks that cut this axis of {@code tensor}, and store along that of {@code target}, may be joined. They
     * may not if a later block would fail, or if one could read what another stores.
     */
    public static boolean allow(View tensor, int axis, int start, int extent, View target, int targetAxis) {
        if (tensor.isAbsent() || axis >= tensor.ndim(null)) {
            return false;
        }
        return (axis == NO_AXIS || Ranges.isInside(start, extent, tensor.extent(axis)))
                && (!Overlap.mayOverlap(tensor, target)
                        || (axis == targetAxis && Overlap.sameElements(tensor, target)));
    }

    /** A multiple of {@code size}, for blocks that {@link #allow} it. A timeline shows the blocks as they were written. */
    public static int size(boolean allowed, int size, int extent, View target, int axis, boolean inGrid) {
        if (!allowed || size >= extent || Trace.isOn()) {
            return size;
        }
        boolean isMatrix = target.ndim(null) == 2;
        int across = isMatrix ? Math.max(1, target.extent(1 - axis)) : 1;
        int wanted = AMPLE_ELEMENTS / across;
        if (isMatrix && target.stride(axis) < target.stride(1 - axis)) {
            wanted = Math.max(wanted, Math.min(AMPLE_RUN, MOST_ELEMENTS / across));
        }
        int threads = inGrid ? Settings.threads() : 1;
        if (threads > 1) {
            wanted = Math.min(wanted, extent / threads / BLOCKS_FOR_A_THREAD);
        }
        return Math.max(1, wanted / size) * size;
    }
}
