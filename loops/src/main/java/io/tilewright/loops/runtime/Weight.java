package io.tilewright.loops.runtime;

import io.tilewright.loops.functions.Encodings;
import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Format;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Place;

/**
 * The types of a matrix that thin products convert in registers, named as in the runtime's {@code DType}. The fast
 * arithmetic of F16 and of the block types may turn a sum into NaN or an infinity that it should not be, but never into a
 * wrong finite number. The runtime computes such a sum again.
 */
enum Weight {
    F32(Format.F32),
    F64(Format.F64),
    F16(Format.I16),
    BF16(Format.I16),
    I8(Format.I8),
    U8(Format.I8),
    Q8_0(Format.I8),
    Q4_0(Format.I8);

    /** The ratio between the exponents' biases in a float and in an F16. */
    static final float REBIAS = 0x1p112f;

    /** With factors this much smaller, a sum of F16s overflows at 2^32, and a factor starts to underflow at 2^-110. */
    private static final float HEADROOM = 0x1p16f;

    /** Where the sign, the exponent and the fraction of an F16 lie once it is shifted into a float. */
    private static final int HALF_BITS = 0x8fff_e000;

    final Format format;

    Weight(Format format) {
        this.format = format;
    }

    /** The lane of the product. */
    Lane lane() {
        return this == F64 ? Lane.F64 : Lane.F32;
    }

    boolean hasBlocks() {
        return this == Q8_0 || this == Q4_0;
    }

    BlockType blocks() {
        return BlockType.valueOf(name());
    }

    /** An element, to be multiplied by a {@link #factor}. An F16 is {@link #REBIAS} times too large, so that those which are not finite overflow. */
    Expr read(Place place) {
        Expr stored = place.load();
        return switch (this) {
            case F32, F64 -> stored;
            case F16 -> ofHalf(stored);
            case BF16 -> Encodings.fromBfloat(stored);
            case I8, Q8_0 -> stored.to(Lane.F32);
            case U8 -> stored.and(0xff).to(Lane.F32);
            case Q4_0 -> throw new IllegalStateException("a byte holds two elements");
        };
    }

    /** What stands for an element of the other operand. */
    Expr factor(Expr value) {
        return this == F16 ? value.mul(1 / HEADROOM) : value;
    }

    /** What a sum of such products stands for. */
    Expr result(Expr sum, Body body) {
        return this == F16
                ? body.carry("shrink", sum.constant(HEADROOM / REBIAS)).mul(sum)
                : sum;
    }

    /** As {@link #read}, of an F16's sign-extended bits. */
    static Expr ofHalf(Expr bits) {
        return bits.shiftLeft(13).and(HALF_BITS).reinterpret().mul(REBIAS).mul(REBIAS);
    }
}
