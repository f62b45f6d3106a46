package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The first message of a call: its signature, and its elements too if they are few. */
final class Envelope {
    static final int MAX_CARRIED_BYTES = 8192;

    private static final int IS_CARRIED = 0;
    private static final int CALL = Integer.BYTES;
    private static final int CAPACITY = CALL + CallSignature.MAX_BYTES + Long.BYTES + MAX_CARRIED_BYTES;

    private final MemorySegment memory = Peer.allocate(CAPACITY);
    private int bytes;

    void write(CallSignature call, ElementRun source, int carriedBytes) {
        boolean carried = source.bytes() <= carriedBytes;
        memory.set(ValueLayout.JAVA_INT, IS_CARRIED, carried ? 1 : 0);
        call.write(memory, CALL);
        bytes = payload(call);
        if (carried) {
            source.copyTo(0, memory, bytes, source.count());
            bytes += (int) source.bytes();
        }
    }

    void send(Request request) {
        request.send(memory.address(), bytes, Tags.CALL);
    }

    void receive(Request request) {
        request.receive(memory.address(), CAPACITY, Tags.CALL);
    }

    void readCall(CallSignature into) {
        into.read(memory, CALL);
    }

    boolean isCarried() {
        return memory.get(ValueLayout.JAVA_INT, IS_CARRIED) != 0;
    }

    /** Makes {@code into} a run of the elements that came with {@code call}. */
    ElementRun carried(CallSignature call, DType type, long start, long count, ElementRun into) {
        return into.set(type, memory, payload(call) + DTypes.bytes(type, start), count);
    }

    private static int payload(CallSignature call) {
        return (CALL + call.bytes() + Long.BYTES - 1) & -Long.BYTES;
    }
}
