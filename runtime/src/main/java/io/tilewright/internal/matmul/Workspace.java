package io.tilewright.internal.matmul;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.tile.TileBuffer;
import java.lang.foreign.Arena;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The working memory of products of one type, and the copies into and out of it. */
final class Workspace {
    /** The widest addend that {@link #zeros} stands for. */
    static final int MOST_ZEROS = 256;

    private static final float[] FLOAT_ZEROS = new float[MOST_ZEROS];
    private static final double[] DOUBLE_ZEROS = new double[MOST_ZEROS];
    private static final int CACHE_LINE = 64;

    /** Only a vector as long as a cache line spans two of them at every load, unless it is aligned. */
    private static volatile boolean aligns = Platform.lanes() * Float.BYTES >= CACHE_LINE;

    final DType type;
    final int lanes;

    private final GrowingBuffer forA = GrowingBuffer.onHeap();
    private final GrowingBuffer forB = GrowingBuffer.onHeap();
    private final GrowingBuffer forC = GrowingBuffer.onHeap();
    private final GrowingBuffer forPieces = GrowingBuffer.onHeap();
    private @Nullable Storage aligned;

    Workspace(DType type) {
        this.type = type;
        lanes = lanes(type);
    }

    static int lanes(DType type) {
        return type == DType.F32 ? Platform.lanes() : Math.max(1, Platform.lanes() / 2);
    }

    /** The addend, at stride 0, of a product that does not accumulate. */
    static Object zeros(DType type) {
        return type == DType.F32 ? FLOAT_ZEROS : DOUBLE_ZEROS;
    }

    static Object array(Storage storage) {
        return Objects.requireNonNull(storage.array());
    }

    Storage forA(int count) {
        return forA.take(type, count, null);
    }

    Storage forB(int count) {
        return forB.take(type, count, null);
    }

    Storage forC(int count) {
        return forC.take(type, count, null);
    }

    /** For a few rows that stay in the first-level cache, and are used up before the next are taken. */
    Storage forPieces(int count) {
        return forPieces.take(type, count, null);
    }

    /** Where it pays, this is native memory on a cache line, since the collector puts an array anywhere. */
    Storage forPanels(int count) {
        if (aligns && (aligned == null || aligned.capacity() < count)) {
            long bytes = (long) Integer.highestOneBit(count) * 2 * DTypes.bytes(type);
            try {
                aligned = Storage.ofSegment(type, Arena.ofAuto().allocate(bytes, CACHE_LINE));
            } catch (OutOfMemoryError limitOnDirectMemory) {
                aligns = false;
            }
        }
        return aligned != null && aligned.capacity() >= count ? aligned : forB(count);
    }

    /** Adds a run of sums to elements of c, or sets those to them. */
    void deliver(Storage sums, int at, TileBuffer c, int cAt, int step, int count, boolean adds) {
        if (adds) {
            SmallLoops.of(type).add(array(sums), at, c.data, cAt, step, count);
        } else {
            Planes.copy(sums, at, 0, 1, c.storage(), cAt, 0, step, 1, count);
        }
    }

    long retainedBytes() {
        long heap = forA.retainedBytes() + forB.retainedBytes() + forC.retainedBytes() + forPieces.retainedBytes();
        return heap + (aligned == null ? 0 : aligned.segment().byteSize());
    }
}
