package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.warm.LoopSet;
import java.util.Objects;

/** Copies from an array of floats or doubles into panels of the same type. Its subclasses are generated. */
public abstract class PanelPacker extends LoopSet {
    /** So much of each row is read at a time. Less leaves too few misses in the cache under way at once. */
    public static final int GROUP_BYTES = 256;

    /**
     * Fills what panels it can from a block whose rows are contiguous.
     *
     * @return how many of the first columns it has packed, which are whole panels
     */
    public static int fromRows(
            Storage from, long at, long down, Storage to, long toAt, int panelStride, int depth, int cols) {
        DType type = to.type();
        int whole = cols & -PanelLayout.width(type);
        if (!takes(from, type) || whole < GROUP_BYTES / DTypes.bytes(type)) {
            return 0;
        }
        of(type).fill(Objects.requireNonNull(from.array()), (int) at, (int) down, to, toAt, panelStride, depth, whole);
        return whole;
    }

    /** Fills columns of one panel from those of an array, which are contiguous. There must be a vector or more each way. */
    public static void fromColumns(Storage from, long at, long across, Storage to, long toAt, int depth, int cols) {
        of(to.type()).turn(Objects.requireNonNull(from.array()), (int) at, (int) across, to, toAt, depth, cols);
    }

    private static boolean takes(Storage from, DType type) {
        return from.type() == type && from.array() != null && (type == DType.F32 || type == DType.F64);
    }

    private static PanelPacker of(DType type) {
        return PanelPackers.of(type, PanelLayout.VECTORS);
    }

    abstract void fill(Object from, int at, int down, Storage to, long toAt, int panelStride, int depth, int cols);

    abstract void turn(Object from, int at, int down, Storage to, long toAt, int depth, int cols);
}
