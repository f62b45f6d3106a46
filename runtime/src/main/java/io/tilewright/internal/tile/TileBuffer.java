package io.tilewright.internal.tile;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.Plane;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Platform;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tile of floats, ints or doubles; a mask is ints, 1 or 0. One thread uses it at a time. It is in one of three states:
 *
 * <ul>
 *   <li>It <i>owns</i> dense memory, which grows on demand and is kept.
 *   <li>It <i>borrows</i> part of a tensor's array.
 *   <li>It is <i>remote</i>: it stands for part of a tensor of another type or layout, or off the heap, or for rows
 *       gathered from one. A {@link Sweep} or a matmul reads that in pieces, and anything else must {@link #settle} it first.
 * </ul>
 *
 * Unless it is remote, element (i, j) is {@code data[at(i) + j]}, and a single column has the stride 1.
 */
@SuppressWarnings("ReferenceEquality") // Memory is the same only if it is the same object.
public final class TileBuffer {
    private static final int LANES = Platform.lanes();

    /** The floats in 4 KiB. A load waits for an earlier store that is a multiple of this away. */
    private static final int PAGE = 1024;

    /** Buffers are allocated end to end. With this remainder, their elements lie well apart within a page. */
    private static final int STAGGER = 388;

    /** A remote tile that several loops read is converted once, unless it is larger than this. */
    private static final int MOST_SETTLED = 1 << 18;

    /** Up to here, copying a tile costs less than setting up a {@link Sweep} over it. */
    private static final int SMALL = 512;

    /** A sweep must copy a tile of another type too, and gains only if that would overflow the first-level cache. */
    private static final int SMALL_TO_CONVERT = 4096;

    /** The stride of a remote tile. */
    private static final int REMOTE = -1;

    private static final byte[] NO_DATA = {};
    private static final Storage NOTHING = Storage.ofArray(DType.I8, NO_DATA);

    /** An array of the tile's type. */
    public Object data = NO_DATA;

    public int offset;
    public int stride;
    /** Of a single row or column in an array of its type, remote or not, the distance between elements. Else 0 if it is remote. */
    public int step = 1;

    public int rows;
    public int cols;

    private DType type;
    /** Null once it is released. */
    private @Nullable Storage storage = NOTHING;

    private Storage own = NOTHING;
    private GrowingBuffer memory = GrowingBuffer.onHeap();

    /** The part of a tensor that a remote tile stands for, or that {@link Store#close} must write an owned one to. */
    private final Plane elsewhere = new Plane();

    private final Plane here = new Plane();
    private boolean settlesUnread;

    /** Whether a remote tile has those rows of {@link #elsewhere} that {@link #picks} lists. */
    private boolean picked;

    private int[] picks = {};

    /** The most elements of its own memory that a tile has had since {@link #takeNeededBytes}. */
    private long needed;

    /** An empty tile of F32, I32 or F64. */
    public TileBuffer(DType type) {
        this.type = type;
    }

    public DType type() {
        return type;
    }

    /** From now on it holds this type. If that is a change, it is empty. */
    public TileBuffer holding(DType newType) {
        if (type != newType) {
            type = newType;
            own = NOTHING;
            clear();
        }
        return this;
    }

    /** The index in {@link #data} at which a row starts. */
    public int at(int row) {
        return offset + row * stride;
    }

    /** What {@link #data} is the array of. */
    public Storage storage() {
        return storage == null ? own : storage;
    }

    public boolean isRemote() {
        return stride == REMOTE;
    }

    /** Whether a loop can work on it where it lies, in runs of this length. A short run still reads a whole vector. */
    public boolean isDirect(int length) {
        return stride != REMOTE && (length >= LANES || hasRoomAfter(storage(), at(rows - 1)));
    }

    /** Whether a loop that takes tiles off the heap too can work on it where it lies, in runs of this length. */
    public boolean isReachable(int length) {
        if (stride != REMOTE) {
            return isDirect(length);
        }
        Storage memory = elsewhere.storage();
        return length >= LANES
                && memory.type() == type
                && (memory.isNative() || (picked && memory.array() != null))
                && elsewhere.hasAdjacentRuns();
    }

    /** Whether the rows of a {@linkplain #isReachable reachable} tile lie end to end, and an int counts their elements. */
    public boolean isOneRun() {
        return stride == cols || (isRemote() && !picked && elsewhere.isOneRun());
    }

    /** The array of a reachable tile, or null if it lies in its {@link #segment}. */
    public @Nullable Object array() {
        return isRemote() ? elsewhere.storage().array() : data;
    }

    public MemorySegment segment() {
        return array() == null ? elsewhere.storage().segment() : MemorySegment.NULL;
    }

    /** Where a row of a reachable tile starts, in its array or its segment. */
    public long byteAt(int row) {
        long index = isRemote() ? elsewhere.first() + (picked ? picks[row] : row) * elsewhere.down() : at(row);
        return index * (type == DType.F64 ? Double.BYTES : Float.BYTES);
    }

    /** Whether it refers to a tensor's memory, borrowed or remote. */
    public boolean isBorrowed() {
        return storage() != own || stride == REMOTE;
    }

    /** The memory that the buffer keeps between uses. */
    public long retainedBytes() {
        return memory.retainedBytes();
    }

    /** The most of that memory which a tile has needed since the last call. */
    public long takeNeededBytes() {
        long bytes = needed == 0 ? 0 : needed * DTypes.bytes(type);
        needed = 0;
        return bytes;
    }

    /** Where its elements lie, for which gathered rows are settled. The answer holds until the buffer changes. */
    public Plane plane() {
        if (picked) {
            settle(null);
        }
        if (isRemote()) {
            return elsewhere;
        }
        here.set(storage(), offset, stride, 1, rows, cols);
        return here;
    }

    /** Becomes an owned tile with undefined contents; but if it already owns that shape, they are kept. */
    public void allocate(int newRows, int newCols, @Nullable String at) {
        reserve(newRows, newCols, at);
        point(own, 0, newCols, newRows, newCols);
    }

    /** Sets every element. A double holds every value of the three types. */
    public void fill(double value) {
        boolean dense = stride == cols;
        int length = dense ? rows * cols : cols;
        for (int i = 0; i < (dense ? 1 : rows) && length > 0; i++) {
            // A switch on types would cost a new JVM tens of milliseconds.
            if (data instanceof float[] floats) {
                Arrays.fill(floats, at(i), at(i) + length, (float) value);
            } else if (data instanceof int[] ints) {
                Arrays.fill(ints, at(i), at(i) + length, (int) value);
            } else {
                Arrays.fill((double[]) data, at(i), at(i) + length, value);
            }
        }
    }

    /** Becomes an owned copy of {@code source}, and takes its type. */
    public void copy(TileBuffer source, @Nullable String at) {
        if (source == this) {
            takeOwnCopy(at);
        } else {
            holding(source.type).allocate(source.rows, source.cols, at);
            source.plane().copyTo(own, 0, cols);
        }
    }

    /** Exchanges everything with {@code other}, without copying elements. Neither may be remote, or an open target. */
    public void swap(TileBuffer other) {
        Storage oldStorage = storage();
        int oldOffset = offset;
        int oldStride = stride;
        int oldRows = rows;
        int oldCols = cols;
        point(other.storage(), other.offset, other.stride, other.rows, other.cols);
        other.point(oldStorage, oldOffset, oldStride, oldRows, oldCols);

        Storage oldOwn = own;
        own = other.own;
        other.own = oldOwn;
        GrowingBuffer oldMemory = memory;
        memory = other.memory;
        other.memory = oldMemory;
        long oldNeeded = needed;
        needed = other.needed;
        other.needed = oldNeeded;
        if (type != other.type) {
            DType oldType = type;
            type = other.type;
            other.type = oldType;
        }
    }

    /** Becomes an owned 0 x 0 tile that refers to no tensor. Its own memory is kept. */
    public void clear() {
        point(own, 0, 0, 0, 0);
        elsewhere.clear();
        here.clear();
    }

    /** Like {@link #clear}, but nothing may read {@link #data} until the tile is defined again. Nulls need no collector's barrier. */
    @SuppressWarnings("NullAway")
    public void release() {
        if (isBorrowed()) {
            storage = null;
            data = null;
        }
        offset = 0;
        stride = 0;
        step = 1;
        picked = false;
        rows = 0;
        cols = 0;
        elsewhere.clear();
        here.clear();
    }

    /** Gives a remote tile memory of its own. An open target stays open. */
    public void settle(@Nullable String at) {
        if (isRemote()) {
            reserve(rows, cols, at);
            boolean gathers = picked;
            if (!gathers && !settlesUnread) {
                elsewhere.copyTo(own, 0, cols);
            }
            point(own, 0, cols, rows, cols);
            if (gathers) {
                NamedRows.gather(this, picks, elsewhere, here);
            }
        }
    }

    /** For a tile that several loops read: each would otherwise convert it again. */
    public void settleUnlessLarge(@Nullable String at) {
        if (isRemote() && (long) rows * cols <= MOST_SETTLED) {
            settle(at);
        }
    }

    /** Copies a view of a tensor into the buffer's own memory. A packed matrix cannot change, so it stays as it is. */
    public void detach(@Nullable String at) {
        if (!isRemote() || picked || !elsewhere.isPacked()) {
            if (isBorrowed()) {
                SlowPaths.noteOverlap(at);
            }
            takeOwnCopy(at);
        }
    }

    /** Detaches only if writing to {@code written} could change the tile. */
    public void detachFrom(View written, @Nullable String at) {
        if (isBorrowed()
                && !written.isAbsent()
                && Overlap.mayShareBase(source(), written.storage(at))
                && Overlap.mayOverlap(written, plane())) {
            detach(at);
        }
    }

    /** Detaches only if writing or closing the open store target could change the tile. */
    public void detachFrom(TileBuffer target, @Nullable String at) {
        if (mayShareBase(target) && Overlap.mayOverlap(plane(), target.elsewhere)) {
            detach(at);
        }
    }

    /** Like {@link #detachFrom(TileBuffer, String)}, but not when the two are exactly the same elements. */
    public void detachUnlessSame(TileBuffer target, @Nullable String at) {
        if (mayShareBase(target) && !plane().isSameAs(target.elsewhere)) {
            detachFrom(target, at);
        }
    }

    /** Detaches only if writing to {@code written} could change the tile. */
    void detachFrom(Plane written, @Nullable String at) {
        if (isBorrowed() && Overlap.mayOverlap(plane(), written)) {
            detach(at);
        }
    }

    /** For {@link #refer} to take up, or for a store to describe its place in. */
    Plane elsewhere() {
        return elsewhere;
    }

    /**
     * Stands for what {@link #elsewhere} describes: it borrows that if it can, and is otherwise remote.
     *
     * @param unread whether the elements there are of no interest, as for a store's target
     */
    void refer(boolean unread) {
        Storage target = elsewhere.storage();
        int newRows = elsewhere.rows();
        int newCols = elsewhere.cols();
        if (target.type() != type || target.array() == null || newRows == 0 || newCols == 0) {
            beRemote(unread);
        } else if (elsewhere.hasAdjacentRuns()) {
            point(target, (int) elsewhere.first(), newRows == 1 ? newCols : (int) elsewhere.down(), newRows, newCols);
        } else if ((newCols == 1 || newRows == 1) && !elsewhere.isPacked()) {
            point(target, (int) elsewhere.first(), REMOTE, newRows, newCols);
            step = (int) (newCols == 1 ? elsewhere.down() : elsewhere.across());
            settlesUnread = unread;
        } else {
            beRemote(unread);
        }
    }

    /** Converts a small tile at once, unless a loop can work on it where it lies. */
    void settleIfSmall(boolean unread, @Nullable String at) {
        int small = elsewhere.storage().type() == type ? SMALL : SMALL_TO_CONVERT;
        if ((long) rows * cols <= small && !(isRemote() ? step > 0 : isDirect(cols == 1 ? rows : cols))) {
            beRemote(unread);
            settle(at);
        }
    }

    /** Stands for what {@link #elsewhere} describes, without borrowing it. */
    void beRemote(boolean unread) {
        point(NOTHING, 0, REMOTE, elsewhere.rows(), elsewhere.cols());
        step = 0;
        settlesUnread = unread;
    }

    /** Stands for those rows of {@link #elsewhere} that a column of indices names. */
    void pick(TileBuffer indices, @Nullable String at) {
        int count = indices.rows;
        // A tile that is too large is refused here, with its place.
        TileLimit.count(count, elsewhere.cols(), at);
        if (picks.length < count) {
            picks = new int[count];
        }
        System.arraycopy(indices.data, indices.offset, picks, 0, count);
        point(NOTHING, 0, REMOTE, count, elsewhere.cols());
        step = 0;
        picked = true;
    }

    /** Writes an open target out, unless it has been written where it lies. */
    void flush() {
        if (!isBorrowed()) {
            elsewhere.copyFrom(own, 0, cols);
        }
    }

    /** Becomes a rectangle of an array, whose columns are adjacent. */
    void point(Storage array, int first, int rowStride, int newRows, int newCols) {
        // Storing a reference costs a garbage collector's barrier, and in a loop it is mostly there already.
        if (storage != array) {
            storage = array;
            data = Objects.requireNonNull(array.array());
        }
        offset = first;
        stride = rowStride;
        step = 1;
        picked = false;
        rows = newRows;
        cols = newCols;
    }

    private Storage source() {
        return isRemote() ? elsewhere.storage() : storage();
    }

    private boolean mayShareBase(TileBuffer target) {
        return isBorrowed() && Overlap.mayShareBase(source(), target.elsewhere.storage());
    }

    private void takeOwnCopy(@Nullable String at) {
        if (isRemote()) {
            settle(at);
        } else if (isBorrowed()) {
            Storage borrowed = storage();
            reserve(rows, cols, at);
            Planes.copy(borrowed, offset, stride, 1, own, 0, cols, 1, rows, cols);
            point(own, 0, cols, rows, cols);
        }
    }

    private static boolean hasRoomAfter(Storage array, int lastRun) {
        return array.capacity() - lastRun >= LANES;
    }

    /** Own memory always has room for a vector after its last element. */
    private void reserve(int newRows, int newCols, @Nullable String at) {
        needed = Math.max(needed, (long) newRows * newCols);
        if ((long) newRows * newCols + LANES > own.capacity()) {
            int length = TileLimit.count(newRows, newCols, at) + LANES;
            try {
                own = memory.take(type, length < PAGE ? length : length + Math.floorMod(STAGGER - length, PAGE), at);
            } catch (KernelException noMemory) {
                throw TileLimit.outOfMemory(newRows, newCols, noMemory.getCause(), at);
            }
        }
    }
}
