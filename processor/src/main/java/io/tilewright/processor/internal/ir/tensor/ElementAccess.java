package io.tilewright.processor.internal.ir.tensor;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads or writes one element. Operands: the tensor, one or two indices, and the value to write.
 *
 * @param type float, int, long or double
 * @param of what stands for the tensor: itself, or its settled {@link Handle#ELEMENTS}
 */
public record ElementAccess(boolean writes, Scalar type, int indices, Handle of) implements Builtin {
    public ElementAccess(boolean writes, Scalar type, int indices) {
        this(writes, type, indices, Handle.TENSOR);
    }

    public Value tensor(Op op) {
        return op.operand(0);
    }

    @Override
    public List<Value> checkedIndices(Op op) {
        return op.operands().subList(1, 1 + indices);
    }

    /** The element type that holds {@link #type} with no conversion. */
    public Value exactDType() {
        return Value.constant(
                Handle.DTYPE,
                switch (type) {
                    case FLOAT -> "F32";
                    case DOUBLE -> "F64";
                    case LONG -> "I64";
                    default -> "I32";
                });
    }

    @Override
    public boolean takesConstantTime() {
        return true;
    }

    @Override
    public RuntimeCall call() {
        List<Type> operands = new ArrayList<>(List.of(of));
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
