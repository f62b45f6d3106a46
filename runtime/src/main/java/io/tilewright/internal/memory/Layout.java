package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link View}, with all that only asks about it or checks it. Offsets and strides count elements, and
 * strides are positive. The methods without a place expect a view that is not absent.
 */
public abstract sealed class Layout permits View {
    static final int ABSENT = -1;

    @Nullable
    Storage storage;

    @Nullable
    String name;

    int ndim = ABSENT;
    int[] sizes = new int[4];
    long[] strides = new long[4];
    long offset;
    boolean packed;
    boolean writesForbidden;

    Layout() {}

    public final boolean isAbsent() {
        return ndim == ABSENT;
    }

    /** Whether its matrices lie in {@link PanelLayout}. Its last two strides are then those inside a panel. */
    public final boolean isPacked() {
        return packed;
    }

    public final boolean forbidsWrites() {
        return writesForbidden;
    }

    public final Storage storage(@Nullable String at) {
        Storage present = storage;
        if (present == null) {
            throw absent(at);
        }
        return present;
    }

    /** Whether the view lies in {@code memory}; an absent view does not. */
    @SuppressWarnings("ReferenceEquality")
    public final boolean refersTo(Storage memory) {
        return storage == memory;
    }

    /** The index in the storage of the first element. */
    public final long offset() {
        return offset;
    }

    public final long stride(int axis) {
        return strides[axis];
    }

    /** The size of an axis that is known to exist. */
    public final int extent(int axis) {
        return sizes[axis];
    }

    public final DType type(@Nullable String at) {
        return storage(at).type();
    }

    public final int ndim(@Nullable String at) {
        if (ndim == ABSENT) {
            throw absent(at);
        }
        return ndim;
    }

    public final int size(int axis, @Nullable String at) {
        if (axis < 0 || axis >= ndim) {
            throw noSuchAxis(axis, at);
        }
        return sizes[axis];
    }

    public final int rows(@Nullable String at) {
        requireAxes(2, at);
        return sizes[0];
    }

    public final int cols(@Nullable String at) {
        requireAxes(2, at);
        return sizes[1];
    }

    /** A new array of the sizes. */
    public final int[] shape(@Nullable String at) {
        return Arrays.copyOf(sizes, ndim(at));
    }

    /** The number of elements. */
    public final long count() {
        long count = 1;
        for (int axis = 0; axis < ndim; axis++) {
            count *= sizes[axis];
        }
        return count;
    }

    /** Whether the elements, in row-major order, are the {@link #count()} elements of the storage from the offset on. */
    public final boolean isContiguous() {
        long expected = 1;
        for (int axis = ndim - 1; axis >= 0; axis--) {
            if (sizes[axis] != 1 && strides[axis] != expected) {
                return !packed && count() == 0;
            }
            expected *= sizes[axis];
        }
        return !packed;
    }

    public final boolean hasShapeOf(Layout other) {
        boolean same = ndim == other.ndim;
        for (int axis = 0; same && axis < ndim; axis++) {
            same = sizes[axis] == other.sizes[axis];
        }
        return same;
    }

    /** The index in the storage of an element of a matrix, packed or not, with no check. */
    public final long indexOf(int row, int col) {
        return offset
                + (packed
                        ? PanelLayout.index(row, col, sizes[0], (int) strides[0])
                        : row * strides[0] + col * strides[1]);
    }

    /** The storage, once it is known that this thread may read it. */
    public final Storage readable(@Nullable String at) {
        Storage memory = storage(at);
        if (memory.array() == null) {
            checkSegment(memory.segment(), at);
        }
        return memory;
    }

    /** The storage, once it is known that this thread may write it. */
    public final Storage writable(@Nullable String at) {
        Storage memory = readable(at);
        if (packed
                || writesForbidden
                || (memory.array() == null && memory.segment().isReadOnly())) {
            throw readOnly(at);
        }
        return memory;
    }

    /** The storage, once it is known that this thread may write single elements of it. */
    final Storage settable(String setter, @Nullable String at) {
        Storage memory = writable(at);
        if (memory.hasBlocks()) {
            throw BlockViews.notWritable(this, setter, at);
        }
        return memory;
    }

    /** Fails for memory that the workers of a grid could not touch. An absent view passes. */
    public final void requireShared(@Nullable String at) {
        if (storage != null && storage.isConfined()) {
            throw fault("is in a thread-confined segment, which a grid cannot share; use Arena.ofShared()", at);
        }
    }

