package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.transport.Failures;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the ranks of one run share. */
final class ThreadJob {
    private final ThreadRank[] ranks;
    private final Duration timeout;
    private final Map<List<Integer>, Mailbox[]> mailboxes = new ConcurrentHashMap<>();
    private final Handover[] handovers;
    private final AtomicInteger running;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicReference<@Nullable KernelException> failure = new AtomicReference<>();
    private final AtomicReference<@Nullable String> breakdown = new AtomicReference<>();
    private final AtomicInteger sleepers = new AtomicInteger();

    /** Counts every falling asleep, waking and returning: while it stands still, so does every sleeper's condition. */
    private final AtomicLong epoch = new AtomicLong();

    private @Nullable Throwable firstThrown;
    private int firstThrower;

    ThreadJob(int size, Duration timeout) {
        this.timeout = timeout;
        ranks = new ThreadRank[size];
        handovers = new Handover[size * size];
        running = new AtomicInteger(size);
        Arrays.setAll(ranks, rank -> new ThreadRank(this, rank));
        Arrays.setAll(handovers, _ -> new Handover());
    }

    int size() {
        return ranks.length;
    }

    Duration timeout() {
        return timeout;
    }

    ThreadRank rank(int rank) {
        return ranks[rank];
    }

    Mailbox[] mailboxes(int[] members, int carriedBytes) {
        return mailboxes.computeIfAbsent(
                Arrays.stream(members).boxed().toList(), _ -> Mailbox.of(members.length, carriedBytes));
    }

    Handover handover(int from, int to) {
        return handovers[from * ranks.length + to];
    }

    void awaitEnd() throws InterruptedException {
        ended.await();
        synchronized (this) {
            if (firstThrown != null) {
                fail(Failures.failed(firstThrower, firstThrown), firstThrown);
            }
        }
    }

    /** Allocates nothing and leaves the wording to {@link #awaitEnd}, which a rank that died here would never wake. */
    synchronized void threw(ThreadRank rank, Throwable thrown) {
        if (firstThrown == null) {
            firstThrown = thrown;
            firstThrower = rank.rank();
        }
        ended.countDown();
    }

    void returned(ThreadRank rank) {
        rank.markReturned();
        epoch.incrementAndGet();
        wakeWaitersOn(rank.rank());
        if (running.decrementAndGet() == 0) {
            ended.countDown();
        }
    }

    /** Ends the run. The first failure is the one reported, since the later ones follow from it. */
    void fail(String problem, Throwable cause) {
        failure.compareAndSet(null, Fault.collective(null, problem, cause));
        breakDown(problem);
        ended.countDown();
    }

    @Nullable
    KernelException failure() {
        return failure.get();
    }

    /** Fails every wait from now on, since the ranks are no longer in step. */
    void breakDown(String problem) {
        breakdown.compareAndSet(null, problem);
        for (ThreadRank rank : ranks) {
            rank.wake();
        }
    }

    void requireIntact(@Nullable String at) {
        String problem = breakdown.get();
        if (problem != null) {
            throw Failures.collective(at, problem);
        }
    }

    /** Call after a volatile write by {@code writer} that a sleeper may be waiting for. */
    void wakeWaitersOn(int writer) {
        if (sleepers.get() > 0) {
            for (ThreadRank rank : ranks) {
                rank.wakeIfWaitingOn(writer);
            }
        }
    }

    void countSleeper(int change) {
        sleepers.addAndGet(change);
        epoch.incrementAndGet();
    }

    long epoch() {
        return epoch.get();
    }

    /** Whether every rank has returned, or has found its condition false since anything last happened. */
    boolean isDeadlocked() {
        long now = epoch.get();
        for (ThreadRank rank : ranks) {
            if (!rank.isStuckSince(now)) {
                return false;
            }
        }
        return epoch.get() == now;
    }

    /** A line for each rank but {@code except}, saying what it is doing. */
    String whereabouts(int except) {
        return Arrays.stream(ranks)
                .filter(rank -> rank.rank() != except)
                .map(rank -> "\n  rank " + rank.rank() + ": " + rank.whereabouts())
                .collect(Collectors.joining());
    }
}
