package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.internal.platform.Platform;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Moves runs of evenly spaced elements. Callers have checked bounds and access. */
public final class Runs {
    /** A fill sets this many elements singly, then repeats them by copying. */
    private static final int FILL_SEED = 16;
    /** The most elements that a fill copies at once, so that their source stays in the cache. */
    private static final int FILL_CHUNK = 2048;

    private Runs() {}

    /** Reads a type that fits a float as its values, and I32 as raw bits. */
    public static void read(Storage from, long at, long step, float[] to, int toAt, int count) {
        if (from.type() == DType.U8) {
            for (int i = 0; i < count; i++) {
                to[toAt + i] = from.getFloat(at + i * step);
            }
            return;
        }
        boolean inVectors = from.type() == DType.BF16 && step == 1 && Platform.vectorized();
        int done = inVectors ? VectorRuns.readBfloats(from.segment(), at, to, toAt, count) : 0;
        Object array = from.array();
        if (array != null) {
            ArrayRuns.read(from.type(), array, (int) at + done, (int) step, to, toAt + done, count - done);
        } else {
            SegmentRuns.read(from.type(), from.segment(), at + done, step, to, toAt + done, count - done);
        }
    }

    /** The reverse of {@link #read}. */
    public static void write(float[] from, int at, Storage to, long toAt, long step, int count) {
        Object array = to.array();
        if (to.type() == DType.U8) {
            for (int i = 0; i < count; i++) {
                to.setFloat(toAt + i * step, from[at + i]);
            }
        } else if (array != null) {
            ArrayRuns.write(from, at, to.type(), array, (int) toAt, (int) step, count);
        } else {
            SegmentRuns.write(from, at, to.type(), to.segment(), toAt, step, count);
        }
    }

    /** Copies adjacent elements between storages of one type; the two runs may overlap. */
    public static void move(Storage from, long at, Storage to, long toAt, long count) {
        Object source = from.array();
        Object target = to.array();
        if (source != null && target != null) {
            System.arraycopy(source, (int) at, target, (int) toAt, (int) count);
        } else {
            int bytes = DTypes.bytes(from.type());
            MemorySegment.copy(from.segment(), at * bytes, to.segment(), toAt * bytes, count * bytes);
        }
    }

    /** Copies and converts values between runs that do not overlap. */
    public static void copy(Storage from, long at, long step, Storage to, long toAt, long toStep, long count) {
        DType fromType = from.type();
        DType toType = to.type();
        float[] source = from.floats();
        float[] target = to.floats();
        if (fromType == toType && step == 1 && toStep == 1) {
            move(from, at, to, toAt, count);
        } else if (target != null && toStep == 1 && DTypes.fitsFloat(fromType)) {
            read(from, at, step, target, (int) toAt, (int) count);
        } else if (source != null && step == 1 && DTypes.fitsFloat(toType)) {
            write(source, (int) at, to, toAt, toStep, (int) count);
        } else if (source != null && target != null) {
            FloatPlanes.copyRun(source, (int) at, (int) step, target, (int) toAt, (int) toStep, (int) count);
        } else {
            for (long i = 0; i < count; i++) {
                to.setBits(toAt + i * toStep, Conversions.convertBits(fromType, from.getBits(at + i * step), toType));
            }
        }
    }

    static void fill(Storage to, long at, long step, long count, long bits) {
        float[] floats = to.floats();
        if (floats != null && step == 1) {
            Arrays.fill(floats, (int) at, (int) (at + count), Float.intBitsToFloat((int) bits));
            return;
        }
        long done = step == 1 ? Math.min(count, FILL_SEED) : count;
        for (long i = 0; i < done; i++) {
            to.setBits(at + i * step, bits);
        }
        while (done < count) {
            long length = Math.min(Math.min(done, FILL_CHUNK), count - done);
            move(to, at, to, at + done, length);
            done += length;
        }
    }
}
