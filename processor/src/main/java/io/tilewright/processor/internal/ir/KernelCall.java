package io.tilewright.processor.internal.ir;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call of a kernel's generated code. Operands: its flattened arguments. Result: a scalar, a tensor or none.
 *
 * @param owner the generated class that holds it
 * @param frame the simple name of its frame class; null if that class has none, being from release 0.1.0
 */
public record KernelCall(
        JavaType.Name owner, String method, @Nullable String frame, List<JavaType.Parameter> parameters)
        implements Operation {
    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.FAILS, Effect.SYNCHRONIZES);
    }

    @Override
    public String mnemonic() {
        return "call<" + owner.simpleNames().getLast() + "." + method + ">";
    }
}
