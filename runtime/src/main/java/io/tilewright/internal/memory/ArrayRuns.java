package io.tilewright.internal.memory;

import io.tilewright.DType;

/**
 * Converts runs between floats and arrays of other types. Each loop has a method of its own, and a form for adjacent
 * elements that the JIT can vectorize.
 */
final class ArrayRuns {
    private ArrayRuns() {}

    static void read(DType type, Object from, int at, int step, float[] to, int toAt, int count) {
        switch (type) {
            case F32 -> FloatPlanes.copyRun((float[]) from, at, step, to, toAt, 1, count);
            case F16 -> readHalves((short[]) from, at, step, to, toAt, count);
            case BF16 -> readBfloats((short[]) from, at, step, to, toAt, count);
            case I8 -> readBytes((byte[]) from, at, step, to, toAt, count);
            case I32 -> readInts((int[]) from, at, step, to, toAt, count);
            case U8, F64, I64 -> throw new IllegalArgumentException(type + " has no loop here");
        }
    }

    static void write(float[] from, int at, DType type, Object to, int toAt, int step, int count) {
        switch (type) {
            case F32 -> FloatPlanes.copyRun(from, at, 1, (float[]) to, toAt, step, count);
            case F16 -> writeHalves(from, at, (short[]) to, toAt, step, count);
            case BF16 -> writeBfloats(from, at, (short[]) to, toAt, step, count);
            case I8 -> writeBytes(from, at, (byte[]) to, toAt, step, count);
            case I32 -> writeInts(from, at, (int[]) to, toAt, step, count);
            case U8, F64, I64 -> throw new IllegalArgumentException(type + " has no loop here");
        }
    }

    private static void readHalves(short[] from, int at, int step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.float16ToFloat(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.float16ToFloat(from[at + i * step]);
            }
        }
    }

    private static void writeHalves(float[] from, int at, short[] to, int toAt, int step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.floatToFloat16(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i * step] = Float.floatToFloat16(from[at + i]);
            }
        }
    }

    private static void readBfloats(short[] from, int at, int step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.bfloat16ToFloat(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.bfloat16ToFloat(from[at + i * step]);
            }
        }
    }

    private static void writeBfloats(float[] from, int at, short[] to, int toAt, int step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.floatToBfloat16(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i * step] = Conversions.floatToBfloat16(from[at + i]);
            }
        }
    }

    private static void readBytes(byte[] from, int at, int step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from[at + i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from[at + i * step];
            }
        }
    }

    private static void writeBytes(float[] from, int at, byte[] to, int toAt, int step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.floatToByte(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i * step] = Conversions.floatToByte(from[at + i]);
            }
        }
    }

    private static void readInts(int[] from, int at, int step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.intBitsToFloat(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.intBitsToFloat(from[at + i * step]);
            }
        }
    }

    private static void writeInts(float[] from, int at, int[] to, int toAt, int step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.floatToRawIntBits(from[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i * step] = Float.floatToRawIntBits(from[at + i]);
            }
        }
    }
}
