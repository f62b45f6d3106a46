package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Counters;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A signal's counters. Even a rank's own are reached only through MPI's atomic calls, which the peers' also are. */
final class MpiCounters implements Counters {
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final WindowMemory memory;
    private final MpiEndpoint endpoint;
    private final Mpi mpi;

    MpiCounters(WindowMemory memory) {
        this.memory = memory;
        endpoint = memory.endpoint;
        mpi = endpoint.mpi;
    }

    @Override
    public void add(int peer, int slot, long amount, @Nullable String at) {
        memory.lock("signal.post", peer);
        try {
            endpoint.syncWindows();
            endpoint.windowChunk.set(ValueLayout.JAVA_LONG, 0, amount);
            mpi.add(endpoint.windowChunk.address(), memory.window, peer, (long) slot * Long.BYTES);
            memory.flush(peer);
        } finally {
            memory.unlock();
        }
    }

    @Override
    public long read(int peer, int slot, @Nullable String at) {
        memory.lock("a read of a signal", peer);
        try {
            mpi.fetch(endpoint.windowChunk.address(), memory.window, peer, (long) slot * Long.BYTES);
            memory.flush(peer);
            return endpoint.windowChunk.get(ValueLayout.JAVA_LONG, 0);
        } finally {
            memory.unlock();
        }
    }

    @Override
    public void await(int slot, long atLeast, CallSignature call, @Nullable String at) {
        Waiting waiting = endpoint.waiting;
        waiting.requireIntact(at);
        boolean hopeless = false;
        for (int tries = 0; read(memory.transport.position, slot, at) < atLeast; ) {
            if (hopeless) {
                throw waiting.breakDown(
                        "no rank can post what rank " + endpoint.rank() + " waits for in " + call + othersCalls(), at);
            }
            // A read of its own memory need not serve the peers' calls.
            mpi.hasMessage(mpi.anySource(), Tags.NOTHING);
            tries = waiting.pause(tries, Waiting.ANYONE, call, at);
            hopeless = waiting.waitedNanos() > PATIENCE_NANOS && allOthersWaitForThisRank();
        }
        endpoint.syncWindows();
    }

    @Override
    public void release(CallSignature call, @Nullable String at) {
        memory.release(call, at);
    }

    /** A rank whose call has arrived here cannot leave it before this rank joins in. */
    private boolean allOthersWaitForThisRank() {
        boolean all = memory.transport.members.length > 1;
        for (int member : memory.transport.members) {
            all = all && (member == endpoint.rank() || mpi.hasMessage(member, Tags.CALL));
        }
        return all;
    }

    private String othersCalls() {
        StringBuilder text = new StringBuilder(":");
        CallSignature call = new CallSignature();
        for (int member : memory.transport.members) {
            if (member != endpoint.rank()) {
                Peer peer = endpoint.peer(member);
                peer.envelope.receive(peer.callIn);
                endpoint.waiting.await(peer.callIn, call, null);
                peer.envelope.readCall(call);
                text.append("\n  rank ").append(member).append(": ").append(call);
            }
        }
        return text.toString();
    }
}
