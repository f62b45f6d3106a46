package io.tilewright.processor.internal.ir.scalar;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/**
 * Java's scalar operators. Operands are already promoted to one type (a shift's distance is an int or long of its own),
 * and none short-circuits.
 */
public enum ScalarOp implements Operation {
    ADD("+"),
    SUB("-"),
    MUL("*"),
    /** Of floats or doubles, or by a constant that is not zero. */
    DIV("/"),
    REM("%"),
    /** Integer division, which may throw. */
    CHECKED_DIV("/"),
    CHECKED_REM("%"),
    SHL("<<"),
    SHR(">>"),
    USHR(">>>"),
    /** Of integers or booleans. */
    AND("&"),
    OR("|"),
    XOR("^"),
    LT("<"),
    LE("<="),
    GT(">"),
    GE(">="),
    /** Of scalars or enum handles. */
    EQ("=="),
    NE("!="),
    NEG("-"),
    NOT("!"),
    COMPLEMENT("~"),
    /** Converts to the result's type, as Java's cast. */
    CAST(""),
    /** Operands: a condition and two scalars. */
    SELECT("?");

    private final String symbol;

    ScalarOp(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public Set<Effect> effects() {
        return this == CHECKED_DIV || this == CHECKED_REM ? Set.of(Effect.FAILS) : Set.of();
    }
}
