package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.tilewright.DType;
import java.lang.foreign.MemorySegment;

/** As {@link ArrayRuns}, for segments at any alignment. Positions and steps count elements. */
final class SegmentRuns {
    private SegmentRuns() {}

    static void read(DType type, MemorySegment from, long at, long step, float[] to, int toAt, int count) {
        switch (type) {
            case F32, I32 -> readWords(from, at, step, to, toAt, count);
            case F16 -> readHalves(from, at, step, to, toAt, count);
            case BF16 -> readBfloats(from, at, step, to, toAt, count);
            case I8 -> readBytes(from, at, step, to, toAt, count);
            case U8, F64, I64 -> throw new IllegalArgumentException(type + " has no loop here");
        }
    }

    static void write(float[] from, int at, DType type, MemorySegment to, long toAt, long step, int count) {
        switch (type) {
            case F32, I32 -> writeWords(from, at, to, toAt, step, count);
            case F16 -> writeHalves(from, at, to, toAt, step, count);
            case BF16 -> writeBfloats(from, at, to, toAt, step, count);
            case I8 -> writeBytes(from, at, to, toAt, step, count);
            case U8, F64, I64 -> throw new IllegalArgumentException(type + " has no loop here");
        }
    }

    private static void readWords(MemorySegment from, long at, long step, float[] to, int toAt, int count) {
        if (step == 1) {
            MemorySegment.copy(from, JAVA_FLOAT_UNALIGNED, at * Float.BYTES, to, toAt, count);
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from.getAtIndex(JAVA_FLOAT_UNALIGNED, at + i * step);
            }
        }
    }

    private static void writeWords(float[] from, int at, MemorySegment to, long toAt, long step, int count) {
        if (step == 1) {
            MemorySegment.copy(from, at, to, JAVA_FLOAT_UNALIGNED, toAt * Float.BYTES, count);
        } else {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_FLOAT_UNALIGNED, toAt + i * step, from[at + i]);
            }
        }
    }

    private static void readHalves(MemorySegment from, long at, long step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.float16ToFloat(from.getAtIndex(JAVA_SHORT_UNALIGNED, at + i));
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Float.float16ToFloat(from.getAtIndex(JAVA_SHORT_UNALIGNED, at + i * step));
            }
        }
    }

    private static void writeHalves(float[] from, int at, MemorySegment to, long toAt, long step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_SHORT_UNALIGNED, toAt + i, Float.floatToFloat16(from[at + i]));
            }
        } else {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_SHORT_UNALIGNED, toAt + i * step, Float.floatToFloat16(from[at + i]));
            }
        }
    }

    private static void readBfloats(MemorySegment from, long at, long step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.bfloat16ToFloat(from.getAtIndex(JAVA_SHORT_UNALIGNED, at + i));
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = Conversions.bfloat16ToFloat(from.getAtIndex(JAVA_SHORT_UNALIGNED, at + i * step));
            }
        }
    }

    private static void writeBfloats(float[] from, int at, MemorySegment to, long toAt, long step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_SHORT_UNALIGNED, toAt + i, Conversions.floatToBfloat16(from[at + i]));
            }
        } else {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_SHORT_UNALIGNED, toAt + i * step, Conversions.floatToBfloat16(from[at + i]));
            }
        }
    }

    private static void readBytes(MemorySegment from, long at, long step, float[] to, int toAt, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from.getAtIndex(JAVA_BYTE, at + i);
            }
        } else {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from.getAtIndex(JAVA_BYTE, at + i * step);
            }
        }
    }

    private static void writeBytes(float[] from, int at, MemorySegment to, long toAt, long step, int count) {
        if (step == 1) {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_BYTE, toAt + i, Conversions.floatToByte(from[at + i]));
            }
        } else {
            for (int i = 0; i < count; i++) {
                to.setAtIndex(JAVA_BYTE, toAt + i * step, Conversions.floatToByte(from[at + i]));
            }
        }
    }
}
