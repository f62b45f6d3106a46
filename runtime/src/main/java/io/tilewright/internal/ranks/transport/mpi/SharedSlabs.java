package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Combiner;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Routes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The large all-reduce of a job whose ranks all share memory, through an MPI shared-memory window. Each rank lays the others' parts in
 * its slab, they fold them there, and it reads the results back. Messages would move every cache line between cores
 * twice as often, since heap memory must be staged anyway.
 */
final class SharedSlabs {
    private static final VarHandle COUNTER = ValueLayout.JAVA_LONG.varHandle();
    private static final int LINE = 128;
    private static final int DATA_BYTES = 256 << 10;

    private final Waiting waiting;
    private final int rank;
    private final long window;

    /** For each rank: its data, then for each peer the number of handshakes that it has begun with that peer. */
    private final MemorySegment[] slabs;

    private final long[] handshakes;
    private final ElementRun piece = new ElementRun();

    private SharedSlabs(MpiEndpoint endpoint, long window, long bytes) {
        this.window = window;
        waiting = endpoint.waiting;
        rank = endpoint.rank();
        handshakes = new long[endpoint.size()];
        slabs = new MemorySegment[endpoint.size()];
        Arrays.setAll(
                slabs,
                peer -> Native.borrow(
                        (endpoint.mpi.sharedBase(window, peer) + LINE - 1) & -LINE, bytes, Arena.global()));
        slabs[rank].fill((byte) 0);
    }

    /** Every rank of the world calls it. Null unless MPI, as it is configured, gives all of them one shared window. */
    static @Nullable SharedSlabs allocate(MpiEndpoint endpoint) {
        long bytes = DATA_BYTES + (long) endpoint.size() * Long.BYTES;
        endpoint.service.beginBlocking("the start of MPI", Waiting.ANYONE);
        try {
            // The launcher's count will not do: told to keep ranks apart, MPICH grants a window that they do not share.
            if (endpoint.mpi.ranksSharingMemory() < endpoint.size()) {
                return null;
            }
            return new SharedSlabs(endpoint, endpoint.mpi.allocateShared((bytes / LINE + 2) * LINE), bytes);
        } catch (KernelException unsupported) {
            return null;
        } finally {
            endpoint.service.endBlocking();
        }
    }

    long window() {
        return window;
    }

    /** Folds each member's part of the tensor, in place on all. {@code terms} has a spare object for each member. */
    void allReduce(
            MpiTransport transport,
            Routes routes,
            Combiner combiner,
            ElementRun tensor,
            ElementRun[] terms,
            CallSignature call,
            @Nullable String at) {
        int[] members = transport.members;
        int self = transport.position;
        DType type = tensor.type();
        int shareBytes = DATA_BYTES / members.length & -LINE;
        long chunk = shareBytes / DTypes.bytes(type);
        // The first part is the longest.
        for (long done = 0; done < routes.sendCount(0); done += chunk) {
            for (int peer = 0; peer < members.length; peer++) {
                long count = Math.clamp(routes.sendCount(peer) - done, 0, chunk);
                if (peer != self) {
                    tensor.copyTo(routes.sendStart(peer) + done, slabs[rank], (long) peer * shareBytes, count);
                }
            }
            handshake(members, call, at);
            long own = Math.clamp(routes.sendCount(self) - done, 0, chunk);
            for (int peer = 0; peer < members.length; peer++) {
                terms[peer].set(type, slabs[members[peer]], (long) self * shareBytes, own);
            }
            terms[self].set(tensor, routes.sendStart(self) + done, own);
            combiner.combine(terms, terms);
            handshake(members, call, at);
            for (int peer = 0; peer < members.length; peer++) {
                long count = Math.clamp(routes.sendCount(peer) - done, 0, chunk);
                if (peer != self) {
                    piece.set(type, slabs[rank], (long) peer * shareBytes, count)
                            .copyTo(0, tensor, routes.sendStart(peer) + done, count);
                }
            }
        }
    }

    /** A barrier. It counts by pairs, since two ranks may meet on any number of communicators. */
    private void handshake(int[] members, CallSignature call, @Nullable String at) {
        for (int peer : members) {
            COUNTER.setVolatile(slabs[rank], counter(peer), ++handshakes[peer]);
        }
        for (int peer : members) {
            for (int tries = 0; (long) COUNTER.getVolatile(slabs[peer], counter(rank)) < handshakes[peer]; ) {
                Thread.onSpinWait();
                tries = waiting.pause(tries, peer, call, at);
            }
        }
    }

    private static long counter(int peer) {
        return DATA_BYTES + (long) peer * Long.BYTES;
    }
}
