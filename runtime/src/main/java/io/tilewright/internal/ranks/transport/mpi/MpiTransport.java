package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Combiner;
import io.tilewright.internal.ranks.transport.Counters;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Feed;
import io.tilewright.internal.ranks.transport.Message;
import io.tilewright.internal.ranks.transport.Routes;
import io.tilewright.internal.ranks.transport.SharedElements;
import io.tilewright.internal.ranks.transport.Transport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's transport over MPI's non-blocking sends and receives. MPI's own collectives are not used: they
 * reduce in another order, cannot time out, and hang or give wrong data when the ranks' calls differ.
 */
final class MpiTransport implements Transport {
    /** A carried source goes to every member, so the limit falls as members are added. */
    private static final int CARRIED_BYTES_IN_ALL = 2 * Envelope.MAX_CARRIED_BYTES;

    private static final int LEAST_CARRIED_BYTES = 64;

    /** How long a mismatch waits for the remaining calls, so as to show them too. */
    private static final long MISMATCH_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    final MpiEndpoint endpoint;
    final int[] members;
    final int position;

    private final Waiting waiting;
    private final int carriedBytes;
    private final Peer[] peers;
    private final CallSignature[] calls;
    private final boolean[] arrived;
    private final ElementRun[] terms;
    private final ElementRun source = new ElementRun();
    private final ElementRun[] result = {new ElementRun()};
    private final ElementRun[] resultAndCopy = {result[0], new ElementRun()};
    private final ElementRun nothing = new ElementRun();
    private final MpiPair pair;
    private final List<MpiFeed> feeds = new ArrayList<>();
    private long communicator;

    MpiTransport(MpiEndpoint endpoint, int[] members) {
        this.endpoint = endpoint;
        this.members = members;
        position = Arrays.stream(members).boxed().toList().indexOf(endpoint.rank());
        waiting = endpoint.waiting;
        carriedBytes =
                Math.clamp(CARRIED_BYTES_IN_ALL / members.length, LEAST_CARRIED_BYTES, Envelope.MAX_CARRIED_BYTES);
        peers = Arrays.stream(members).mapToObj(endpoint::peer).toArray(Peer[]::new);
        calls = new CallSignature[members.length];
        arrived = new boolean[members.length];
        terms = new ElementRun[members.length];
        Arrays.setAll(calls, _ -> new CallSignature());
        Arrays.setAll(terms, _ -> new ElementRun());
        pair = new MpiPair(endpoint);
    }

    @Override
    public int carriedBytes() {
        return carriedBytes;
    }

    @Override
    public boolean sharesMemory() {
        return false;
    }

    @Override
    public CallSignature[] meet(CallSignature call, ElementRun offered, @Nullable String at) {
        waiting.requireIntact(at);
        endpoint.syncWindows();
        source.set(offered, 0, offered.count());
        endpoint.outgoing.write(call, offered, carriedBytes);
        endpoint.outgoing.readCall(calls[position]);
        for (int step = 1; step < members.length; step++) {
            Peer peer = peers[(position + step) % members.length];
            endpoint.outgoing.send(peer.callOut);
            peer.envelope.receive(peer.callIn);
        }
        awaitCalls(call, at);
        for (Peer peer : peers) {
            waiting.await(peer.callOut, call, at);
        }
        endpoint.syncWindows();
        return calls;
    }

    /** Calls are read as they come: a rank that made a different one may be what the missing ranks are waiting for. */
    private void awaitCalls(CallSignature call, @Nullable String at) {
        Arrays.fill(arrived, false);
        arrived[position] = true;
        boolean agree = true;
        for (int tries = 0; ; ) {
            int missing = -1;
            for (int peer = members.length - 1; peer >= 0; peer--) {
                if (!arrived[peer] && peers[peer].callIn.isDone()) {
                    arrived[peer] = true;
                    peers[peer].envelope.readCall(calls[peer]);
                    agree &= calls[peer].agreesWith(call);
                }
                missing = arrived[peer] ? missing : peer;
            }
            if (missing < 0 && agree) {
                return;
            }
            if (!agree && (missing < 0 || (tries > 0 && waiting.waitedNanos() > MISMATCH_PATIENCE_NANOS))) {
                throw waiting.breakDown(Failures.mismatch(call, members, arrivedCalls()), at);
            }
            try {
                tries = waiting.pause(tries, members[missing], call, at);
            } catch (KernelException gaveUp) {
                throw Failures.collective(
                        at,
                        agree
                                ? Fault.problem(gaveUp) + missingRanks()
                                : Failures.mismatch(call, members, arrivedCalls()));
            }
        }
    }

