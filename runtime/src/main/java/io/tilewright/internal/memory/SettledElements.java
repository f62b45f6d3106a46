package io.tilewright.internal.memory;

import static io.tilewright.internal.memory.ElementArrays.isInside;

import io.tilewright.DType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a view whose storage and strides were looked up before a loop. Any access that these do not allow goes to
 * the view, so it fails there, in its turn and with its message. A subclass overrides the reads and writes that suit its type.
 */
abstract non-sealed class SettledElements implements Elements {
    /** With the class a constant, no other kind of segment in the JDK's type profile can slow an access down. */
    private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

    private static final byte[] NO_ARRAY = {};

    private final boolean fitsFloat;
    private final boolean fitsDouble;
    private final boolean fitsInt;
    private final boolean fitsLong;

    private View view = new View();

    /** The primitive array, for the classes that read one. */
    Object array = NO_ARRAY;

    private MemorySegment segment = MemorySegment.NULL;
    private long offset;
    private long rowStride;
    private long lastStride;

    /** Zero unless the view is a vector. */
    private int length;

    /** Zero unless the view is a matrix. */
    private int rows;

    private int cols;
    private boolean writable;
    private boolean adjacent;

    SettledElements(DType type) {
        fitsFloat = DTypes.fitsFloat(type);
        fitsDouble = DTypes.fitsDouble(type);
        fitsInt = DTypes.fitsInt(type);
        fitsLong = DTypes.isInteger(type);
    }

    static boolean canReach(Storage memory) {
        MemorySegment segment = memory.segment();
        return !memory.hasBlocks()
                && (memory.array() != null
                        || (NATIVE.isInstance(segment)
                                && segment.scope().isAlive()
                                && segment.isAccessibleBy(Thread.currentThread())));
    }

    final void settle(View source, Storage memory) {
        view = source;
        array = Objects.requireNonNullElse(memory.array(), NO_ARRAY);
        segment = memory.segment();
        offset = source.offset;
        rowStride = source.strides[0];
        lastStride = source.strides[source.ndim == 1 ? 0 : 1];
        length = source.ndim == 1 ? source.sizes[0] : 0;
        rows = source.ndim == 2 ? source.sizes[0] : 0;
        cols = source.sizes[1];
        adjacent = lastStride == 1;
        writable = !source.writesForbidden && !segment.isReadOnly();
    }

    @Override
    public final float get(int i, @Nullable String at) {
        return fitsFloat && has(i) ? readFloat(offset, step(i)) : view.get(i, at);
    }

    @Override
    public final float get(int i, int j, @Nullable String at) {
        return fitsFloat && has(i, j) ? readFloat(row(i), step(j)) : view.get(i, j, at);
    }

    @Override
    public final void set(int i, float value, @Nullable String at) {
        if (writable && has(i)) {
            writeFloat(offset, step(i), value);
        } else {
            view.set(i, value, at);
        }
    }

    @Override
    public final void set(int i, int j, float value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeFloat(row(i), step(j), value);
        } else {
            view.set(i, j, value, at);
        }
    }

    @Override
    public final double getDouble(int i, @Nullable String at) {
        return fitsDouble && has(i) ? readDouble(offset, step(i)) : view.getDouble(i, at);
    }

    @Override
    public final double getDouble(int i, int j, @Nullable String at) {
        return fitsDouble && has(i, j) ? readDouble(row(i), step(j)) : view.getDouble(i, j, at);
    }

    @Override
    public final void setDouble(int i, double value, @Nullable String at) {
        if (writable && has(i)) {
            writeDouble(offset, step(i), value);
        } else {
            view.setDouble(i, value, at);
        }
    }

    @Override
    public final void setDouble(int i, int j, double value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeDouble(row(i), step(j), value);
        } else {
            view.setDouble(i, j, value, at);
        }
    }

    @Override
    public final int getInt(int i, @Nullable String at) {
        return fitsInt && has(i) ? (int) readLong(offset, step(i)) : view.getInt(i, at);
    }

    @Override
    public final int getInt(int i, int j, @Nullable String at) {
        return fitsInt && has(i, j) ? (int) readLong(row(i), step(j)) : view.getInt(i, j, at);
    }

    @Override
    public final void setInt(int i, int value, @Nullable String at) {
        if (writable && has(i)) {
            writeLong(offset, step(i), value);
        } else {
            view.setInt(i, value, at);
        }
    }

    @Override
    public final void setInt(int i, int j, int value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeLong(row(i), step(j), value);
        } else {
            view.setInt(i, j, value, at);
        }
    }

    @Override
    public final long getLong(int i, @Nullable String at) {
        return fitsLong && has(i) ? readLong(offset, step(i)) : view.getLong(i, at);
    }

    @Override
    public final long getLong(int i, int j, @Nullable String at) {
        return fitsLong && has(i, j) ? readLong(row(i), step(j)) : view.getLong(i, j, at);
    }

    @Override
    public final void setLong(int i, long value, @Nullable String at) {
        if (writable && has(i)) {
            writeLong(offset, step(i), value);
        } else {
            view.setLong(i, value, at);
        }
    }

    @Override
    public final void setLong(int i, int j, long value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeLong(row(i), step(j), value);
        } else {
            view.setLong(i, j, value, at);
        }
    }

    private boolean has(int i) {
        return isInside(i, length);
    }

    private boolean has(int i, int j) {
        return isInside(i, rows) && isInside(j, cols);
    }

    private long row(int i) {
        return offset + i * rowStride;
    }

    private long step(int j) {
        return adjacent ? j : j * lastStride;
    }

    // An element lies at start + step. With the two apart, the JIT compiler can take the memory's checks out of a loop.

    float readFloat(long start, long step) {
        return view.storage(null).getFloat(start + step);
    }

    double readDouble(long start, long step) {
        return readFloat(start, step);
    }

    long readLong(long start, long step) {
        return view.storage(null).getBits(start + step);
    }

    void writeFloat(long start, long step, float value) {
        writeDouble(start, step, value);
    }

    void writeDouble(long start, long step, double value) {
        view.storage(null).setDouble(start + step, value);
    }

    void writeLong(long start, long step, long value) {
        view.storage(null).setLong(start + step, value);
    }

    final MemorySegment segment() {
        return NATIVE.cast(segment);
    }
}
