package io.tilewright.internal.schedule;

import io.tilewright.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread, in seat 0, and the workers that it finds free to help it. It never waits for a worker to become free, so
 * callers that share a pool cannot deadlock. Only the thread in seat 0 calls a team, which serves many rounds.
 */
public final class Team {
    /** What the thread in each seat does. */
    public interface Work {
        void run(int seat);
    }

    private final WorkerPool pool;
    private final Cancellation cancellation;
    private final Work work;

    private final List<Seat> seats = new ArrayList<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile @Nullable Thread waiter;
    private int helpers;
    private int rank;

    public Team(WorkerPool pool, Cancellation cancellation, Work work) {
        this.pool = pool;
        this.cancellation = cancellation;
        this.work = work;
    }

    /** Runs the work of seat 0, which may {@link #recruit}, waits for every helper, and throws the first failure. */
    public void run() {
        cancellation.share();
        rank = Trace.rank();
        try {
            cancellation.run(work, 0);
        } finally {
            if (helpers > 0) {
                awaitHelpers();
            }
        }
        cancellation.check();
    }

    /**
     * Gives the seats up to {@code wanted} to those free among the pool's first {@code reach} workers, in order, so that
     * a lone caller's seat always goes to the same thread. Returns the number of helpers in this round so far.
     */
    public int recruit(int wanted, int reach) {
        for (int i = 0; helpers < wanted && i < reach; i++) {
            if (helpers == seats.size()) {
                seats.add(new Seat(helpers + 1));
            }
            Seat seat = seats.get(helpers);
            Worker worker = pool.worker(i);
            if (worker.offer(seat)) {
                // The helper may have left already; only awaitHelpers reads the sum.
                unfinished.incrementAndGet();
                seat.worker = worker;
                if (helpers++ == 0) {
                    Spin.CALLERS.incrementAndGet();
                }
            }
        }
        return helpers;
    }

    /** Lets go of the helpers that have not begun, for work that is done without them. */
    public void dismissLatecomers() {
        for (int i = 0; i < helpers; i++) {
            Seat seat = seats.get(i);
            if (seat.worker != null && seat.worker.withdraw(seat)) {
                unfinished.decrementAndGet();
            }
        }
    }

    private void awaitHelpers() {
        long start = System.nanoTime();
        while (unfinished.get() > 0) {
            if (!Spin.pause(start)) {
                parkUntilFinished();
            }
        }
        helpers = 0;
        Spin.CALLERS.decrementAndGet();
    }

    /** An interrupt tells the helpers to stop, but cannot end this wait: they are still writing the caller's memory. */
    private void parkUntilFinished() {
        Thread self = Thread.currentThread();
        boolean interrupted = false;
        waiter = self;
        while (unfinished.get() > 0) {
            if (self.isInterrupted()) {
                cancellation.noteInterrupt();
                interrupted |= Thread.interrupted();
            }
            LockSupport.park(this);
        }
        waiter = null;
        if (interrupted) {
            self.interrupt();
        }
    }

    /** A helper's place in the team. */
    final class Seat {
        private final int number;
        private @Nullable Worker worker;

        private Seat(int number) {
            this.number = number;
        }

        void work() {
            Trace.labelRank(rank);
            cancellation.run(work, number);
        }

        void leave() {
            if (unfinished.decrementAndGet() == 0) {
                LockSupport.unpark(waiter);
            }
        }
    }
}
