package io.tilewright.processor.production;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.FMA;
import static jdk.incubator.vector.VectorOperators.LT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;

/** Another library in the same JVM, which fills the Vector API's shared type profiles with vectors of several widths. */
final class Neighbour {
    private static final int ROUNDS = 1500;

    private Neighbour() {}

    static void useWidths(int count) {
        int widest = VectorShape.preferredShape().vectorBitSize();
        List<Integer> widths = List.of(widest, widest == 128 ? 256 : widest / 2, widest == 512 ? 128 : 512);
        for (int round = 0; round < ROUNDS; round++) {
            for (int bits : widths.subList(0, count)) {
                fractions(VectorShape.forBitSize(bits));
                integers(VectorShape.forBitSize(bits));
            }
        }
    }

    private static void fractions(VectorShape shape) {
        float[] floats = new float[16];
        FloatVector f = FloatVector.fromArray(shape.withLanes(float.class), floats, 0);
        VectorMask<Float> low = f.compare(LT, 1f).and(f.compare(LT, f).not());
        f = f.add(1)
                .sub(f)
                .mul(f)
                .div(2)
                .fma(f, f)
                .lanewise(FMA, 2f, f)
                .abs()
                .neg()
                .sqrt()
                .max(f)
                .min(1);
        f.blend(f, low)
                .blend(1f, low)
                .rearrange(f.species().iotaShuffle(0, 1, true))
                .intoArray(floats, 0, low);
        f.reinterpretAsInts().reinterpretAsFloats().intoArray(floats, 0);
        MemorySegment heap = MemorySegment.ofArray(floats);
        FloatVector.fromMemorySegment(f.species(), heap, 0, ByteOrder.nativeOrder())
                .intoMemorySegment(heap, 0, ByteOrder.nativeOrder());
        floats[0] = f.lane(0)
                + f.reduceLanes(ADD)
                + (low.cast(shape.withLanes(int.class)).anyTrue() ? 1 : 0);

        double[] doubles = new double[8];
        DoubleVector d = DoubleVector.fromArray(shape.withLanes(double.class), doubles, 0);
        d = d.add(1).sub(d).mul(d).div(2).fma(d, d).abs().neg().sqrt().max(d).blend(1d, d.compare(LT, 1d));
        d.add(f.castShape(d.species(), 0))
                .reinterpretAsLongs()
                .reinterpretAsDoubles()
                .intoArray(doubles, 0);
    }

    private static void integers(VectorShape shape) {
        int[] ints = new int[16];
        IntVector i = IntVector.fromArray(shape.withLanes(int.class), ints, 0);
        i = i.lanewise(ASHR, 3).and(7).add(i).or(i).mul(3).max(i).blend(i, i.compare(LT, 1));
        i.add(i.castShape(shape.withLanes(float.class), 0).castShape(i.species(), 0))
                .intoArray(ints, 0);

        long[] longs = new long[8];
        LongVector l = LongVector.fromArray(shape.withLanes(long.class), longs, 0);
        l.lanewise(ASHR, 3).and(7).add(l).max(l).blend(l, l.compare(LT, 1)).intoArray(longs, 0);

        ShortVector s = ShortVector.fromArray(shape.withLanes(short.class), new short[32], 0);
        s.add(i.castShape(s.species(), 0)).intoArray(new short[32], 0);
        ByteVector b = ByteVector.fromArray(shape.withLanes(byte.class), new byte[64], 0);
        b.add(i.castShape(b.species(), 0)).intoArray(new byte[64], 0);
        i.add(s.castShape(i.species(), 0)).add(b.castShape(i.species(), 0)).intoArray(ints, 0);
    }
}
