package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.memory.Storage;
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
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** One thread's transport: small sources pass through mailboxes, and large ones are read and written where they lie. */
final class ThreadTransport implements Transport {
    /** Every member reads every carried source, so the limit falls as members are added. */
    private static final int CARRIED_BYTES_IN_ALL = 8192;

    private static final int LEAST_CARRIED_BYTES = 64;

    private final ThreadJob job;
    private final ThreadRank self;
    private final int[] members;
    private final int position;
    private final int carriedBytes;
    private final Mailbox[] mailboxes;
    private final CallSignature[] calls;
    private final ElementRun[] parts;
    private final ElementRun[] result = {new ElementRun()};
    private final ElementRun nothing = new ElementRun();
    private final Deque<ThreadFeed> idleFeeds = new ArrayDeque<>();
    private long meeting;

    ThreadTransport(ThreadJob job, ThreadRank self, int[] members) {
        this.job = job;
        this.self = self;
        this.members = members;
        position = Arrays.stream(members).boxed().toList().indexOf(self.rank());
        carriedBytes = Math.max(LEAST_CARRIED_BYTES, CARRIED_BYTES_IN_ALL / members.length);
        mailboxes = job.mailboxes(members, carriedBytes);
        calls = new CallSignature[members.length];
        parts = new ElementRun[members.length];
        Arrays.setAll(calls, _ -> new CallSignature());
        Arrays.setAll(parts, _ -> new ElementRun());
    }

    @Override
    public int carriedBytes() {
        return carriedBytes;
    }

    @Override
    public boolean sharesMemory() {
        return true;
    }

    @Override
    public CallSignature[] meet(CallSignature call, ElementRun source, @Nullable String at) {
        job.requireIntact(at);
        long number = ++meeting;
        mailboxes[position].post(number, call, source);
        job.wakeWaitersOn(self.rank());
        for (int peer = 0; peer < members.length; peer++) {
            Mailbox mailbox = mailboxes[peer];
            for (int tries = 0; !mailbox.hasPosted(number); ) {
                tries = self.pause(tries, members[peer], call, at);
            }
            self.endWait();
            mailbox.readCall(number, calls[peer]);
        }
        if (!Failures.allAgree(calls)) {
            throw Failures.collective(at, Failures.mismatch(call, members, calls));
        }
        return calls;
    }

    @Override
    public void deliver(Routes routes, ElementRun target, @Nullable String at) {
        try {
            for (int step = 0; step < members.length; step++) {
                int peer = (position + step) % members.length;
                long count = routes.receiveCount(peer);
                if (count > 0) {
                    part(peer, routes, target.type()).copyTo(0, target, routes.targetStart(peer), count);
                }
            }
            leave(at);
        } catch (IllegalStateException closed) {
            throw memoryClosed(calls[position], at);
        }
    }

    @Override
    public void fold(Routes routes, Combiner combiner, ElementRun target, boolean giveBack, @Nullable String at) {
        try {
            long count = routes.receiveCount(position);
            if (count > 0) {
                for (int peer = 0; peer < members.length; peer++) {
                    part(peer, routes, target.type());
                }
                result[0].set(target, routes.targetStart(position), count);
                combiner.combine(parts, giveBack ? parts : result);
            }
            leave(at);
        } catch (IllegalStateException closed) {
            throw memoryClosed(calls[position], at);
        }
    }

    private ElementRun part(int peer, Routes routes, DType type) {
        mailboxes[peer].source(
                meeting, calls[peer], type, routes.peerStart(peer), routes.receiveCount(peer), parts[peer]);
        return parts[peer];
    }

    /** Waits until nobody touches this rank's source. With carried sources nobody ever did. */
    private void leave(@Nullable String at) {
        boolean allCarried = true;
        for (Mailbox mailbox : mailboxes) {
            allCarried &= mailbox.isCarried(meeting);
        }
        if (allCarried) {
            return;
        }
        mailboxes[position].finish(meeting);
        job.wakeWaitersOn(self.rank());
        if (mailboxes[position].isCarried(meeting)) {
            return;
        }
        for (int peer = 0; peer < members.length; peer++) {
            for (int tries = 0; !mailboxes[peer].hasFinished(meeting); ) {
                tries = self.pause(tries, members[peer], calls[position], at);
            }
            self.endWait();
        }
    }

