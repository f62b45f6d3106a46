package io.tilewright.internal.ranks.transport.mpi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells a rank that has work left from one that is frozen. At the end of a run or of the process, a rank may rightly wait
 * for hours. So it asks the rank that it waits for, whose {@link Service} answers as long as that rank is at work.
 *
 * <p>Each message is its sender's rank.
 */
final class SignsOfLife {
    private static final long ASK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** A process that uses more than one part in this many of a core is computing. Polling MPI uses less. */
    private static final int IDLE_SHARE = 5;

    private static final long NOT_ASKED = Long.MIN_VALUE;

    private final Mpi mpi;
    private final MemorySegment ownRank = Peer.allocate(Integer.BYTES);
    private final MemorySegment inbox = Peer.allocate(Integer.BYTES);

    /** These are guarded by MPI's lock. */
    private final Map<Integer, Request> answers = new HashMap<>();

    private boolean answering = true;
    private long sampledAt = System.nanoTime();
    private long cpuAtSample;

    /** These belong to the rank's thread. */
    private final Map<Integer, Request> questions = new HashMap<>();

    private int awaited = Waiting.ANYONE;
    private long askedAt = NOT_ASKED;
    private long heardAt;

    private volatile @Nullable Thread runner;
    private volatile boolean hasWaited;

    SignsOfLife(Mpi mpi) {
        this.mpi = mpi;
        ownRank.set(ValueLayout.JAVA_INT, 0, mpi.rank());
    }

    /** The thread of the run that is under way, or null between runs. */
    void setRunner(@Nullable Thread thread) {
        runner = thread;
    }

    /** Notes that this rank is in a wait with a timeout of its own, and so is not the one that is frozen. */
    void noteWait() {
        hasWaited = true;
    }

    void beginWait() {
        awaited = Waiting.ANYONE;
    }

    /** Keeps asking the peer, and returns how long the last question has gone unanswered. */
    long silenceNanos(int peer) {
        long now = System.nanoTime();
        boolean heard = false;
        while (mpi.hasMessage(peer, Tags.STILL_AT_WORK)) {
            receive(peer, Tags.STILL_AT_WORK);
            heard = true;
        }
        if (heard || peer != awaited) {
            awaited = peer;
            askedAt = NOT_ASKED;
            heardAt = now;
        }
        if (askedAt == NOT_ASKED && now - heardAt > ASK_NANOS) {
            send(questions, peer, Tags.ARE_YOU_THERE);
            askedAt = now;
        }
        return askedAt == NOT_ASKED ? 0 : now - askedAt;
    }

    /** Under MPI's lock. A question stays unread until this rank is seen at work. */
    void answer() {
        if (answering && mpi.hasMessage(mpi.anySource(), Tags.ARE_YOU_THERE) && isAtWork()) {
            while (mpi.hasMessage(mpi.anySource(), Tags.ARE_YOU_THERE)) {
                send(answers, receive(mpi.anySource(), Tags.ARE_YOU_THERE), Tags.STILL_AT_WORK);
            }
        }
    }

    void stopAnswering() {
        mpi.lock.lock();
        try {
            answering = false;
        } finally {
            mpi.lock.unlock();
        }
    }

    /** Once no rank asks or answers any more. Some libraries complain of unread messages at the end. */
    void discard() {
        for (int tag : new int[] {Tags.ARE_YOU_THERE, Tags.STILL_AT_WORK}) {
            while (mpi.hasMessage(mpi.anySource(), tag)) {
                receive(mpi.anySource(), tag);
            }
        }
        questions.values().forEach(Request::isDone);
        answers.values().forEach(Request::isDone);
    }

    /** Between runs a process may do as it likes. A thread that reads or writes is runnable. */
    private boolean isAtWork() {
        Thread thread = runner;
        boolean waited = hasWaited;
        hasWaited = false;
        return thread == null || waited || thread.getState() == Thread.State.RUNNABLE || hasComputed();
    }

    /** Since the last sample. The rank's thread may be waiting for others that do its work. */
    private boolean hasComputed() {
        long now = System.nanoTime();
        long cpu = ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
        boolean computed = cpu - cpuAtSample > (now - sampledAt) / IDLE_SHARE;
        sampledAt = now;
        cpuAtSample = cpu;
        return computed;
    }

    /** An earlier message that has not even left will do as well. */
    private void send(Map<Integer, Request> requests, int peer, int tag) {
        Request request = requests.computeIfAbsent(peer, _ -> new Request(mpi, peer));
        if (request.isDone()) {
            request.send(ownRank.address(), Integer.BYTES, tag);
        }
    }

    /** Returns the sender. */
    private int receive(int peer, int tag) {
        mpi.lock.lock();
        try {
            mpi.receiveNow(inbox.address(), Integer.BYTES, peer, tag);
            return inbox.get(ValueLayout.JAVA_INT, 0);
        } finally {
            mpi.lock.unlock();
        }
    }
}