    private @Nullable CallSignature[] arrivedCalls() {
        @Nullable CallSignature[] known = new CallSignature[calls.length];
        for (int peer = 0; peer < calls.length; peer++) {
            known[peer] = arrived[peer] ? calls[peer] : null;
        }
        return known;
    }

    private String missingRanks() {
        return IntStream.range(0, members.length)
                .filter(peer -> !arrived[peer])
                .mapToObj(peer -> "\n  rank " + members[peer] + " has not arrived at this call")
                .collect(Collectors.joining());
    }

    @Override
    public void deliver(Routes routes, ElementRun target, @Nullable String at) {
        try {
            startSends(routes);
            for (int peer = 0; peer < members.length; peer++) {
                if (!isAtHand(peer)) {
                    peers[peer].dataIn.start(target, routes.targetStart(peer), routes.receiveCount(peer));
                }
            }
            for (int peer = 0; peer < members.length; peer++) {
                long count = routes.receiveCount(peer);
                if (isAtHand(peer) && count > 0) {
                    atHand(peer, target.type(), routes.peerStart(peer), count)
                            .copyTo(0, target, routes.targetStart(peer), count);
                }
            }
            pump(false, at);
        } catch (IllegalStateException closed) {
            throw memoryClosed(calls[position], at);
        }
    }

    @Override
    public void fold(Routes routes, Combiner combiner, ElementRun target, boolean giveBack, @Nullable String at) {
        try {
            SharedSlabs slabs = endpoint.slabs();
            if (giveBack && slabs != null) {
                slabs.allReduce(this, routes, combiner, source, terms, calls[position], at);
            } else {
                foldMessages(routes, combiner, target, giveBack, at);
            }
        } catch (IllegalStateException closed) {
            throw memoryClosed(calls[position], at);
        }
    }

    private void foldMessages(
            Routes routes, Combiner combiner, ElementRun target, boolean giveBack, @Nullable String at) {
        DType type = target.type();
        startSends(routes);
        for (int peer = 0; giveBack && peer < members.length; peer++) {
            if (peer != position) {
                // A chunk of the result comes back only after that chunk of the source has left.
                peers[peer].resultIn.start(source, routes.sendStart(peer), routes.sendCount(peer));
            }
        }
        long count = routes.receiveCount(position);
        long chunk = endpoint.chunkBytes / DTypes.bytes(type);
        for (long done = 0; done < count; done += chunk) {
            long length = Math.min(chunk, count - done);
            for (int peer = 0; peer < members.length; peer++) {
                if (isAtHand(peer)) {
                    atHand(peer, type, routes.peerStart(peer) + done, length);
                } else {
                    terms[peer].set(peers[peer].dataIn.startIntoBuffer(type, length), 0, length);
                }
            }
            pump(true, at);
            result[0].set(target, routes.targetStart(position) + done, length);
            if (giveBack) {
                foldAndGiveBack(combiner);
            } else {
                combiner.combine(terms, result);
            }
        }
        pump(false, at);
    }

    /** A result that MPI cannot be given is also written to one native buffer, from which it goes to all. */
    private void foldAndGiveBack(Combiner combiner) {
        ElementRun sent = result[0];
        if (sent.hasStableAddress()) {
            combiner.combine(terms, result);
        } else {
            sent = resultAndCopy[1].set(sent.type(), endpoint.resultChunk, 0, sent.count());
            combiner.combine(terms, resultAndCopy);
        }
        for (int step = 1; step < members.length; step++) {
            peers[(position + step) % members.length].resultOut.start(sent, 0, sent.count());
        }
    }

