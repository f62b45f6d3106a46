package io.tilewright.internal.memory;

import io.tilewright.DType;

/** Conversions of one element. Each rounds once, to nearest even; integers saturate and take NaN as 0. */
public final class Conversions {
    private Conversions() {}

    public static float bfloat16ToFloat(short bits) {
        return Float.intBitsToFloat(bits << 16);
    }

    public static short floatToBfloat16(float value) {
        int bits = Float.floatToRawIntBits(value);
        // Rounding could carry a NaN into the sign or truncate it to an infinity.
        int rounded = Float.isNaN(value) ? bits | 0x40_0000 : bits + 0x7fff + ((bits >>> 16) & 1);
        return (short) (rounded >>> 16);
    }

    /** The bit pattern of {@code value} as an element of {@code type}, in the low bytes. */
    static long bitsOfDouble(DType type, double value) {
        return switch (type) {
            case F32 -> Float.floatToRawIntBits((float) value);
            case F16 -> Float.floatToFloat16(roundToOdd(value));
            case BF16 -> floatToBfloat16(roundToOdd(value));
            case F64 -> Double.doubleToRawLongBits(value);
            case I8, U8, I32, I64 -> bitsOfLong(type, (long) Math.rint(value));
            case Q8_0, Q4_0 -> throw noBits(type);
        };
    }

    static long bitsOfLong(DType type, long value) {
        return switch (type) {
            case F32 -> Float.floatToRawIntBits((float) value);
            case F16, BF16 -> bitsOfDouble(type, withStickyBit(value));
            case F64 -> Double.doubleToRawLongBits((double) value);
            case I8 -> Math.clamp(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case U8 -> Math.clamp(value, 0, 0xff);
            case I32 -> Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case I64 -> value;
            case Q8_0, Q4_0 -> throw noBits(type);
        };
    }

    /** The value of sign-extended {@code bits}; exact for all types but I64. */
    static double doubleOfBits(DType type, long bits) {
        return switch (type) {
            case F32 -> Float.intBitsToFloat((int) bits);
            case F16 -> Float.float16ToFloat((short) bits);
            case BF16 -> bfloat16ToFloat((short) bits);
            case F64 -> Double.longBitsToDouble(bits);
            case I8, U8, I32, I64 -> (double) bits;
            case Q8_0, Q4_0 -> throw noBits(type);
        };
    }

    static long convertBits(DType from, long bits, DType to) {
        if (from == to) {
            return bits;
        }
        return DTypes.isInteger(from) ? bitsOfLong(to, bits) : bitsOfDouble(to, doubleOfBits(from, bits));
    }

    static IllegalArgumentException noBits(DType type) {
        return new IllegalArgumentException("an element of " + type + " has no bits of its own");
    }

    /** Of the two floats around an inexact value, the odd one: a second rounding then cannot see a false tie. */
    private static float roundToOdd(double value) {
        float nearest = (float) value;
        if (nearest == value || !Float.isFinite(nearest) || (Float.floatToRawIntBits(nearest) & 1) != 0) {
            return nearest;
        }
        return value > nearest ? Math.nextUp(nearest) : Math.nextDown(nearest);
    }

    /** Like {@link #roundToOdd}, for a long that a double cannot hold. */
    private static double withStickyBit(long value) {
        boolean exact = (value > -(1L << 53) && value < 1L << 53) || (value & 0x7ff) == 0;
        return (double) (exact ? value : (value & ~0x7ffL) | 0x800);
    }
}
