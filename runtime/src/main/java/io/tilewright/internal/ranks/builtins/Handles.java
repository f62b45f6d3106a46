package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.Signal;
import io.tilewright.collective.Window;
import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import org.jspecify.annotations.Nullable;

/** Passes between the public handles and what they stand for. */
final class Handles {
    private static final SharedSecrets.Ranks RANKS = SharedSecrets.ranks();

    private Handles() {}

    static Group group(@Nullable Communicator comm, @Nullable String at) {
        return RANKS.group(required(comm, "communicator", at));
    }

    static SharedTensor shared(@Nullable Window window, @Nullable String at) {
        return RANKS.shared(required(window, "window", at));
    }

    static SharedSignal shared(@Nullable Signal signal, @Nullable String at) {
        return RANKS.shared(required(signal, "signal", at));
    }

    static ReduceOp reduction(@Nullable ReduceOp op, @Nullable String at) {
        return required(op, "ReduceOp", at);
    }

    static Communicator communicator(Group group) {
        return RANKS.communicator(group);
    }

    static Window window(SharedTensor shared) {
        return RANKS.window(shared);
    }

    static Signal signal(SharedSignal shared) {
        return RANKS.signal(shared);
    }

    static <T> T required(@Nullable T handle, String what, @Nullable String at) {
        if (handle == null) {
            throw Fault.at(at, "the " + what + " is null");
        }
        return handle;
    }
}
