package io.tilewright.internal.plain;

import java.lang.StackWalker.StackFrame;
import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Says once, when the plain Java run of kernels has used a few seconds, that the generated class is the fast one. */
final class SlowRunNotice {
    static final SlowRunNotice INSTANCE =
            new SlowRunNotice(message -> System.getLogger("io.tilewright").log(Level.WARNING, message));

    static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** The stack is looked at only once in this much work, which all counts if a kernel is found there. */
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    /** About what a get or set takes, which is less than reading the clock would. */
    private static final long ACCESS_NANOS = 5;

    private static final int ACCESSES_IN_A_SAMPLE = 1 << 16;

    private final Consumer<String> log;
    private final AtomicLong slice = new AtomicLong();
    private final AtomicLong inKernels = new AtomicLong();
    private final AtomicBoolean given = new AtomicBoolean();

    SlowRunNotice(Consumer<String> log) {
        this.log = log;
    }

    /** Notes time that this thread has just spent on tiles. */
    void spent(long nanos) {
        if (!given.get() && slice.addAndGet(nanos) >= SLICE_NANOS) {
            long used = slice.getAndSet(0);
            KernelFrames.ANY.outermost().ifPresent(kernel -> spentIn(kernel, used));
        }
    }

    /** Notes one access to a tensor. It samples, since a counter would be fought over by threads. */
    void accessed() {
        if (ThreadLocalRandom.current().nextInt(ACCESSES_IN_A_SAMPLE) == 0) {
            spent(ACCESSES_IN_A_SAMPLE * ACCESS_NANOS);
        }
    }

    private void spentIn(StackFrame kernel, long nanos) {
        if (inKernels.addAndGet(nanos) >= PATIENCE_NANOS && !given.getAndSet(true)) {
            Class<?> owner = kernel.getDeclaringClass();
            String method = "." + kernel.getMethodName();
            log.accept(
                    nestedName(owner, ".") + method + " is running as plain Java, which is meant for debugging and has"
                            + " now used several seconds. The generated class is the fast one: call Compiled"
                            + nestedName(owner, "_") + method + " instead.");
        }
    }

    private static String nestedName(Class<?> type, String separator) {
        Class<?> outer = type.getEnclosingClass();
        return (outer == null ? "" : nestedName(outer, separator) + separator) + type.getSimpleName();
    }
}
