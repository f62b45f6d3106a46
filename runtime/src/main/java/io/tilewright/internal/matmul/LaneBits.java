package io.tilewright.internal.matmul;

import static io.tilewright.internal.platform.Species.FLOAT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** BIT_n selects the lanes whose number has bit n set; FLIP_n exchanges the lanes whose numbers differ in bit n. */
final class LaneBits {
    static final FloatVector POSITIONS = FloatVector.zero(FLOAT).addIndex(1);
    static final VectorMask<Float> BIT_0 = VectorMask.fromLong(FLOAT, 0xAAAA);
    static final VectorMask<Float> BIT_1 = VectorMask.fromLong(FLOAT, 0xCCCC);
    static final VectorMask<Float> BIT_2 = VectorMask.fromLong(FLOAT, 0xF0F0);
    static final VectorShuffle<Float> FLIP_0 = flip(0);
    static final VectorShuffle<Float> FLIP_1 = flip(1);
    static final VectorShuffle<Float> FLIP_2 = flip(2);
    static final VectorShuffle<Float> FLIP_3 = flip(3);

    private LaneBits() {}

    private static VectorShuffle<Float> flip(int bit) {
        int[] sources = new int[FLOAT.length()];
        for (int lane = 0; lane < sources.length; lane++) {
            sources[lane] = (lane ^ (1 << bit)) % sources.length;
        }
        return VectorShuffle.fromArray(FLOAT, sources, 0);
    }
}
