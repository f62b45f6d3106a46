package io.tilewright.internal.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Moves and fills runs of elements. Callers have checked bounds and access. */
public final class Runs {
    /** A fill sets this many elements singly, then repeats them by copying. */
    private static final int FILL_SEED = 16;
    /** A fill copies no more than about this many elements at once, so that their source stays in the cache. */
    private static final int FILL_CHUNK = 2048;

    private Runs() {}

    /** Copies adjacent elements between storages of one type; the two runs may overlap. */
    public static void move(Storage from, long at, Storage to, long toAt, long count) {
        Object source = from.array();
        Object target = to.array();
        if (source instanceof float[] floats && target instanceof float[] toFloats) {
            // With the type known, the JVM skips a general copy's dispatch.
            System.arraycopy(floats, (int) at, toFloats, (int) toAt, (int) count);
        } else if (source != null && target != null) {
            System.arraycopy(source, (int) at, target, (int) toAt, (int) count);
        } else {
            int bytes = DTypes.bytes(from.type());
            MemorySegment.copy(from.segment(), at * bytes, to.segment(), toAt * bytes, count * bytes);
        }
    }

    public static void fill(Storage to, long at, long step, long count, long bits) {
        float[] floats = to.floats();
        if (floats != null && step == 1) {
            Arrays.fill(floats, (int) at, (int) (at + count), Float.intBitsToFloat((int) bits));
            return;
        }
        long done = step == 1 ? Math.min(count, FILL_SEED) : count;
        for (long i = 0; i < done; i++) {
            to.setBits(at + i * step, bits);
        }
        repeat(to, at, done, count);
    }

    /** Repeats the first {@code period} elements of a run until it has {@code count}. */
    public static void repeat(Storage run, long at, long period, long count) {
        for (long done = period, chunk = period, length; done < count; done += length) {
            length = Math.min(chunk, count - done);
            move(run, at, run, at + done, length);
            chunk = chunk < FILL_CHUNK ? done + length : chunk;
        }
    }
}
