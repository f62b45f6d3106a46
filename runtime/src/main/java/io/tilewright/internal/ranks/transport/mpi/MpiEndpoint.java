package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Endpoint;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Transport;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** This process's connections, and what it holds in MPI during a run. */
final class MpiEndpoint implements Endpoint {
    /** Heap memory passes through native buffers this large. Each chunk costs a handshake, which smaller ones do not repay. */
    private static final int CHUNK_BYTES = 1 << 20;

    /** In a large world the buffers shrink, so that those of each kind take at most this together. */
    private static final int CHUNK_BYTES_IN_ALL = 8 << 20;

    /** The last run's timeout may be shorter than a pause of the collector after it. */
    private static final Duration LEAST_EXIT_TIMEOUT = Duration.ofSeconds(10);

    final Service service;
    final Mpi mpi;
    final Waiting waiting;
    final int chunkBytes;

    /** One chunk for the results of a fold. */
    final MemorySegment resultChunk;

    /** One chunk for one-sided calls, guarded by MPI's lock. */
    final MemorySegment windowChunk;

    /** The call that this rank is sending, with the elements that it carries. */
    final Envelope outgoing = new Envelope();

    private final int rank;
    private final SignsOfLife signsOfLife;
    private final @Nullable Peer[] peers;
    private final List<MpiTransport> transports = new ArrayList<>();
    private final List<WindowMemory> windows = new ArrayList<>();
    private final MpiTransport everyone;
    private final CallSignature lastCall = new CallSignature();
    private int openStreams;
    private @Nullable SharedSlabs slabs;

    MpiEndpoint(Service service) {
        this.service = service;
        mpi = service.mpi;
        rank = mpi.rank();
        peers = new Peer[mpi.size()];
        chunkBytes = Math.min(CHUNK_BYTES, Integer.highestOneBit(CHUNK_BYTES_IN_ALL / peers.length));
        resultChunk = Peer.allocate(chunkBytes);
        windowChunk = Peer.allocate(chunkBytes);
        signsOfLife = new SignsOfLife(mpi);
        service.give(signsOfLife);
        waiting = new Waiting(service, signsOfLife, rank);
        everyone = new MpiTransport(this, IntStream.range(0, peers.length).toArray());
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return peers.length;
    }

    @Override
    public Transport among(int[] members) {
        transports.add(new MpiTransport(this, members));
        return transports.getLast();
    }

    Peer peer(int worldRank) {
        Peer peer = peers[worldRank];
        if (peer == null) {
            peer = new Peer(mpi, worldRank, chunkBytes);
            peers[worldRank] = peer;
        }
        return peer;
    }

    /** Every rank calls it. The memory is used only if all of them got it. */
    void shareMemory() {
        SharedSlabs own = SharedSlabs.allocate(this);
        CallSignature[] calls = everyone.meet(
                lastCall.begin(Operation.START, 0, 0).addOwn(own == null ? 0 : 1), new ElementRun(), null);
        slabs = Arrays.stream(calls).allMatch(call -> call.own(0) == 1) ? own : null;
    }

    @Nullable
    SharedSlabs slabs() {
        return slabs;
    }

    void begin(Duration timeout) {
        service.setTimeout(timeout);
        signsOfLife.setRunner(Thread.currentThread());
    }

    /** Waits until every rank has returned, and frees what the run made. */
    void end() {
        if (openStreams > 0) {
            throw Failures.collective(null, "rank " + rank + " has returned from run with an abandoned stream");
        }
        signsOfLife.setRunner(null);
        everyone.meet(lastCall.begin(Operation.RETURNED, 0, 0), new ElementRun(), null);
        // Making a window waits for all its members, so the order of making is one in which freeing cannot deadlock.
        while (!windows.isEmpty()) {
            windows.getFirst().freeAtEndOfRun();
        }
        transports.forEach(MpiTransport::free);
        transports.clear();
    }

    /** Waits until every rank is exiting. */
    void exit() {
        if (service.timeout().compareTo(LEAST_EXIT_TIMEOUT) < 0) {
            service.setTimeout(LEAST_EXIT_TIMEOUT);
        }
        everyone.meet(lastCall.begin(Operation.EXITED, 0, 0), null);
        signsOfLife.stopAnswering();
        // Whatever a rank has sent before this meeting has arrived after it.
        everyone.meet(lastCall.begin(Operation.FINISH, 0, 0), null);
        signsOfLife.discard();
        waiting.discardProbes();
        if (slabs != null) {
            service.beginBlocking(Operation.FINISH.label(), Waiting.ANYONE);
            try {
                mpi.freeShared(slabs.window());
            } finally {
                service.endBlocking();
            }
        }
    }

    /** The tag for the shards that this rank will send in the next stream it opens. */
    int nextStreamTag() {
        return Tags.STREAM + openStreams;
    }

    void countStream(int change) {
        openStreams += change;
        service.needProgress(change);
    }

    /** Under MPI's lock, as is {@link #remove}. */
    void add(WindowMemory window) {
        windows.add(window);
        service.needProgress(1);
    }

    void remove(WindowMemory window) {
        windows.remove(window);
        service.needProgress(-1);
    }

    /** Orders this rank's own loads and stores in its windows with the peers' one-sided calls. Any thread. */
    void syncWindows() {
        mpi.lock.lock();
        try {
            for (int i = 0; i < windows.size(); i++) {
                mpi.sync(windows.get(i).window);
            }
        } finally {
            mpi.lock.unlock();
        }
    }
}
