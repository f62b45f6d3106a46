package io.tilewright.internal.ranks.transport;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.ElementType;
import org.jspecify.annotations.Nullable;

/** The internal mirror of {@code ReduceOp}. */
public enum Reduction {
    SUM,
    PROD,
    MIN,
    MAX,
    AVG;

    /** Fails where this reduction has no meaning for the type. */
    public void requireFor(ElementType type, @Nullable String at) {
        if (this == AVG && type.isInteger()) {
            throw Fault.at(at, "AVG is not for integers, and the tensor is " + type + ": use SUM and divide");
        }
    }
}
