package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.Signal;
import io.tilewright.internal.launch.Frame;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Signal}. */
public final class Signals {
    private Signals() {}

    public static Signal create(Frame frame, @Nullable Communicator comm, int slots, @Nullable String at) {
        return Handles.signal(SharedSignal.create(Handles.group(comm, at), slots, at));
    }

    public static int rank(@Nullable Signal signal, @Nullable String at) {
        return Handles.shared(signal, at).rank();
    }

    public static int size(@Nullable Signal signal, @Nullable String at) {
        return Handles.shared(signal, at).size();
    }

    public static void post(@Nullable Signal signal, int peer, int slot, long amount, @Nullable String at) {
        Handles.shared(signal, at).post(peer, slot, amount, at);
    }

    public static void await(@Nullable Signal signal, int slot, long atLeast, @Nullable String at) {
        Handles.shared(signal, at).await(slot, atLeast, at);
    }

    public static void take(@Nullable Signal signal, int slot, long amount, @Nullable String at) {
        Handles.shared(signal, at).take(slot, amount, at);
    }
}
