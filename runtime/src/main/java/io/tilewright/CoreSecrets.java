package io.tilewright;

import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.memory.View;
import org.jspecify.annotations.Nullable;

/** What this package shares with the rest of the runtime. */
final class CoreSecrets implements SharedSecrets.Core {
    @Override
    public View view(Tensor tensor) {
        return tensor.view;
    }

    @Override
    public Tensor tensor(View view) {
        return new Tensor(view);
    }

    @Override
    public KernelException kernelException(String message, @Nullable Throwable cause) {
        return new KernelException(message, cause);
    }

    @Override
    public DeadlockException deadlockException(String message) {
        return new DeadlockException(message);
    }
}
