package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.tilewright.DType;

/** How each type's elements are reached in native memory. A branch in the classes for arrays would slow both. */
final class NativeElements {
    private NativeElements() {}

    static SettledElements of(DType type) {
        return switch (type) {
            case F32 -> new NativeFloats();
            case F64 -> new NativeDoubles();
            case F16 -> new NativeHalves();
            case BF16 -> new NativeBfloats();
            case I8, U8 -> new NativeBytes(type);
            case I32 -> new NativeInts();
            case I64 -> new NativeLongs();
            case Q8_0, Q4_0 -> throw Conversions.noBits(type);
        };
    }

    private static final class NativeFloats extends HeapElements.Floats {
        @Override
        float readFloat(long start, long step) {
            return segment().get(JAVA_FLOAT_UNALIGNED, start * Float.BYTES + step * Float.BYTES);
        }

        @Override
        void writeFloat(long start, long step, float value) {
            segment().set(JAVA_FLOAT_UNALIGNED, start * Float.BYTES + step * Float.BYTES, value);
        }
    }

    private static final class NativeDoubles extends HeapElements.Doubles {
        @Override
        double readDouble(long start, long step) {
            return segment().get(JAVA_DOUBLE_UNALIGNED, start * Double.BYTES + step * Double.BYTES);
        }

        @Override
        void writeDouble(long start, long step, double value) {
            segment().set(JAVA_DOUBLE_UNALIGNED, start * Double.BYTES + step * Double.BYTES, value);
        }
    }

    private static final class NativeHalves extends HeapElements.Halves {
        @Override
        short readBits(long start, long step) {
            return segment().get(JAVA_SHORT_UNALIGNED, start * Short.BYTES + step * Short.BYTES);
        }

        @Override
        void writeBits(long start, long step, short bits) {
            segment().set(JAVA_SHORT_UNALIGNED, start * Short.BYTES + step * Short.BYTES, bits);
        }
    }

    private static final class NativeBfloats extends HeapElements.Bfloats {
        @Override
        short readBits(long start, long step) {
            return segment().get(JAVA_SHORT_UNALIGNED, start * Short.BYTES + step * Short.BYTES);
        }

        @Override
        void writeBits(long start, long step, short bits) {
            segment().set(JAVA_SHORT_UNALIGNED, start * Short.BYTES + step * Short.BYTES, bits);
        }
    }

    private static final class NativeBytes extends HeapElements.Bytes {
        NativeBytes(DType type) {
            super(type);
        }

        @Override
        byte readBits(long start, long step) {
            return segment().get(JAVA_BYTE, start + step);
        }

        @Override
        void writeBits(long start, long step, byte bits) {
            segment().set(JAVA_BYTE, start + step, bits);
        }
    }

    private static final class NativeInts extends HeapElements.Ints {
        @Override
        long readLong(long start, long step) {
            return segment().get(JAVA_INT_UNALIGNED, start * Integer.BYTES + step * Integer.BYTES);
        }

        @Override
        void writeLong(long start, long step, long value) {
            segment()
                    .set(
                            JAVA_INT_UNALIGNED,
                            start * Integer.BYTES + step * Integer.BYTES,
                            HeapElements.saturated(value));
        }
    }

    private static final class NativeLongs extends HeapElements.Longs {
        @Override
        long readLong(long start, long step) {
            return segment().get(JAVA_LONG_UNALIGNED, start * Long.BYTES + step * Long.BYTES);
        }

        @Override
        void writeLong(long start, long step, long value) {
            segment().set(JAVA_LONG_UNALIGNED, start * Long.BYTES + step * Long.BYTES, value);
        }
    }
}
