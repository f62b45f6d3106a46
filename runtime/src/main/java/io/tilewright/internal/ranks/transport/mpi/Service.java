package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.trace.Trace;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that owns MPI: it initializes and finalizes it, as the standard wants of one thread. In between it keeps
 * streams and windows moving while the rank computes, gives {@link SignsOfLife}, and ends the job if a call that cannot time out takes too long.
 */
final class Service {
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(250);
    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Lets the launcher forward this rank's message, and the other ranks write theirs. */
    private static final Duration LAST_WORDS = Duration.ofMillis(300);

    private static final Duration ABORT_LIMIT = Duration.ofSeconds(3);
    private static final Duration FINALIZE_LIMIT = Duration.ofMinutes(1);
    private static final long NOT_BLOCKED = Long.MIN_VALUE;

    final Mpi mpi;
    final DeathNotice deathNotice = new DeathNotice();

    private final Thread thread =
            Thread.ofPlatform().daemon().name("tilewright-mpi").unstarted(this::serve);
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final AtomicInteger needingProgress = new AtomicInteger();
    private volatile boolean finishing;
    private volatile boolean polling = true;
    private volatile @Nullable SignsOfLife signsOfLife;
    private volatile Duration timeout = Duration.ZERO;
    private volatile long blockedSince = NOT_BLOCKED;
    private String blockedIn = "";
    private int blockedOn;
    private int rank;
    private long answeredAt = System.nanoTime();

    private Service(Mpi mpi) {
        this.mpi = mpi;
    }

    static Service start(Mpi mpi, Duration limit) {
        Service service = new Service(mpi);
        service.timeout = limit;
        service.thread.start();
        try {
            if (!service.started
                    .completeOnTimeout(false, limit.toSeconds(), TimeUnit.SECONDS)
                    .join()) {
                throw Failures.collective(
                        null,
                        "MPI did not start in " + limit.toMinutes() + " minutes; every process must call World.mpi()");
            }
        } catch (CompletionException e) {
            // Made again, since the service's thread has no place in the user's code.
            throw e.getCause() instanceof KernelException failure
                    ? Failures.collective(null, Fault.problem(failure))
                    : e;
        }
        return service;
    }

    Duration timeout() {
        return timeout;
    }

    void setTimeout(Duration limit) {
        timeout = limit;
    }

    void give(SignsOfLife signs) {
        signsOfLife = signs;
    }

    /** For a rank that has given up on its transfers: advancing them could touch memory that has been freed since. */
    void stopPolling() {
        // A poll that is under way ends first.
        mpi.lock.lock();
        try {
            polling = false;
        } finally {
            mpi.lock.unlock();
        }
    }

    /** Counts the open streams and windows. */
    void needProgress(int change) {
        if (needingProgress.getAndAdd(change) == 0) {
            LockSupport.unpark(thread);
        }
    }

    /** Takes MPI's lock for calls that block; {@code peer} is a rank of the world, or negative. */
    void beginBlocking(String what, int peer) {
        mpi.lock.lock();
        blockedIn = what;
        blockedOn = peer;
        restartClock();
    }

    /** Within blocking calls, once the peer has answered. */
    void restartClock() {
        blockedSince = System.nanoTime();
    }

    void endBlocking() {
        blockedSince = NOT_BLOCKED;
        mpi.lock.unlock();
    }

    /** Ends the whole job. It never returns; the result is for the caller to throw, so that javac knows. */
    Error abort(String problem, @Nullable Throwable cause) {
        polling = false;
        report(problem + "\nThe MPI job is aborted.");
        if (cause != null) {
            cause.printStackTrace(System.err);
        }
        Thread.ofPlatform().daemon().name("tilewright-mpi-halt").start(() -> {
            sleep(ABORT_LIMIT);
            Runtime.getRuntime().halt(1);
        });
        sleep(LAST_WORDS);

        mpi.abort();
        Runtime.getRuntime().halt(1);
        return new AssertionError(problem, cause);
    }

    /** Ends this process without MPI's consent, which makes the launcher end the others. */
    void halt(String problem) {
        report(problem);
        Runtime.getRuntime().halt(1);
    }

    void finish() {
        deathNotice.withdraw();
        finishing = true;
        LockSupport.unpark(thread);
        try {
            if (!thread.join(FINALIZE_LIMIT)) {
                halt("rank " + rank + " is stuck in MPI_Finalize");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve() {
        try {
            mpi.init();
            rank = mpi.rank();
        } catch (RuntimeException | Error e) {
            started.completeExceptionally(e);
            return;
        }
        started.complete(true);
        try {
            while (!finishing) {
                boolean served = poll();
                watch();
                LockSupport.parkNanos(served && needingProgress.get() == 0 ? WATCH_NANOS : POLL_NANOS);
            }
            mpi.finish();
        } catch (KernelException fault) {
            throw abort(Failures.failed(rank, fault), null);
        }
    }

    /** Returns false if another thread holds the lock. That one is inside MPI, and so is making progress already. */
    private boolean poll() {
        if (!mpi.lock.tryLock()) {
            return false;
        }
        try {
            SignsOfLife signs = signsOfLife;
            if (polling && signs != null) {
                mpi.hasMessage(mpi.anySource(), Tags.NOTHING);
                if (System.nanoTime() - answeredAt >= WATCH_NANOS) {
                    signs.answer();
                    answeredAt = System.nanoTime();
                }
            }
            return true;
        } finally {
            mpi.lock.unlock();
        }
    }

    private void watch() {
        long since = blockedSince;
        if (since != NOT_BLOCKED && System.nanoTime() - since > timeout.toNanos() && blockedSince == since) {
            throw abort(Failures.timeout(rank, blockedIn, blockedOn, timeout), null);
        }
    }

    private void report(String problem) {
        deathNotice.withdraw();
        System.out.flush();
        System.err.println("Tilewright: " + problem);
        Trace.flush();
    }

    private static void sleep(Duration length) {
        Thread.interrupted();
        long deadline = System.nanoTime() + length.toNanos();
        for (long left = length.toNanos(); left > 0; left = deadline - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
