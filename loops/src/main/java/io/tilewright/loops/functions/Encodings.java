package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;

/**
 * Conversions between floats and the bits of narrow formats, which lie in the low half or byte of an int. Each rounds
 * to nearest even; a byte saturates, and takes NaN as 0.
 */
public final class Encodings {
    /** What turns the exponent field of an F16, once it is shifted into a float's, into the float's own. */
    private static final int REBIAS = (127 - 15) << 23;

    private static final int SMALLEST_NORMAL_HALF = Float.floatToRawIntBits(0x1p-14f);
    private static final int PAST_LARGEST_HALF = Float.floatToRawIntBits(0x1p16f);
    private static final int INFINITY = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);

    private Encodings() {}

    public static Expr fromBfloat(Expr bits) {
        return bits.shiftLeft(Short.SIZE).reinterpret();
    }

    public static Expr toBfloat(Body body, Expr value) {
        Expr bits = body.let("bits", value.reinterpret());
        Expr rounded = body.let(
                "rounded",
                bits.add(0x7fff).add(bits.shiftRightUnsigned(Short.SIZE).and(1)));
        // Rounding could carry a NaN into the sign, or truncate it to an infinity.
        return value.ne(value).select(bits.or(0x40_0000), rounded).shiftRightUnsigned(Short.SIZE);
    }

    /** Exact for every F16, whose bits must be sign-extended. No step has a subnormal float, which can be slow. */
    public static Expr fromHalf(Body body, Expr bits) {
        Expr normal = body.let("normal", bits.and(0x7fff).shiftLeft(13).add(REBIAS));
        Expr finite = body.let(
                "finite",
                normal.lt(SMALLEST_NORMAL_HALF)
                        .select(normal.reinterpret().fma(2, -0x1p-14f).reinterpret(), normal));
        Expr magnitude = body.let("magnitude", normal.ge(PAST_LARGEST_HALF).select(normal.or(INFINITY), finite));
        return magnitude.or(bits.and(Integer.MIN_VALUE)).reinterpret();
    }

    public static Expr toHalf(Body body, Expr value) {
        Expr bits = body.let("bits", value.reinterpret());
        Expr magnitude = body.let("magnitude", bits.and(Integer.MAX_VALUE));
        Expr kept = body.let("kept", magnitude.shiftRightUnsigned(13));
        Expr normal = body.let(
                "normal", magnitude.add(0xfff - REBIAS).add(kept.and(1)).shiftRightUnsigned(13));
        // Beside a half, a float's last bit is as large as the smallest F16, so the addition rounds.
        Expr subnormal = body.let(
                "subnormal", magnitude.reinterpret().add(0.5f).reinterpret().sub(Float.floatToRawIntBits(0.5f)));
        Expr finite = body.let("finite", magnitude.lt(SMALLEST_NORMAL_HALF).select(subnormal, normal));
        Expr large =
                body.let("large", magnitude.gt(INFINITY).select(kept.and(0x3ff).or(0x7e00), kept.constant(0x7c00)));
        return magnitude
                .ge(PAST_LARGEST_HALF)
                .select(large, finite)
                .or(bits.shiftRightUnsigned(Short.SIZE).and(0x8000));
    }

    /** The low byte of the result is the nearest whole number from {@code lowest} to 255 more. */
    public static Expr toByte(Body body, Expr value, int lowest) {
        int highest = lowest + 0xff;
        Expr bounded = body.let(
                "bounded", value.lt(lowest).select(lowest, value.gt(highest).select(highest, value)));
        return value.ne(value)
                .select(0, bounded)
                .add(Precision.FLOAT.rounder(0))
                .reinterpret();
    }

    /**
     * A double as a float of 14 bits, the last of which is set if any later one was. Both 16-bit formats round that as they
     * would the double, and it is exact even where a BF16 is subnormal.
     */
    public static Expr forSecondRounding(Body body, Expr value) {
        long dropped = (1L << 39) - 1;
        Expr bits = body.let("wide", value.reinterpret());
        return body.let(
                "narrow",
                bits.and(dropped)
                        .add(dropped)
                        .or(bits)
                        .and(~dropped)
                        .reinterpret()
                        .to(Lane.F32));
    }
}
