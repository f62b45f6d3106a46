package io.tilewright.internal.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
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
}
