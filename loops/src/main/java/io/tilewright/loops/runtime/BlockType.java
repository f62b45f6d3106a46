package io.tilewright.loops.runtime;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Memory;
import io.tilewright.loops.ir.Operators.Unary;

/** GGUF's block formats, named as in the runtime's {@code DType}: a little-endian F16 scale, and then the codes. */
enum BlockType {
    /** A signed byte for each element. */
    Q8_0(32),
    /** Byte j holds element j in its low nibble, and element j + 16 in its high one. */
    Q4_0(16);

    /** The elements in a block. */
    static final int LENGTH = 32;

    static final int SCALE_BYTES = 2;

    final int codeBytes;

    BlockType(int codeBytes) {
        this.codeBytes = codeBytes;
    }

    int bytes() {
        return SCALE_BYTES + codeBytes;
    }

    /** The scale of the block that starts at {@code block} in a memory of bytes. */
    static Expr scale(Memory bytes, Expr block) {
        Expr low = bytes.at(block).load().and(0xff);
        return new Expr.Unary(
                Unary.FROM_HALF, low.or(bytes.at(block.add(1)).load().shiftLeft(Byte.SIZE)));
    }

    /** The multiple of the scale that a byte of Q4_0 holds in its low nibble, as a float. */
    static Expr lowNibble(Expr code) {
        return code.and(0xf).sub(8).to(Lane.F32);
    }

    static Expr highNibble(Expr code) {
        return lowNibble(code.shiftRight(4));
    }
}
