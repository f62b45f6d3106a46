package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.KernelException;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.ranks.transport.Cluster;
import io.tilewright.internal.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs each rank on a thread of its own. Every run has new threads and new state, so a failed one leaves nothing. */
public final class ThreadCluster implements Cluster {
    /** How long a failed run waits for ranks that ignore their interrupt. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final int size;

    public ThreadCluster(int size) {
        Cluster.requireSize(size);
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public <T extends @Nullable Object> List<T> run(Task<T> task, Duration timeout) {
        ThreadJob job = new ThreadJob(size, timeout);
        List<T> results = new ArrayList<>(Collections.nCopies(size, null));
        int workers = Settings.threads();
        Thread[] threads = new Thread[size];
        for (int rank = 0; rank < size; rank++) {
            ThreadRank self = job.rank(rank);
            threads[rank] = Thread.ofPlatform()
                    .daemon()
                    .name("tilewright-rank-" + rank)
                    .unstarted(() -> Settings.withThreads(workers).run(() -> runRank(job, self, task, results)));
        }
        boolean interrupted = false;
        try {
            for (Thread thread : threads) {
                thread.start();
            }
            job.awaitEnd();
        } catch (InterruptedException e) {
            interrupted = true;
            job.fail("the thread that called run was interrupted", e);
        } catch (OutOfMemoryError e) {
            job.fail("the system refused a thread for each of " + size + " ranks", e);
        }
        KernelException failure = job.failure();
        if (failure == null) {
            return results;
        }
        if (interruptAndJoin(threads) || interrupted) {
            Thread.currentThread().interrupt();
        }
        throw failure;
    }

    private static <T extends @Nullable Object> void runRank(
            ThreadJob job, ThreadRank self, Task<T> task, List<T> results) {
        Trace.labelRank(self.rank());
        try {
            results.set(self.rank(), task.run(self));
            job.returned(self);
        } catch (Throwable failure) {
            job.threw(self, failure);
        }
    }

    /** Returns whether the caller was interrupted meanwhile. */
    private static boolean interruptAndJoin(Thread[] threads) {
        for (Thread thread : threads) {
            thread.interrupt();
        }
        long deadline = System.nanoTime() + GRACE.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
