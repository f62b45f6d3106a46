package io.tilewright.collective;

import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/** Turns public arguments into what the lower layers take. */
final class Arguments {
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
}
