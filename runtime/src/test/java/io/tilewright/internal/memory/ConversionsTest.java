package io.tilewright.internal.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ConversionsTest {
    private static double rounded(DType type, double value) {
        return Conversions.doubleOfBits(type, Conversions.bitsOfDouble(type, value));
    }

    @Test
    void tiesGoToEvenAndIntegersSaturate() {
        assertEquals(256, rounded(DType.BF16, 257));
        assertEquals(260, rounded(DType.BF16, 259));
        assertEquals(Double.POSITIVE_INFINITY, rounded(DType.BF16, Float.MAX_VALUE));
        assertEquals(Float.NaN, Conversions.bfloat16ToFloat(Conversions.floatToBfloat16(Float.intBitsToFloat(-1))));
        assertEquals(-2, rounded(DType.I8, -2.5));
        assertEquals(127, rounded(DType.I8, 127.5));
        assertEquals(0, rounded(DType.I32, Double.NaN));
        assertEquals(Integer.MIN_VALUE, Conversions.bitsOfLong(DType.I32, Long.MIN_VALUE));
    }

    @Test
    void wideValuesAreRoundedOnlyOnce() {
        assertEquals(2050, rounded(DType.F16, Math.nextUp(2049.0)));
        assertEquals(-258, rounded(DType.BF16, Math.nextUp(-259.0)));
        long justOverATie = (257L << 53) + 1;
        assertEquals(
                0x1p53 * 258, Conversions.doubleOfBits(DType.BF16, Conversions.bitsOfLong(DType.BF16, justOverATie)));
    }

    @Test
    void runsConvertAsSingleElementsDo() {
        Random random = new Random(2);
        float[] values = new float[3001];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % 2 == 0 ? Float.intBitsToFloat(random.nextInt()) : random.nextInt(-1200, 1200) / 4f;
        }
        float[] special = {
            -0f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MAX_VALUE, Float.intBitsToFloat(-1)
        };
        System.arraycopy(special, 0, values, 0, special.length);
        for (DType type : List.of(DType.F16, DType.BF16, DType.I8)) {
            for (int trial = 0; trial < 12; trial++) {
                Storage memory = RandomViews.storage(random, type, values.length + 3);
                float[] back = new float[values.length];
                Runs.write(values, 0, memory, 3, 1, values.length);
                Runs.read(memory, 3, 1, back, 0, values.length);
                for (int i = 0; i < values.length; i++) {
                    assertEquals((float) rounded(type, values[i]), back[i]);
                }
            }
        }
    }
}
