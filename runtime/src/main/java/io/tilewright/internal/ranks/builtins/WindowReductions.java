package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.Signal;
import io.tilewright.collective.Window;
import org.jspecify.annotations.Nullable;

/** The pieces of a window's all-reduce in a vector kernel. Generated code must order them, with its posts and takes, as {@link WindowReduction#run} does. */
public final class WindowReductions {
    private WindowReductions() {}

    /** Checks the signal and the operator against the window, and empties this rank's accumulator. */
    public static void begin(
            @Nullable Window window, @Nullable Signal signal, @Nullable ReduceOp op, @Nullable String at) {
        Handles.shared(window, at).reduction().begin(Handles.shared(signal, at), Handles.reduction(op, at), at);
    }

    /** Loads this rank's share of a peer's window and folds it into the accumulator. Peers come in rank order. */
    public static void loadAndFold(@Nullable Window window, int peer, @Nullable String at) {
        Handles.shared(window, at).reduction().loadAndFold(peer, at);
    }

    /** Writes this rank's share of the result into every window. */
    public static void commit(@Nullable Window window, @Nullable String at) {
        Handles.shared(window, at).reduction().commit(at);
    }
}
