package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.testing.ChildJvm;
import java.lang.foreign.Arena;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the generated converters, in each form and width, to what converting one element at a time gives. */
class ConvertersTest {
    private static final int ROOM = 70_000;
    private static final DType[] TYPES = {
        DType.F32, DType.F16, DType.BF16, DType.I8, DType.U8, DType.I32, DType.F64, DType.I64
    };

    /** Rows, columns, and the two strides of the source and of the target. */
    private static final int[][] LAYOUTS = {
        {3, 37, 40, 1, 38, 1}, {1, 600, 0, 1, 0, 1}, {19, 35, 1, 21, 36, 1}, {18, 17, 17, 1, 1, 20}, {20, 3, 7, 2, 3, 1}
    };

    @ParameterizedTest
    @ValueSource(strings = {"form=scalar", "vectorBits=128", "vectorBits=256", "vectorBits=512"})
    void giveWhatSingleElementsDo(String setting) throws Exception {
        ChildJvm.run(
                ConvertersTest.class,
                ChildJvm.VECTOR_MODULE,
                ChildJvm.WITHOUT_C2,
                "-Dtilewright.internal.form=vector",
                "-Dtilewright.internal." + setting);
    }

    public static void main(String[] args) {
        Random random = new Random(2);
        for (DType from : TYPES) {
            for (boolean offHeap : new boolean[] {false, true}) {
                Storage source = storage(from, offHeap);
                for (int i = 0; i < ROOM; i++) {
                    source.setBits(i, from == DType.F16 || from == DType.BF16 ? i : anyBits(from, random));
                }
                for (DType to : TYPES) {
                    Storage target = storage(to, random.nextBoolean());
                    for (int[] layout : LAYOUTS) {
                        check(source, random.nextInt(ROOM - 1000), target, layout);
                    }
                    if (DTypes.bytes(from) >= 4 ? DTypes.bytes(to) <= 2 : to == DType.F32 && DTypes.bytes(from) == 2) {
                        check(source, 0, target, new int[] {256, 256, 256, 1, 257, 1});
                    }
                }
            }
        }
    }

    private static Storage storage(DType type, boolean offHeap) {
        return offHeap
                ? Storage.ofSegment(type, Arena.ofAuto().allocate((long) ROOM * DTypes.bytes(type)))
                : Storage.allocate(type, ROOM, null);
    }

    /** Any pattern, a tie between two bytes, or a tie between two halves, subnormal ones too. */
    private static long anyBits(DType type, Random random) {
        double[] special = {-0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 65520, Float.MAX_VALUE
        };
        return switch (random.nextInt(9)) {
            // A hair beside a tie, which a second rounding would get wrong.
            case 7, 8 ->
                Conversions.bitsOfDouble(
                                type, Math.scalb((double) random.nextInt(-4096, 4096), random.nextInt(-145, 20)))
                        + random.nextInt(-1, 2);
            case 0 -> Conversions.bitsOfDouble(type, special[random.nextInt(special.length)]);
            case 1, 2 -> Conversions.bitsOfDouble(type, random.nextInt(-1200, 1200) / 4.0);
            case 3, 4 ->
                Conversions.bitsOfDouble(
                        type, Math.scalb((double) random.nextInt(-8192, 8192), random.nextInt(-28, 5)));
            default -> random.nextLong();
        };
    }

    private static void check(Storage from, int at, Storage to, int[] layout) {
        Planes.copy(from, at, layout[2], layout[3], to, 5, layout[4], layout[5], layout[0], layout[1]);
        for (int i = 0; i < layout[0]; i++) {
            for (int j = 0; j < layout[1]; j++) {
                long bits = from.getBits(at + i * layout[2] + j * layout[3]);
                double expected =
                        Conversions.doubleOfBits(to.type(), Conversions.convertBits(from.type(), bits, to.type()));
                double actual = to.getDouble(5 + i * layout[4] + j * layout[5]);
                if (Double.compare(expected, actual) != 0) {
                    throw new AssertionError(
                            "%s %x as %s is %s, not %s".formatted(from.type(), bits, to.type(), actual, expected));
                }
            }
        }
    }
}
