package io.tilewright.internal.ranks.transport.mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A slot for one non-blocking call at a time, to or from one rank. The memory must outlive the call. */
final class Request {
    private final Mpi mpi;
    private final int peer;
    private final MemorySegment slot = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG);
    private boolean pending;

    Request(Mpi mpi, int peer) {
        this.mpi = mpi;
        this.peer = peer;
    }

    int peer() {
        return peer;
    }

    void send(long address, int bytes, int tag) {
        mpi.send(address, bytes, peer, tag, slot.address());
        pending = true;
    }

    void receive(long address, int bytes, int tag) {
        mpi.receive(address, bytes, peer, tag, slot.address());
        pending = true;
    }

    /** Whether the last call is complete; true if there was none. */
    boolean isDone() {
        pending = pending && !mpi.test(slot.address());
        return !pending;
    }
}
