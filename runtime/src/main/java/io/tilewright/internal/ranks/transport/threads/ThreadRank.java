package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.KernelException;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Endpoint;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Transport;
import io.tilewright.internal.ranks.transport.Yielding;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One thread rank, and its way of waiting: spin, yield, then park. A wait is written as
 *
 * <pre>{@code
 * for (int tries = 0; !condition; tries = self.pause(tries, peer, call, at)) {}
 * self.endWait();
 * }</pre>
 *
 * so each pause follows a test of the condition, which is what lets it conclude that a wait is hopeless.
 */
final class ThreadRank implements Endpoint {
    /** The peer of a wait that any rank can end. */
    static final int ANYONE = -1;

    private static final int AWAKE = -2;
    private static final int SPINS = 4096;
    private static final int YIELDS = 64;
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final ThreadJob job;
    private final int rank;
    private final Yielding yielding = new Yielding();

    private volatile int sleepingOn = AWAKE;
    private volatile long stuckSince = -1;
    private volatile boolean returned;
    private @Nullable Thread thread;
    private @Nullable CallSignature sleepingIn;
    private long fellAsleep;
    private long epochBeforeTest;
    private boolean peerGoneBeforeTest;

    ThreadRank(ThreadJob job, int rank) {
        this.job = job;
        this.rank = rank;
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return job.size();
    }

    @Override
    public Transport among(int[] members) {
        return new ThreadTransport(job, this, members);
    }

    /** Lets time pass before the condition is tested again, and returns the next value of {@code tries}. */
    int pause(int tries, int peer, CallSignature call, @Nullable String at) {
        // A spinning rank would take the core from the one it waits for.
        int spins = job.size() <= Settings.PROCESSORS ? SPINS : 0;
        if (tries < spins) {
            Thread.onSpinWait();
            return tries + 1;
        }
        if (tries < spins + YIELDS && yielding.tryYield()) {
            return tries + 1;
        }
        sleep(peer, call, at);
        return spins + YIELDS;
    }

    void endWait() {
        if (sleepingOn != AWAKE) {
            stuckSince = -1;
            sleepingOn = AWAKE;
            job.countSleeper(-1);
        }
    }

    private void sleep(int peer, CallSignature call, @Nullable String at) {
        if (sleepingOn == AWAKE) {
            // The condition is tested once more before parking, as its writer may not have seen this sleeper.
            thread = Thread.currentThread();
            sleepingIn = call;
            fellAsleep = System.nanoTime();
            sleepingOn = peer;
            job.countSleeper(1);
        } else {
            stuckSince = epochBeforeTest;
            try {
                LockSupport.parkNanos(this, Math.min(NAP_NANOS, timeLeft(peer, call, at)));
            } catch (KernelException hopeless) {
                endWait();
                throw hopeless;
            }
        }
        epochBeforeTest = job.epoch();
        peerGoneBeforeTest = peer != ANYONE && job.rank(peer).returned;
    }

    /** The nanoseconds that this wait may still take; fails if there is no point in waiting on. */
    private long timeLeft(int peer, CallSignature call, @Nullable String at) {
        job.requireIntact(at);
        long left = job.timeout().toNanos() - (System.nanoTime() - fellAsleep);
        String problem;
        if (Thread.currentThread().isInterrupted()) {
            problem = "rank " + rank + " was interrupted in " + call;
        } else if (peerGoneBeforeTest) {
            problem = "rank " + peer + " is missing: it has returned, while rank " + rank + " waits for it in " + call;
        } else if (job.isDeadlocked()) {
            problem = "no rank can go on, because they made different calls:" + job.whereabouts(ANYONE);
        } else if (left <= 0) {
            problem = Failures.timeout(rank, call, peer, job.timeout()) + job.whereabouts(rank);
        } else {
            return left;
        }
        job.breakDown(problem);
        throw Failures.collective(at, problem);
    }

    void markReturned() {
        returned = true;
    }

    boolean isStuckSince(long epoch) {
        return returned || stuckSince == epoch;
    }

    void wake() {
        if (sleepingOn != AWAKE) {
            LockSupport.unpark(thread);
        }
    }

    void wakeIfWaitingOn(int peer) {
        if (sleepingOn == peer) {
            LockSupport.unpark(thread);
        }
    }

    /** What this rank is doing, for another rank's message. */
    String whereabouts() {
        int peer = sleepingOn;
        if (peer == AWAKE) {
            return returned ? "has returned" : "is late, and not waiting in any call";
        }
        try {
            return "waits in " + sleepingIn + (peer == ANYONE ? "" : " for rank " + peer);
        } catch (IndexOutOfBoundsException rewrittenMeanwhile) {
            return "has just ended a wait";
        }
    }
}
