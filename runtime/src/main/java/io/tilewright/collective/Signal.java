package io.tilewright.collective;

import io.tilewright.internal.ranks.algorithms.SharedSignal;

/**
 * Counters on every rank, with which ranks tell each other that data in a {@link Window} is ready.
 *
 * @see Communicator#signal
 */
public final class Signal {
    final SharedSignal shared;

    Signal(SharedSignal shared) {
        this.shared = shared;
    }

    /** This rank's position in the signal's communicator. */
    public int rank() {
        return shared.rank();
    }

    /** The number of ranks in the signal's communicator. */
    public int size() {
        return shared.size();
    }

    /** Adds to one of the peer's counters, once this rank's earlier writes are visible. */
    public void post(int peer, int slot, long amount) {
        shared.post(peer, slot, amount, null);
    }

    /** Waits until one of this rank's counters has reached a value. */
    public void await(int slot, long atLeast) {
        shared.await(slot, atLeast, null);
    }

    /** Waits until one of this rank's counters has reached the amount, and then subtracts it. */
    public void take(int slot, long amount) {
        shared.take(slot, amount, null);
    }
}