    @Override
    public void pair(Message outgoing, Message incoming, @Nullable String at) {
        try {
            job.requireIntact(at);
            if (outgoing.peer != Message.NO_PEER) {
                job.handover(self.rank(), members[outgoing.peer]).offer(outgoing);
                job.wakeWaitersOn(self.rank());
            }
            String refused = incoming.peer == Message.NO_PEER ? null : receive(incoming, at);
            String refusedByPeer = outgoing.peer == Message.NO_PEER ? null : awaitTaken(outgoing, at);
            String problem = refused == null ? refusedByPeer : refused;
            if (problem != null) {
                throw Failures.collective(at, problem);
            }
        } catch (IllegalStateException closed) {
            throw memoryClosed(incoming.peer == Message.NO_PEER ? outgoing.call : incoming.call, at);
        }
    }

    /** The peers are left halfway through the call, so no rank may make another. */
    private KernelException memoryClosed(CallSignature call, @Nullable String at) {
        String problem = Failures.memoryClosed(self.rank(), call);
        job.breakDown(problem);
        return Failures.collective(at, problem);
    }

    /** Returns the mismatch, if there is one. */
    private @Nullable String receive(Message incoming, @Nullable String at) {
        int from = members[incoming.peer];
        Handover handover = job.handover(from, self.rank());
        Message sent;
        for (int tries = 0; (sent = handover.offered()) == null; ) {
            tries = self.pause(tries, from, incoming.call, at);
        }
        self.endWait();
        String refusal = null;
        if (sent.call.feeds(incoming.call)) {
            sent.elements.copyTo(0, incoming.elements, 0, incoming.elements.count());
        } else {
            refusal = Failures.mismatch(from, sent.call, self.rank(), incoming.call);
        }
        handover.take(refusal);
        job.wakeWaitersOn(self.rank());
        return refusal;
    }

    private @Nullable String awaitTaken(Message outgoing, @Nullable String at) {
        int to = members[outgoing.peer];
        Handover handover = job.handover(self.rank(), to);
        for (int tries = 0; handover.offered() != null; ) {
            tries = self.pause(tries, to, outgoing.call, at);
        }
        self.endWait();
        return handover.refusal();
    }

    @Override
    public Feed openFeed(CallSignature call, ElementRun shard, @Nullable String at) {
        ThreadFeed feed = idleFeeds.isEmpty() ? new ThreadFeed() : idleFeeds.pop();
        exchange(call, shard, feed.shards, at);
        return feed;
    }

    @Override
    public SharedElements share(CallSignature call, DType type, int count, @Nullable String at) {
        ElementRun[] all = new ElementRun[members.length];
        exchange(call, new ElementRun().set(Storage.allocate(type, count, at), 0, count), all, at);
        return new ThreadSharedElements(all, position);
    }

    @Override
    public Counters counters(CallSignature call, int slots, @Nullable String at) {
        AtomicLongArray[] all = new AtomicLongArray[members.length];
        exchange(call, new AtomicLongArray(slots), all, at);
        return new ThreadCounters(job, members, position, all);
    }

    /** Meets, and collects one object from each member. */
    private void exchange(CallSignature call, Object mine, Object[] all, @Nullable String at) {
        job.requireIntact(at);
        mailboxes[position].expose(meeting + 1, mine);
        meet(call, nothing, at);
        for (int peer = 0; peer < members.length; peer++) {
            all[peer] = mailboxes[peer].exposed(meeting);
        }
    }

    /** Nothing travels: each shard is read in its owner's memory, which the closing meeting protects. */
    private final class ThreadFeed implements Feed {
        private final ElementRun[] shards = new ElementRun[members.length];
        private final int[] owners = new int[2];

        @Override
        public void startSend(int peer, @Nullable String at) {}

        @Override
        public void startReceive(int buffer, int peer, long count, @Nullable String at) {
            owners[buffer] = peer;
        }

        @Override
        public ElementRun await(int buffer, @Nullable String at) {
            job.requireIntact(at);
            return shards[owners[buffer]];
        }

        @Override
        public void close(CallSignature call, @Nullable String at) {
            meet(call, nothing, at);
            idleFeeds.push(this);
        }
    }
}
