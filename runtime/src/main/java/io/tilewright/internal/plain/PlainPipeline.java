package io.tilewright.internal.plain;

import static io.tilewright.internal.fault.Fault.required;
import static java.util.stream.Collectors.joining;

import io.tilewright.internal.fault.Caller;
import io.tilewright.internal.fault.Fault;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The plain Java run of a {@code concurrently}. Its stages are coroutines: threads of which only the one whose turn it
 * is runs, until it ends or must wait. So every run takes the same course, and a deadlock is simply that no stage can
 * take the turn. Handing over the turn orders all access to this state.
 */
public final class PlainPipeline {
    private final List<PlainStage> stages = new ArrayList<>();
    private final IdentityHashMap<FifoPlan, FifoQueues> queuesByFifo = new IdentityHashMap<>();
    private final List<FifoQueues> queuesInOrder = new ArrayList<>();
    private final Semaphore launcherTurn = new Semaphore(0);

    private volatile boolean stopping;
    private boolean interrupted;
    private @Nullable Throwable failure;
    private @Nullable Runnable errand;

    private PlainPipeline() {}

    public static void run(Runnable[] bodies) {
        if (PlainStage.isRunning()) {
            throw Fault.at(null, "a stage cannot hold a concurrently; give all the stages to one");
        }
        // The stages' threads would wait for the class, and the class for them, for ever.
        if (Caller.isInitializingItsClass()) {
            throw Fault.at(
                    null,
                    "the plain Java run of concurrently cannot start while its class is being initialized; call the"
                            + " kernel after the static initializer, or call the compiled class");
        }
        PlainPipeline pipeline = new PlainPipeline();
        for (int i = 0; i < bodies.length; i++) {
            pipeline.stages.add(new PlainStage(pipeline, i, required(bodies[i], "stages[" + i + "]")));
        }
        pipeline.launch();
    }

    FifoQueues queues(FifoPlan plan) {
        return queuesByFifo.computeIfAbsent(plan, _ -> {
            queuesInOrder.add(new FifoQueues(plan));
            return queuesInOrder.getLast();
        });
    }

    boolean isStopping() {
        return stopping;
    }

    /** Only the first failure counts: those after it come from stopping. */
    void fail(Throwable thrown) {
        if (!stopping) {
            failure = thrown;
            stopping = true;
        }
    }

    /** Gives the turn to the first stage from {@code start} on that can run, or else to the launching thread. */
    void passTurn(int start) {
        for (int i = 0; i < stages.size() && !stopping; i++) {
            PlainStage stage = stages.get((start + i) % stages.size());
            if (stage.canRun()) {
                stage.giveTurn();
                return;
            }
        }
        launcherTurn.release();
    }

    /** Has the launching thread, which is idle, run an action for the stage whose turn it is. */
    <T> T onLaunchingThread(Supplier<T> action) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(action, task -> {
            errand = task;
            launcherTurn.release();
        });
        try {
            return result.join();
        } catch (CompletionException e) {
            throw unchecked(e.getCause() == null ? e : e.getCause());
        }
    }

    private void launch() {
        interrupted = Thread.interrupted();
        stopping = interrupted;
        passTurn(0);
        awaitTurn();
        boolean deadlocked = !stopping && stages.stream().anyMatch(PlainStage::isWaiting);
        stopping = true;
        // One at a time, each waiting stage notes where it is and unwinds.
        for (PlainStage stage : stages) {
            if (stage.isWaiting()) {
                stage.giveTurn();
                awaitTurn();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure != null) {
            throw unchecked(failure);
        }
        if (interrupted) {
            throw Fault.at(null, "the concurrently was interrupted");
        }
        if (deadlocked) {
            String report =
                    stages.stream().map(stage -> "\n  " + stage.report()).collect(joining());
            throw Fault.deadlock(null, "deadlock: no stage can go on" + report);
        }
        queuesInOrder.forEach(FifoQueues::requireEmpty);
    }

    /** Waits for the turn, running errands meanwhile. An interrupt stops the stages, but they are still waited for. */
    private void awaitTurn() {
        while (true) {
            try {
                launcherTurn.acquire();
            } catch (InterruptedException e) {
                interrupted = true;
                stopping = true;
                stages.forEach(PlainStage::interrupt);
                continue;
            }
            Runnable task = errand;
            if (task == null) {
                return;
            }
            errand = null;
            task.run();
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        return switch (thrown) {
            case Error error -> throw error;
            case RuntimeException exception -> exception;
            default -> Fault.at(null, "a stage threw " + thrown, thrown);
        };
    }
}
