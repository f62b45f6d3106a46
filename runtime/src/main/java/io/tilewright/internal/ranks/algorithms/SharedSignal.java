package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Counters;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import org.jspecify.annotations.Nullable;

/** A signal. Any thread may post; only the rank's own thread waits. */
public final class SharedSignal extends SharedResource {
    private static final int MAX_SLOTS = 1 << 24;

    private final Counters counters;
    private final int slots;
    private final CallSignature waiting = new CallSignature();
    private long note;

    private SharedSignal(Group group, Counters counters, int slots) {
        super("the signal", group, counters);
        this.counters = counters;
        this.slots = slots;
    }

    public static SharedSignal create(Group group, int slots, @Nullable String at) {
        Link link = group.enter(Operation.SIGNAL, at);
        if (slots < 1 || slots > MAX_SLOTS) {
            throw Fault.at(at, "a signal has from 1 to " + MAX_SLOTS + " slots, not " + slots);
        }
        CallSignature call = link.call.begin(Operation.SIGNAL, group.context(), slots);
        Span span = group.trace(Operation.SIGNAL, 0);
        try {
            // The counter after the last slot holds the note.
            SharedSignal signal = new SharedSignal(group, link.transport.counters(call, slots + 1, at), slots);
            group.owner.hold(signal);
            return signal;
        } finally {
            span.end();
        }
    }

    public void post(int peer, int slot, long amount, @Nullable String at) {
        requirePeer(peer, at);
        requireSlot(slot, at);
        counters.add(peer, slot, amount, at);
    }

    public void await(int slot, long atLeast, @Nullable String at) {
        await(Operation.AWAIT, slot, atLeast, at);
    }

    public void take(int slot, long amount, @Nullable String at) {
        if (amount < 0) {
            throw Fault.at(at, "signal.take needs an amount of 0 or more, not " + amount);
        }
        await(Operation.TAKE, slot, amount, at);
        counters.add(rank(), slot, -amount, at);
    }

    int slots() {
        return slots;
    }

    /** Leaves a number for the peers to read once they have seen this rank's next post. */
    void leaveNote(long value, @Nullable String at) {
        if (value != note) {
            counters.add(rank(), slots, value - note, at);
            note = value;
        }
    }

    long noteOf(int peer, @Nullable String at) {
        return peer == rank() ? note : counters.read(peer, slots, at);
    }

    private void await(Operation operation, int slot, long atLeast, @Nullable String at) {
        requireAlive(at);
        group.owner.requireMayWait(operation, at);
        requireSlot(slot, at);
        waiting.begin(operation, group.context(), slot)
                .addCommon((int) (atLeast >> Integer.SIZE))
                .addCommon((int) atLeast);
        Span span = group.trace(operation, 0);
        try {
            counters.await(slot, atLeast, waiting, at);
        } finally {
            span.end();
        }
    }

    private void requireSlot(int slot, @Nullable String at) {
        if (slot < 0 || slot >= slots) {
            throw Fault.at(at, "slot " + slot + " is outside the signal, whose slots are 0 to " + (slots - 1));
        }
    }
}
