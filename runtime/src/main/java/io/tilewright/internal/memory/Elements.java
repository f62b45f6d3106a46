package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.tilewright.DType;
import io.tilewright.internal.trace.Trace;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one view, for a loop of {@code get} and {@code set}. Type, storage and strides are settled before the
 * loop. Any access that these do not allow goes to the view, so it fails there, in its turn and with its message.
 */
public final class Elements {

    private View view = new View();
    private DType type = DType.F32;

    /** The primitive array, or else null for {@link #segment}. */
    private @Nullable Object array;

    private MemorySegment segment = MemorySegment.NULL;
    private int width;
    private long offset;
    private long firstStride;
    private long secondStride;

    /** Zero unless the view is a settled vector. */
    private int length;

    /** Zero unless the view is a settled matrix. */
    private int rows;

    private int cols;
    private boolean fitsFloat;
    private boolean fitsDouble;
    private boolean fitsInt;
    private boolean fitsLong;
    private boolean writable;

    public Elements() {}

    /** Stands for {@code source} from now on, which must not change meanwhile. It never fails. */
    public void settle(View source, @Nullable String at) {
        Trace.slowPath(
                at, "get and set check and convert each element, as for a strided tensor or one of another type");
        view = source;
        length = 0;
        rows = 0;
        Storage memory = source.storage;
        if (memory == null || source.packed || !isWithinReach(memory)) {
            return;
        }
        type = memory.type();
        array = memory.array();
        segment = memory.segment();
        width = DTypes.bytes(type);
        offset = source.offset;
        firstStride = source.strides[0];
        secondStride = source.strides[1];
        length = source.ndim == 1 ? source.sizes[0] : 0;
        rows = source.ndim == 2 ? source.sizes[0] : 0;
        cols = source.sizes[1];
        fitsFloat = DTypes.fitsFloat(type);
        fitsDouble = DTypes.fitsDouble(type);
        fitsInt = DTypes.fitsInt(type);
        fitsLong = DTypes.isInteger(type);
        writable = !source.writesForbidden && !segment.isReadOnly();
    }

    private static boolean isWithinReach(Storage memory) {

        return isReadable(memory.type()) && (memory.array() != null || ElementArrays.isOpen(memory.segment()));
    }

    /** Exhaustive, since a new type must either be read below or be left to the view. */
    private static boolean isReadable(DType type) {
        return switch (type) {
            case F32, F64, F16, BF16, I8, U8, I32, I64 -> true;
            case Q8_0, Q4_0 -> false;
        };
    }

    public float get(int i, @Nullable String at) {
        return fitsFloat && has(i) ? readFloat(index(i), at) : view.get(i, at);
    }

    public float get(int i, int j, @Nullable String at) {
        return fitsFloat && has(i, j) ? readFloat(index(i, j), at) : view.get(i, j, at);
    }

    public void set(int i, float value, @Nullable String at) {
        if (writable && has(i)) {
            writeFloat(index(i), value, at);
        } else {
            view.set(i, value, at);
        }
    }

