package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.Signal;
import io.tilewright.collective.Window;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import io.tilewright.internal.ranks.transport.Reduction;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Passes between the public handles and what they stand for. It looks inside privately, so that the API shows none of it. */
final class Handles {
    private static final Reduction[] REDUCTIONS = Reduction.values();
    private static final VarHandle GROUP;
    private static final VarHandle SHARED_TENSOR;
    private static final VarHandle SHARED_SIGNAL;
    private static final MethodHandle COMMUNICATOR_OF;
    private static final MethodHandle NEW_WINDOW;
    private static final MethodHandle NEW_SIGNAL;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Communicator.class, MethodHandles.lookup());
            GROUP = lookup.findVarHandle(Communicator.class, "group", Group.class);
            COMMUNICATOR_OF =
                    lookup.findStatic(Communicator.class, "of", MethodType.methodType(Communicator.class, Group.class));
            SHARED_TENSOR = MethodHandles.privateLookupIn(Window.class, lookup)
                    .findVarHandle(Window.class, "shared", SharedTensor.class);
            NEW_WINDOW = lookup.findConstructor(Window.class, MethodType.methodType(void.class, SharedTensor.class));
            SHARED_SIGNAL = lookup.findVarHandle(Signal.class, "shared", SharedSignal.class);
            NEW_SIGNAL = lookup.findConstructor(Signal.class, MethodType.methodType(void.class, SharedSignal.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the public handles do not match their bridge", e);
        }
    }

    private Handles() {}

    static Group group(@Nullable Communicator comm, @Nullable String at) {
        return (Group) GROUP.get(required(comm, "communicator", at));
    }

    static SharedTensor shared(@Nullable Window window, @Nullable String at) {
        return (SharedTensor) SHARED_TENSOR.get(required(window, "window", at));
    }

    static SharedSignal shared(@Nullable Signal signal, @Nullable String at) {
        return (SharedSignal) SHARED_SIGNAL.get(required(signal, "signal", at));
    }

    @SuppressWarnings(
            "EnumOrdinal") // The two enums mirror each other, and the tests of every operator hold them to it.
    static Reduction reduction(@Nullable ReduceOp op, @Nullable String at) {
        return REDUCTIONS[required(op, "ReduceOp", at).ordinal()];
    }

    static Communicator communicator(Group group) {
        return (Communicator) make(COMMUNICATOR_OF, group);
    }

    static Window window(SharedTensor shared) {
        return (Window) make(NEW_WINDOW, shared);
    }

    static Signal signal(SharedSignal shared) {
        return (Signal) make(NEW_SIGNAL, shared);
    }

    static <T> T required(@Nullable T handle, String what, @Nullable String at) {
        if (handle == null) {
            throw Fault.at(at, "the " + what + " is null");
        }
        return handle;
    }

    private static Object make(MethodHandle factory, Object inside) {
        try {
            return factory.invoke(inside);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("making a handle threw a checked exception", e);
        }
    }
}
