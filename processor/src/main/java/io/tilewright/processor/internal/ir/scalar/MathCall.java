package io.tilewright.processor.internal.ir.scalar;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import java.util.Set;

/**
 * A deterministic static function on scalars, whose operands have exactly its parameter types.
 *
 * @param owner a class of java.lang by its simple name, such as {@code Math}
 */
public record MathCall(String owner, String method, boolean mayThrow) implements Operation {
    public static final MathCall MIN = new MathCall("Math", "min", false);
    public static final MathCall MAX = new MathCall("Math", "max", false);

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public Set<Effect> effects() {
        return mayThrow ? Set.of(Effect.FAILS) : Set.of();
    }

    @Override
    public String mnemonic() {
        return owner + "." + method;
    }
}
