package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Locale;
import java.util.Set;

/**
 * Operations that work on each element alone, named as on {@code Tile}, {@code IntTile} and {@code Mask}. An operand is
 * a tile, or a float or int scalar that matches the tiles beside it. Shape inference appends the result's row and column
 * counts; SPLAT and INDICES have them, and their axis kinds, from the start.
 */
public enum Elementwise implements Operation {
    /** A scalar in every element. */
    SPLAT(1),
    /** The first index, counting up along the one range axis. */
    INDICES(1),
    ADD(2),
    SUB(2),
    MUL(2),
    DIV(2),
    INT_DIV(2),
    INT_REM(2),
    MIN(2),
    MAX(2),
    LT(2),
    LE(2),
    GT(2),
    GE(2),
    EQ(2),
    NE(2),
    AND(2),
    OR(2),
    NOT(1),
    /** A mask, then the values where it holds and where it does not. */
    WHERE(3),
    TO_INT(1),
    TO_FLOAT(1),
    NEG(1),
    ABS(1),
    SQRT(1),
    RECIPROCAL(1),
    RSQRT(1, 2),
    EXP(1, 18),
    LOG(1, 24),
    LOG1P(1, 30),
    TANH(1, 22),
    SIGMOID(1, 18),
    ERF(1, 19),
    ERFC(1, 32),
    SIN(1, 40),
    COS(1, 40),
    FLOOR(1, 8),
    RINT(1, 6);

    private final int arity;
    private final int weight;

    Elementwise(int arity) {
        this(arity, 1);
    }

    Elementwise(int arity, int weight) {
        this.arity = arity;
        this.weight = weight;
    }

    /** Roughly how many vector operations it takes. */
    public int weight() {
        return weight;
    }

    /** The number of operands, without the sizes. */
    public int arity() {
        return arity;
    }

    /** The method that the user called, such as {@code toInt}. */
    public String methodName() {
        return switch (this) {
            case INT_DIV -> "div";
            case INT_REM -> "rem";
            case TO_INT -> "toInt";
            case TO_FLOAT -> "toFloat";
            default -> name().toLowerCase(Locale.ROOT);
        };
    }

    @Override
    public Set<Effect> effects() {
        return this == INT_DIV || this == INT_REM ? Set.of(Effect.FAILS) : Set.of();
    }

    @Override
    public String mnemonic() {
        return "tile." + Operation.super.mnemonic();
    }
}
