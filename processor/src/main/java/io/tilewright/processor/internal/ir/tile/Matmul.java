package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/**
 * A matrix product. Operands: the two factors; after shape inference, the result's row and column counts; and, if it
 * accumulates, the tile to add to.
 */
public record Matmul(boolean transposeLeft, boolean transposeRight, boolean accumulates) implements Operation {
    /** What the user's {@code matmul} means. */
    public static final Matmul PLAIN = new Matmul(false, false, false);

    @Override
    public Set<Effect> effects() {
        return Set.of();
    }

    @Override
    public String mnemonic() {
        return "matmul" + (transposeLeft ? ".left_t" : "") + (transposeRight ? ".right_t" : "")
                + (accumulates ? ".add" : "");
    }
}
