package io.tilewright.processor.internal.ir.tensor;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads or writes one element. Operands: the tensor, one or two indices, and the value to write.
 *
 * @param type float, int, long or double
 */
public record ElementAccess(boolean writes, Scalar type, int indices) implements Builtin {
    @Override
    public RuntimeCall call() {
        List<Type> operands = new ArrayList<>(List.of(Handle.TENSOR));
        operands.addAll(Collections.nCopies(indices, Scalar.INT));
        if (writes) {
            operands.add(type);
        }
        return RuntimeCall.onFirst(mnemonic(), operands.toArray(Type[]::new))
                .failing(writes ? Effect.WRITES : Effect.READS);
    }

    @Override
    public String mnemonic() {
        String suffix = type == Scalar.FLOAT
                ? ""
                : type.name().charAt(0) + type.toString().substring(1);
        return (writes ? "set" : "get") + suffix;
    }
}
