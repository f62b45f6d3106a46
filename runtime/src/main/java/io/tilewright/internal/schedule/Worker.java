package io.tilewright.internal.schedule;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One place in a pool. Its thread starts with an offer and ends after a quiet spell; nothing ever queues for it. */
final class Worker implements Runnable {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(2);

    private enum Status {
        NO_THREAD,
        IDLE,
        BUSY
    }

    /** A {@link Status}, or the {@link Team.Seat} that is on offer. */
    private final AtomicReference<Object> state = new AtomicReference<>(Status.NO_THREAD);

    private final String name;
    private volatile @Nullable Thread sleeper;
    private volatile long noStartBefore = System.nanoTime();

    Worker(String name) {
        this.name = name;
    }

    /** Hands the seat over if this worker is free. Any thread. */
    boolean offer(Team.Seat seat) {
        Object found = state.get();
        if (found == Status.IDLE && state.compareAndSet(found, seat)) {
            LockSupport.unpark(sleeper);
            return true;
        }
        return state.get() == Status.NO_THREAD && startWith(seat);
    }

    /** Takes an offer back if the worker has not begun on it. The thread that made the offer. */
    boolean withdraw(Team.Seat seat) {
        return state.get() == seat && state.compareAndSet(seat, Status.IDLE);
    }

    @Override
    public void run() {
        Spin.AWAKE_WORKERS.incrementAndGet();
        try {
            SpinBudget budget = new SpinBudget();
            long idleSince = System.nanoTime();
            while (awaitOffer(idleSince, budget.allowance())) {
                long busySince = System.nanoTime();
                serve();
                budget.waited(busySince - idleSince);
                idleSince = System.nanoTime();
                budget.worked(idleSince - busySince);
            }
        } finally {
            Spin.AWAKE_WORKERS.decrementAndGet();
        }
    }

    private boolean startWith(Team.Seat seat) {
        if (System.nanoTime() - noStartBefore < 0 || !state.compareAndSet(Status.NO_THREAD, seat)) {
            return false;
        }
        boolean started = false;
        try {
            started = Daemons.start(name, this);
        } finally {
            if (!started) {
                // Callers do the work themselves meanwhile.
                noStartBefore = System.nanoTime() + QUIET_NANOS;
                state.set(Status.NO_THREAD);
            }
        }
        return started;
    }

    /** A method of its own, so that no frame of a parked worker refers to a call. */
    private void serve() {
        if (state.get() instanceof Team.Seat seat && state.compareAndSet(seat, Status.BUSY)) {
            try {
                seat.work();
            } finally {
                // Idle first: the caller's next grid follows at once, and should find this worker free.
                state.set(Status.IDLE);
                seat.leave();
            }
        }
    }

    /** False once the worker has retired. */
    private boolean awaitOffer(long start, long allowance) {
        while (state.get() == Status.IDLE) {
            if (!Spin.pause(start, allowance)) {
                // A wake-up ends the wait even if the offer is gone, since another may follow at once.
                return sleep() || !state.compareAndSet(Status.IDLE, Status.NO_THREAD);
            }
        }
        return true;
    }

    /** False if the whole quiet spell passed. */
    private boolean sleep() {
        long start = System.nanoTime();
        Spin.AWAKE_WORKERS.decrementAndGet();
        sleeper = Thread.currentThread();
        if (state.get() == Status.IDLE) {
            LockSupport.parkNanos(this, QUIET_NANOS);
        }
        sleeper = null;
        Spin.AWAKE_WORKERS.incrementAndGet();
        // A stray interrupt would turn every later park into a spin.
        Thread.interrupted();
        return System.nanoTime() - start < QUIET_NANOS;
    }
}
