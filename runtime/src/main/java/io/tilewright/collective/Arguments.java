package io.tilewright.collective;

import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.Reduction;
import org.jspecify.annotations.Nullable;

/** Turns public arguments into what the lower layers take. */
final class Arguments {
    private static final Reduction[] REDUCTIONS = Reduction.values();

    private Arguments() {}

    /** A null tensor becomes an absent view, which fails only if it is used. */
    static View view(@Nullable Tensor tensor, String name) {
        View view = Tensors.view(tensor);
        if (view == null) {
            view = new View();
            view.bind(null, name);
        }
        return view;
    }

    @SuppressWarnings(
            "EnumOrdinal") // The two enums mirror each other, and the tests of every operator hold them to it.
    static Reduction reduction(@Nullable ReduceOp op) {
        return REDUCTIONS[required(op, "op").ordinal()];
    }

    static <T> T required(@Nullable T argument, String name) {
        if (argument == null) {
            throw Fault.at(null, "argument '" + name + "' is null");
        }
        return argument;
    }
}
