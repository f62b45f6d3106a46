package io.tilewright.internal.warm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The memory that loops are rehearsed on. What they only read holds 1, and is kept apart from what they write. */
public final class Props {
    private static final int ELEMENTS = 16_384;

    private final Side in = new Side();
    private final Side out = new Side();

    Props() {}

    public Side in() {
        return in;
    }

    public Side out() {
        return out;
    }

    /** One array of each type, and a native segment. */
    public static final class Side {
        private final float[] floats = new float[ELEMENTS];
        private final double[] doubles = new double[ELEMENTS];
        private final int[] ints = new int[ELEMENTS];
        private final long[] longs = new long[ELEMENTS];
        private final short[] shorts = new short[ELEMENTS];
        private final byte[] bytes = new byte[ELEMENTS];
        private @Nullable MemorySegment segment;

        private Side() {
            Arrays.fill(floats, 1);
            Arrays.fill(doubles, 1);
            Arrays.fill(ints, 1);
            Arrays.fill(longs, 1);
            Arrays.fill(shorts, (short) 1);
            Arrays.fill(bytes, (byte) 1);
        }

        public float[] floats() {
            return floats;
        }

        public double[] doubles() {
            return doubles;
        }

        public int[] ints() {
            return ints;
        }

        public long[] longs() {
            return longs;
        }

        public short[] shorts() {
            return shorts;
        }

        public byte[] bytes() {
            return bytes;
        }

        /** It holds zeros, which are a number in every format. */
        public MemorySegment segment() {
            if (segment == null) {
                segment = Arena.ofAuto().allocate((long) ELEMENTS * Long.BYTES, 64);
            }
            return segment;
        }
    }
}