    private void startSends(Routes routes) {
        for (int step = 1; step < members.length && !endpoint.outgoing.isCarried(); step++) {
            int peer = (position + step) % members.length;
            peers[peer].dataOut.start(source, routes.sendStart(peer), routes.sendCount(peer));
        }
    }

    private boolean isAtHand(int peer) {
        return peer == position || peers[peer].envelope.isCarried();
    }

    private ElementRun atHand(int peer, DType type, long start, long count) {
        return peer == position
                ? terms[peer].set(source, start, count)
                : peers[peer].envelope.carried(calls[peer], type, start, count, terms[peer]);
    }

    /** Advances every channel until all are idle, or only until the next chunk can be folded. */
    private void pump(boolean untilFoldable, @Nullable String at) {
        for (int tries = 0; ; ) {
            boolean moved = false;
            Peer busy = null;
            for (Peer peer : peers) {
                moved |= peer.advance();
                if (busy == null && !(untilFoldable ? peer.isReadyToFold() : peer.isIdle())) {
                    busy = peer;
                }
            }
            if (busy == null) {
                return;
            }
            tries = moved ? 0 : waiting.pause(tries, busy.rank, calls[position], at);
        }
    }

    @Override
    public void pair(Message outgoing, Message incoming, @Nullable String at) {
        try {
            pair.run(outgoing, peerOf(outgoing), incoming, peerOf(incoming), at);
        } catch (IllegalStateException closed) {
            throw memoryClosed(incoming.peer == Message.NO_PEER ? outgoing.call : incoming.call, at);
        }
    }

    /** The peers are left halfway through the call, so this rank must make no other. */
    private KernelException memoryClosed(CallSignature call, @Nullable String at) {
        return waiting.breakDown(Failures.memoryClosed(endpoint.rank(), call), at);
    }

    private @Nullable Peer peerOf(Message message) {
        return message.peer == Message.NO_PEER ? null : peers[message.peer];
    }

    @Override
    public Feed openFeed(CallSignature call, ElementRun shard, @Nullable String at) {
        int tag = endpoint.nextStreamTag();
        meet(call.addOwn(tag), nothing, at);
        int free = 0;
        while (free < feeds.size() && feeds.get(free).isOpen()) {
            free++;
        }
        if (free == feeds.size()) {
            feeds.add(new MpiFeed(this));
        }
        return feeds.get(free).open(shard, calls, at);
    }

    @Override
    public SharedElements share(CallSignature call, DType type, int count, @Nullable String at) {
        return new MpiSharedElements(allocate(call, (long) count * DTypes.bytes(type), at), type, count);
    }

    @Override
    public Counters counters(CallSignature call, int slots, @Nullable String at) {
        return new MpiCounters(allocate(call, (long) slots * Long.BYTES, at));
    }

    /** A meeting at which no elements move. */
    void meet(CallSignature call, @Nullable String at) {
        meet(call, nothing, at);
    }

    /** The first meeting makes the blocking calls safe; the second keeps peers out until every rank has zeroed its own. */
    private WindowMemory allocate(CallSignature call, long bytes, @Nullable String at) {
        meet(call, at);
        WindowMemory memory;
        endpoint.service.beginBlocking(call.operation().label(), Waiting.ANYONE);
        try {
            if (communicator == 0) {
                communicator = endpoint.mpi.createCommunicator(members);
            }
            memory = new WindowMemory(this, communicator, bytes);
            endpoint.add(memory);
        } catch (KernelException fault) {
            throw waiting.breakDown(
                    Fault.problem(fault) + "; under Open MPI, choose a window component with --mca osc", at);
        } finally {
            endpoint.service.endBlocking();
        }
        memory.local.fill((byte) 0);
        meet(call, at);
        return memory;
    }

    /** At the end of a run that succeeded. */
    void free() {
        feeds.forEach(MpiFeed::free);
        if (communicator != 0) {
            endpoint.mpi.freeCommunicator(communicator);
        }
    }
}
