package io.tilewright.internal.launch;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.schedule.Cancellation;
import io.tilewright.internal.schedule.Spin;
import io.tilewright.internal.schedule.Team;
import io.tilewright.internal.schedule.WorkerPool;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One {@code concurrently}, which its frame may run many times. Each helper thread takes one stage and the calling
 * thread interleaves the rest, so the default schedule is the case with no helpers, and a shortage of threads only
 * makes a run slower.
 */
public final class Pipeline {
    private final Launch launch;
    private final Cancellation cancellation;
    private final String place;
    private final Channel[] channels;
    private final Stage[] stages;
    private final Team team;
    private final Runnable waker = this::wakeStagesThatCanRun;
    private boolean threaded;

    // With helpers, both are guarded by this. An idle stage changes nothing until it is counted out again, so when all
    // unended stages are idle the FIFOs stand still and the test for a deadlock is exact.
    private int stagesWithAThread;
    private int idleStages;

    Pipeline(Launch launch, String place, Channel[] channels, Stage[] stages) {
        this.launch = launch;
        this.cancellation = launch.cancellation;
        this.place = place;
        this.channels = channels;
        this.stages = stages;
        team = new Team(WorkerPool.STAGES, cancellation, this::runSeat);
    }

    /** Runs every stage from its start. It returns or throws only once no stage is running. */
    public void run() {
        run(launch.mayThreadStages());
    }

    void run(boolean onThreads) {
        threaded = onThreads && stages.length > 1;
        for (Channel channel : channels) {
            channel.open(threaded ? waker : null);
        }
        for (Stage stage : stages) {
            stage.restart();
        }
        stagesWithAThread = stages.length;
        idleStages = 0;
        try {
            team.run();
        } finally {
            for (Stage stage : stages) {
                stage.endStall();
            }
        }
        for (Channel channel : channels) {
            channel.requireDrained();
        }
    }

    private void runSeat(int seat) {
        int from = seat == 0 ? 0 : seat - 1;
        int to = seat == 0 ? stages.length : seat;
        try {
            if (seat == 0 && threaded) {
                from = team.recruit(stages.length - 1, WorkerPool.MAX_STAGE_THREADS);
            }
            interleave(from, to);
        } catch (RuntimeException | Error thrown) {
            // Before leaving, or the stages that wait on this one would report a deadlock.
            cancellation.fail(thrown);
        } finally {
            if (threaded) {
                leave(to - from);
            }
        }
    }

    private void interleave(int from, int to) {
        for (int unended = to - from; unended > 0; ) {
            boolean advanced = false;
            for (int i = from; i < to; i++) {
                if (stages[i].canRun()) {
                    cancellation.check();
                    stages[i].advance();
                    advanced = true;
                    unended -= stages[i].hasEnded() ? 1 : 0;
                }
            }
            if (!advanced) {
                if (!threaded) {
                    throw deadlock();
                }
                await(from, to);
            }
        }
    }

    private void await(int from, int to) {
        long start = System.nanoTime();
        while (Spin.pause(start)) {
            if (anyCanRun(from, to)) {
                return;
            }
        }
        setSleeper(from, to, Thread.currentThread());
        try {
            count(0, to - from);
            while (!anyCanRun(from, to)) {
                cancellation.check();
                cancellation.park();
            }
        } finally {
            count(0, from - to);
            setSleeper(from, to, null);
        }
    }

    /** Sleepers look for a failure when woken. One in another block reaches them here, through a stage that still ran. */
    private void leave(int stageCount) {
        try {
            count(-stageCount, 0);
        } finally {
            for (Stage stage : stages) {
                LockSupport.unpark(stage.sleeper);
            }
        }
    }

    private synchronized void count(int withAThread, int idle) {
        stagesWithAThread += withAThread;
        idleStages += idle;
        if (idleStages > 0 && idleStages == stagesWithAThread && !anyCanRun(0, stages.length)) {
            cancellation.fail(deadlock());
        }
    }

    private void wakeStagesThatCanRun() {
        for (Stage stage : stages) {
            Thread sleeper = stage.sleeper;
            if (sleeper != null && stage.canRun()) {
                LockSupport.unpark(sleeper);
            }
        }
    }

    private void setSleeper(int from, int to, @Nullable Thread sleeper) {
        for (int i = from; i < to; i++) {
            stages[i].sleeper = sleeper;
        }
    }

    private boolean anyCanRun(int from, int to) {
        for (int i = from; i < to; i++) {
            if (stages[i].canRun()) {
                return true;
            }
        }
        return false;
    }

    private KernelException deadlock() {
        StringBuilder report = new StringBuilder("deadlock: no stage can go on");
        for (Stage stage : stages) {
            report.append("\n  ").append(stage.status());
        }
        return Fault.deadlock(place, report.toString());
    }
}
