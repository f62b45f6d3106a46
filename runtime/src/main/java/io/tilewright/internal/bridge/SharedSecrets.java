package io.tilewright.internal.bridge;

import io.tilewright.DeadlockException;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.collective.CollectiveException;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.Signal;
import io.tilewright.collective.Window;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the runtime reaches what the two public packages do not show. Each hands over its side while one of its classes
 * is initialized. This class has no initializer, so threads that begin at different ends cannot wait for each other.
 */
public final class SharedSecrets {
    /** The side of {@code io.tilewright}. */
    public interface Core {
        View view(Tensor tensor);

        /** Takes a view that nothing will change. */
        Tensor tensor(View view);

        KernelException kernelException(String message, @Nullable Throwable cause);

        DeadlockException deadlockException(String message);
    }

    /** The side of {@code io.tilewright.collective}. */
    public interface Ranks {
        Group group(Communicator communicator);

        Communicator communicator(Group group);

        SharedTensor shared(Window window);

        SharedSignal shared(Signal signal);

        Window window(SharedTensor shared);

        Signal signal(SharedSignal shared);

        CollectiveException collectiveException(String message, @Nullable Throwable cause);
    }

    private static @Nullable Core core;
    private static @Nullable Ranks ranks;

    private SharedSecrets() {}

    public static void share(Core access) {
        core = access;
    }

    public static void share(Ranks access) {
        ranks = access;
    }

    /** A hot caller keeps the result in a constant. */
    public static Core core() {
        initialize(Tensor.class);
        return Objects.requireNonNull(core);
    }

    /** A hot caller keeps the result in a constant. */
    public static Ranks ranks() {
        initialize(Communicator.class);
        return Objects.requireNonNull(ranks);
    }

    private static void initialize(Class<?> sharer) {
        try {
            MethodHandles.lookup().ensureInitialized(sharer);
        } catch (IllegalAccessException e) {
            throw new LinkageError(sharer + " is not public", e);
        }
    }
}
