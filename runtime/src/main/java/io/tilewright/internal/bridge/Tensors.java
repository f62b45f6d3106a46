package io.tilewright.internal.bridge;

import io.tilewright.Tensor;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/** Passes between tensors and views. */
public final class Tensors {
    private static final SharedSecrets.Core CORE = SharedSecrets.core();

    private Tensors() {}

    /** The tensor's own view, which must never be changed; null for null. */
    public static @Nullable View view(@Nullable Tensor tensor) {
        return tensor == null ? null : CORE.view(tensor);
    }

    /** A tensor over what the view is now; null if it is absent. */
    public static @Nullable Tensor of(View view) {
        if (view.isAbsent()) {
            return null;
        }
        View copy = new View();
        copy.bind(view, null);
        return CORE.tensor(copy);
    }
}