    public final void requireAxes(int expected, @Nullable String at) {
        if (ndim != expected) {
            throw wrongAxes(expected, at);
        }
    }

    /** Fails unless the index lies on an axis that is known to exist. */
    public final void requireIndex(int axis, int index, @Nullable String at) {
        if (index < 0 || index >= sizes[axis]) {
            throw indexOutside(axis, index, at);
        }
    }

    /** Fails unless the run lies on an axis that is known to exist. */
    public final void requireRun(int axis, int start, int size, @Nullable String at) {
        if (!Ranges.isInside(start, size, sizes[axis])) {
            throw runOutside(axis, start, size, at);
        }
    }

    /** Fails unless this is a matrix that holds the region. */
    public final void requireRegion(int row, int rows, int col, int cols, @Nullable String at) {
        requireAxes(2, at);
        requireRun(0, row, rows, at);
        requireRun(1, col, cols, at);
    }

    /** Fails unless this is a vector that holds the run. */
    public final void requireVectorRun(int start, int size, @Nullable String at) {
        requireAxes(1, at);
        requireRun(0, start, size, at);
    }

    /** Fails unless a tile of F32, I32 or F64 can be loaded from the element type. */
    public final void requireLoadsAs(DType tile, @Nullable String at) {
        DType type = type(at);
        if (type == tile || (tile == DType.I32 ? DTypes.fitsInt(type) : DTypes.fitsFloat(type))) {
            return;
        }
        if (tile == DType.F64) {
            throw wrongType("a DoubleTile loads from F64, F32, F16, BF16, I8, U8, Q8_0 or Q4_0", at);
        }
        throw wrongType(
                tile == DType.I32 ? "an IntTile needs I32, I8 or U8" : "a Tile needs F32, F16, BF16, I8 or U8", at);
    }

    /** Fails unless such a tile can be stored to the element type. */
    public final void requireStores(DType tile, @Nullable String at) {
        DType type = type(at);
        if (type == tile) {
            return;
        }
        if (DTypes.hasBlocks(type)) {
            throw BlockViews.notWritable(this, "a tile", at);
        } else if (tile == DType.F64) {
            throw wrongType("a DoubleTile stores only to F64; convert it with toFloat()", at);
        }
        requireLoadsAs(tile, at);
    }

    /** How messages refer to the tensor. */
    public final String describe() {
        return name == null ? "the tensor" : "tensor '" + name + "'";
    }

    final String shapeText() {
        return Arrays.toString(shape(null));
    }

    /** A failure whose message goes on from the tensor's name. */
    final KernelException fault(String problem, @Nullable String at) {
        return Fault.at(at, describe() + " " + problem);
    }

    final KernelException wrongType(String need, @Nullable String at) {
        return fault("holds " + type(at) + ", but " + need, at);
    }

    private void checkSegment(MemorySegment segment, @Nullable String at) {
        if (!segment.scope().isAlive()) {
            throw fault("is in a segment whose arena is closed", at);
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw fault("is in a segment that is confined to another thread; use Arena.ofShared()", at);
        }
    }

    private KernelException absent(@Nullable String at) {
        return Fault.at(at, name == null ? "the tensor is null" : "argument '" + name + "' is null");
    }

    private KernelException readOnly(@Nullable String at) {
        if (writesForbidden) {
            return fault("is read-only", at);
        }
        return fault(packed ? "is packed, and so read-only" : "is in a read-only segment", at);
    }

    private KernelException noSuchAxis(int axis, @Nullable String at) {
        return isAbsent() ? absent(at) : fault("has no axis " + axis + ": its shape is " + shapeText(), at);
    }

    private KernelException wrongAxes(int expected, @Nullable String at) {
        String needed = expected == 1 ? "a vector (one axis)" : "a matrix (two axes)";
        return isAbsent() ? absent(at) : fault("must be " + needed + ", but has the shape " + shapeText(), at);
    }

    final KernelException indexOutside(int axis, int index, @Nullable String at) {
        return outside("index " + index, axis, at);
    }

    private KernelException runOutside(int axis, int start, int size, @Nullable String at) {
        return outside("the range " + Ranges.describe(start, size), axis, at);
    }

    private KernelException outside(String what, int axis, @Nullable String at) {
        return Fault.at(
                at, what + " is outside axis " + axis + " of " + describe() + ", whose shape is " + shapeText());
    }
}
