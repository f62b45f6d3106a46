package io.tilewright.internal.memory;

import io.tilewright.DType;

/** How each type's elements are converted, and how they are reached in an array. */
final class HeapElements {
    private HeapElements() {}

    static SettledElements of(DType type) {
        return switch (type) {
            case F32 -> new Floats();
            case F64 -> new Doubles();
            case F16 -> new Halves();
            case BF16 -> new Bfloats();
            case I8, U8 -> new Bytes(type);
            case I32 -> new Ints();
            case I64 -> new Longs();
            case Q8_0, Q4_0 -> throw Conversions.noBits(type);
        };
    }

    static class Floats extends SettledElements {
        Floats() {
            super(DType.F32);
        }

        @Override
        float readFloat(long start, long step) {
            return ((float[]) array)[(int) start + (int) step];
        }

        @Override
        void writeFloat(long start, long step, float value) {
            ((float[]) array)[(int) start + (int) step] = value;
        }

        @Override
        final void writeDouble(long start, long step, double value) {
            writeFloat(start, step, (float) value);
        }

        @Override
        final void writeLong(long start, long step, long value) {
            writeFloat(start, step, (float) value);
        }
    }

    static class Doubles extends SettledElements {
        Doubles() {
            super(DType.F64);
        }

        @Override
        double readDouble(long start, long step) {
            return ((double[]) array)[(int) start + (int) step];
        }

        @Override
        void writeDouble(long start, long step, double value) {
            ((double[]) array)[(int) start + (int) step] = value;
        }

        @Override
        final void writeLong(long start, long step, long value) {
            writeDouble(start, step, (double) value);
        }
    }

    abstract static class Shorts extends SettledElements {
        Shorts(DType type) {
            super(type);
        }

        short readBits(long start, long step) {
            return ((short[]) array)[(int) start + (int) step];
        }

        void writeBits(long start, long step, short bits) {
            ((short[]) array)[(int) start + (int) step] = bits;
        }
    }

    static class Halves extends Shorts {
        Halves() {
            super(DType.F16);
        }

        @Override
        final float readFloat(long start, long step) {
            return Float.float16ToFloat(readBits(start, step));
        }

        @Override
        final void writeFloat(long start, long step, float value) {
            writeBits(start, step, Float.floatToFloat16(value));
        }
    }

    static class Bfloats extends Shorts {
        Bfloats() {
            super(DType.BF16);
        }

        @Override
        final float readFloat(long start, long step) {
            return Conversions.bfloat16ToFloat(readBits(start, step));
        }

        @Override
        final void writeFloat(long start, long step, float value) {
            writeBits(start, step, Conversions.floatToBfloat16(value));
        }
    }

    abstract static class Integers extends SettledElements {
        Integers(DType type) {
            super(type);
        }

        @Override
        final float readFloat(long start, long step) {
            return (float) (int) readLong(start, step);
        }

        @Override
        final double readDouble(long start, long step) {
            return (int) readLong(start, step);
        }

        @Override
        final void writeDouble(long start, long step, double value) {
            writeLong(start, step, (long) Math.rint(value));
        }
    }

    static class Bytes extends Integers {
        private final int mask;
        private final int least;

        Bytes(DType type) {
            super(type);
            mask = type == DType.U8 ? 0xff : -1;
            least = type == DType.U8 ? 0 : Byte.MIN_VALUE;
        }

        @Override
        final long readLong(long start, long step) {
            return readBits(start, step) & mask;
        }

        @Override
        final void writeLong(long start, long step, long value) {
            writeBits(start, step, (byte) Math.min(Math.max(saturated(value), least), least + 0xff));
        }

        byte readBits(long start, long step) {
            return ((byte[]) array)[(int) start + (int) step];
        }

        void writeBits(long start, long step, byte bits) {
            ((byte[]) array)[(int) start + (int) step] = bits;
        }
    }

    static class Ints extends Integers {
        Ints() {
            super(DType.I32);
        }

        @Override
        long readLong(long start, long step) {
            return ((int[]) array)[(int) start + (int) step];
        }

        @Override
        void writeLong(long start, long step, long value) {
            ((int[]) array)[(int) start + (int) step] = saturated(value);
        }
    }

    static class Longs extends Integers {
        Longs() {
            super(DType.I64);
        }

        @Override
        long readLong(long start, long step) {
            return ((long[]) array)[(int) start + (int) step];
        }

        @Override
        void writeLong(long start, long step, long value) {
            ((long[]) array)[(int) start + (int) step] = value;
        }
    }

    /** The test disappears where the value was an int. */
    static int saturated(long value) {
        return (int) value == value ? (int) value : value < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }
}