    public void set(int i, int j, float value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeFloat(index(i, j), value, at);
        } else {
            view.set(i, j, value, at);
        }
    }

    public double getDouble(int i, @Nullable String at) {
        return fitsDouble && has(i) ? readDouble(index(i), at) : view.getDouble(i, at);
    }

    public double getDouble(int i, int j, @Nullable String at) {
        return fitsDouble && has(i, j) ? readDouble(index(i, j), at) : view.getDouble(i, j, at);
    }

    public void setDouble(int i, double value, @Nullable String at) {
        if (writable && has(i)) {
            writeDouble(index(i), value, at);
        } else {
            view.setDouble(i, value, at);
        }
    }

    public void setDouble(int i, int j, double value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeDouble(index(i, j), value, at);
        } else {
            view.setDouble(i, j, value, at);
        }
    }

    public int getInt(int i, @Nullable String at) {
        return fitsInt && has(i) ? readInt(index(i), at) : view.getInt(i, at);
    }

    public int getInt(int i, int j, @Nullable String at) {
        return fitsInt && has(i, j) ? readInt(index(i, j), at) : view.getInt(i, j, at);
    }

    public void setInt(int i, int value, @Nullable String at) {
        if (writable && has(i)) {
            writeInt(index(i), value, at);
        } else {
            view.setInt(i, value, at);
        }
    }

    public void setInt(int i, int j, int value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeInt(index(i, j), value, at);
        } else {
            view.setInt(i, j, value, at);
        }
    }

    public long getLong(int i, @Nullable String at) {
        return fitsLong && has(i) ? readLong(index(i), at) : view.getLong(i, at);
    }

    public long getLong(int i, int j, @Nullable String at) {
        return fitsLong && has(i, j) ? readLong(index(i, j), at) : view.getLong(i, j, at);
    }

    public void setLong(int i, long value, @Nullable String at) {
        if (writable && has(i)) {
            writeLong(index(i), value, at);
        } else {
            view.setLong(i, value, at);
        }
    }

    public void setLong(int i, int j, long value, @Nullable String at) {
        if (writable && has(i, j)) {
            writeLong(index(i, j), value, at);
        } else {
            view.setLong(i, j, value, at);
        }
    }

    private boolean has(int i) {
        return ElementArrays.isInside(i, length);
    }

    private boolean has(int i, int j) {
        return ElementArrays.isInside(i, rows) && ElementArrays.isInside(j, cols);
    }

    private long index(int i) {
        return offset + i * firstStride;
    }

    private long index(int i, int j) {
        return offset + i * firstStride + j * secondStride;
    }

    // Types are told apart by comparisons, which the JIT compiler takes out of a loop. A switch on them would stay in.

    private float readFloat(long index, @Nullable String at) {
        if (array instanceof float[] floats) {
            return floats[(int) index];
        }
        int bits = readInt(index, at);
        if (type == DType.F32) {
            return Float.intBitsToFloat(bits);
        }
        if (type == DType.F16) {
            return Float.float16ToFloat((short) bits);
        }
        return type == DType.BF16 ? Conversions.bfloat16ToFloat((short) bits) : bits;
    }

    private double readDouble(long index, @Nullable String at) {
        if (array instanceof double[] doubles) {
            return doubles[(int) index];
        }
        if (type == DType.F64) {
            return Double.longBitsToDouble(readLong(index, at));
        }
        return fitsFloat ? (double) readFloat(index, at) : (double) readInt(index, at);
    }

    /** The value of an integer, or the bits of a float, of up to four bytes. */
    private int readInt(long index, @Nullable String at) {
        if (array instanceof int[] ints) {
            return ints[(int) index];
        }
        if (array instanceof short[] halves) {
            return halves[(int) index];
        }
        int bits = array instanceof byte[] bytes ? bytes[(int) index] : (int) readNative(index, at);
        return type == DType.U8 ? bits & 0xff : bits;
    }

    private long readLong(long index, @Nullable String at) {
        if (array instanceof long[] longs) {
            return longs[(int) index];
        }
        return width == Long.BYTES ? readNative(index, at) : readInt(index, at);
    }

    private void writeFloat(long index, float value, @Nullable String at) {
        if (array instanceof float[] floats) {
            floats[(int) index] = value;
        } else if (type == DType.F32) {
            writeNative(index, Float.floatToRawIntBits(value), at);
        } else {
            writeDouble(index, value, at);
        }
    }

    private void writeDouble(long index, double value, @Nullable String at) {
        if (array instanceof double[] doubles) {
            doubles[(int) index] = value;
        } else if (array instanceof float[] floats) {
            floats[(int) index] = (float) value;
        } else {
            writeBits(
                    index,
                    type == DType.F64 ? Double.doubleToRawLongBits(value) : Conversions.bitsOfDouble(type, value),
                    at);
        }
    }

    private void writeInt(long index, int value, @Nullable String at) {
        writeBits(index, type == DType.I32 ? value : Conversions.bitsOfLong(type, value), at);
    }

    private void writeLong(long index, long value, @Nullable String at) {
        writeBits(index, type == DType.I64 ? value : Conversions.bitsOfLong(type, value), at);
    }

    @SuppressWarnings("IfChainToSwitch") // A switch on types costs a new JVM tens of milliseconds.
    private void writeBits(long index, long bits, @Nullable String at) {
        if (array == null) {
            writeNative(index, bits, at);
        } else if (array instanceof int[] ints) {
            ints[(int) index] = (int) bits;
        } else if (array instanceof byte[] bytes) {
            bytes[(int) index] = (byte) bits;
        } else if (array instanceof long[] longs) {
            longs[(int) index] = bits;
        } else if (array instanceof short[] halves) {
            halves[(int) index] = (short) bits;
        } else {
            view.storage(at).setBits(index, bits);
        }
    }

    private long readNative(long index, @Nullable String at) {

        MemorySegment memory = ElementArrays.NATIVE.cast(segment);
        try {
            if (width == Integer.BYTES) {
                return memory.get(JAVA_INT_UNALIGNED, index * Integer.BYTES);
            }
            if (width == Long.BYTES) {
                return memory.get(JAVA_LONG_UNALIGNED, index * Long.BYTES);
            }
            return width == Byte.BYTES
                    ? memory.get(JAVA_BYTE, index)
                    : memory.get(JAVA_SHORT_UNALIGNED, index * Short.BYTES);
        } catch (IllegalStateException closed) {
            view.readable(at);
            throw closed;
        }
    }

    private void writeNative(long index, long bits, @Nullable String at) {
        MemorySegment memory = ElementArrays.NATIVE.cast(segment);
        try {
            if (width == Integer.BYTES) {
                memory.set(JAVA_INT_UNALIGNED, index * Integer.BYTES, (int) bits);
            } else if (width == Long.BYTES) {
                memory.set(JAVA_LONG_UNALIGNED, index * Long.BYTES, bits);
            } else if (width == Byte.BYTES) {
                memory.set(JAVA_BYTE, index, (byte) bits);
            } else {
                memory.set(JAVA_SHORT_UNALIGNED, index * Short.BYTES, (short) bits);
            }
        } catch (IllegalStateException closed) {
            view.readable(at);
            throw closed;
        }
    }
}
