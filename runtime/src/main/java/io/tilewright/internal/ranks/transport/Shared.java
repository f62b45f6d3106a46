package io.tilewright.internal.ranks.transport;

import org.jspecify.annotations.Nullable;

/** Memory that the members of a communicator made together. */
public interface Shared {
    /** Gives it up before the run ends. All members do so, and it stays reachable until the last one has. */
    void release(CallSignature call, @Nullable String at);
}
