package io.tilewright.internal.schedule;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Why a call must stop, shared by every thread that works on it: its first failure, or its caller's interrupt. A kernel
 * called from within a block or stage shares that of the outer call.
 */
public final class Cancellation {
    private static final int GROUPS = 64;
    private static final int CACHE_LINE_INTS = 16;

    // Null between calls, so that an application's thread keeps nothing of the runtime's alive.
    private static final ThreadLocal<@Nullable Cancellation> ENCLOSING = new ThreadLocal<>();

    /** How many threads of each group are within a call. Where none is, a small call is spared the slower look-up above. */
    private static final AtomicIntegerArray ENCLOSED = new AtomicIntegerArray(GROUPS * CACHE_LINE_INTS);

    // A helper that runs out of heap before its work begins records the failure, but cannot wake anyone.
    private static final long LONGEST_PARK_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Null while no other thread works on the call, so that a small call stores no reference. */
    private @Nullable Thread caller;

    private String kernel = "";
    private volatile @Nullable Throwable failure;

    public Cancellation() {}

    /** Fails if a call of {@code kernel} may not start on the current thread. */
    public static void requireUninterrupted(String kernel) {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted(kernel);
        }
    }

    private static KernelException interrupted(String kernel) {
        return Fault.at(kernel, "the calling thread was interrupted");
    }

    /** Serves a call by the current thread from now on. No earlier call may have failed. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a garbage collector's barrier.
    public void begin(String calledKernel) {
        if (kernel != calledKernel) {
            kernel = calledKernel;
        }
    }

    /** Lets go of the caller, once no other thread works on the call. */
    public void end() {
        caller = null;
    }

    /** Must precede any work by other threads. The first time in a call, it is the caller that gets here. */
    void share() {
        if (caller == null) {
            caller = Thread.currentThread();
        }
    }

    private Thread caller() {
        return caller == null ? Thread.currentThread() : caller;
    }

    /** That of the block or stage which the current thread is running, if any. */
    public static @Nullable Cancellation enclosing() {
        return ENCLOSED.get(group()) == 0 ? null : ENCLOSING.get();
    }

    private static int group() {
        return ((int) Thread.currentThread().threadId() & (GROUPS - 1)) * CACHE_LINE_INTS;
    }

    /** Throws the call's first failure, if it has one. Any thread. */
    public void check() {
        if (failure != null || caller().isInterrupted()) {
            noteInterrupt();
            rethrow();
        }
    }

    /** Records a failure, unless there was an earlier one. Any thread. */
    public synchronized void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
    }

    /** Parks the current thread, which must {@link #check()} next. Only the caller's interrupts count. */
    @SuppressWarnings("ReferenceEquality") // threads have identity
    public void park() {
        LockSupport.parkNanos(this, LONGEST_PARK_NANOS);
        if (Thread.currentThread() != caller()) {
            Thread.interrupted();
        }
    }

    /** Runs a part of the call on this thread, and records its failure instead of throwing it. */
    void run(Team.Work work, int seat) {
        Cancellation outer = enclosing();
        ENCLOSED.incrementAndGet(group());
        try {
            ENCLOSING.set(this);
            work.run(seat);
        } catch (Throwable thrown) {
            fail(thrown);
        } finally {
            ENCLOSED.decrementAndGet(group());
            ENCLOSING.set(outer);
        }
    }

    void noteInterrupt() {
        if (failure == null && caller().isInterrupted()) {
            fail(interrupted(kernel));
        }
    }

    private void rethrow() {
        Throwable first = failure;
        if (first instanceof RuntimeException exception) {
            throw exception;
        }
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw Fault.at(kernel, first.toString(), first);
        }
    }
}
