package io.tilewright.internal.plain;

import io.tilewright.internal.fault.Caller;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.fault.PlainScope;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One stage of a {@link PlainPipeline}, with its thread. */
final class PlainStage {
    private static final ScopedValue<PlainStage> CURRENT = ScopedValue.newInstance();

    private final PlainPipeline pipeline;
    private final int index;
    private final Thread thread;
    private final Semaphore turn = new Semaphore(0);

    private boolean started;
    private @Nullable BooleanSupplier awaited;
    private @Nullable String place;
    private String lastState = "has ended";

    PlainStage(PlainPipeline pipeline, int index, Runnable body) {
        this.pipeline = pipeline;
        this.index = index;
        this.thread = Thread.ofVirtual()
                .name("tilewright-stage-" + (index + 1))
                .unstarted(PlainGrid.inCurrentBlock(() -> run(body)));
    }

    static boolean isRunning() {
        return CURRENT.isBound();
    }

    /** The stage that this thread is; fails if it is none. */
    static PlainStage current(String operation) {
        if (!isRunning()) {
            throw Fault.at(null, operation + " works only in a stage of a concurrently");
        }
        PlainStage stage = CURRENT.get();
        // A Runnable does not tell where it was written, but the bottom of its stack does.
        if (stage.place == null) {
            stage.place = Caller.outermostPlace();
        }
        return stage;
    }

    /** Runs an action on this thread or, for a stage, on the one that called {@code concurrently}. */
    static <T> T onLaunchingThread(Supplier<T> action) {
        return isRunning() ? CURRENT.get().pipeline.onLaunchingThread(action) : action.get();
    }

    FifoQueues queues(FifoPlan plan) {
        return pipeline.queues(plan);
    }

    /** Lets the other stages run until the condition holds. {@code purpose} is like "pop from the FIFO ...". */
    void await(BooleanSupplier condition, Supplier<String> purpose) {
        if (!pipeline.isStopping() && !condition.getAsBoolean()) {
            awaited = condition;
            pipeline.passTurn(index + 1);
            turn.acquireUninterruptibly();
            awaited = null;
        }
        if (pipeline.isStopping()) {
            lastState = "waits at " + Caller.place() + " to " + purpose.get();
            throw new Stopped();
        }
    }

    boolean canRun() {
        return !started || (awaited != null && awaited.getAsBoolean());
    }

    boolean isWaiting() {
        return awaited != null;
    }

    void giveTurn() {
        if (started) {
            turn.release();
        } else {
            started = true;
            thread.start();
        }
    }

    void interrupt() {
        thread.interrupt();
    }

    /** What the stage was doing when it was stopped. */
    String report() {
        return this + " " + lastState;
    }

    @Override
    public String toString() {
        return "stage " + (index + 1) + (place == null ? "" : " (" + place + ")");
    }

    private void run(Runnable body) {
        try {
            ScopedValue.where(CURRENT, this).run(() -> PlainScope.run("a stage", body));
        } catch (Throwable thrown) {
            pipeline.fail(thrown);
        } finally {
            pipeline.passTurn(index + 1);
        }
    }

    /** Unwinds a stage that must stop. It is an error so that a stage's own handlers let it pass. */
    private static final class Stopped extends Error {
        private static final long serialVersionUID = 1;

        Stopped() {
            super("the stage was stopped", null, false, false);
        }
    }
}
