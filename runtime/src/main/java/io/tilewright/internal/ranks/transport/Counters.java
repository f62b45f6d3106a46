package io.tilewright.internal.ranks.transport;

import org.jspecify.annotations.Nullable;

/** The memory of a signal. Any thread may add and read; only the rank's own thread waits. */
public interface Counters extends Shared {
    /** Adds atomically, once this rank's earlier writes are visible. */
    void add(int peer, int slot, long amount, @Nullable String at);

    long read(int peer, int slot, @Nullable String at);

    /** Waits on one of this rank's counters; {@code call} says so in a failure. */
    void await(int slot, long atLeast, CallSignature call, @Nullable String at);
}
