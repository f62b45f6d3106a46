package io.tilewright.internal.launch;

import io.tilewright.internal.schedule.Shares;
import io.tilewright.internal.schedule.Team;
import io.tilewright.internal.schedule.WorkerPool;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spreads a call's grids, one after another, over the caller and the workers, and holds each seat's scratch. */
final class GridRunner implements Team.Work {
    private final Launch launch;
    private final int threads;
    private final Team team;
    private final Shares shares = new Shares();
    private @Nullable SeatFrame[] frames = {};
    private @Nullable Grid grid;
    private int seats;

    // Only the caller uses these, and only for a grid that follows a pause.
    private boolean timed;
    private boolean expectedBrief;
    private long nanosRun;
    private long blocksRun;

    GridRunner(Launch launch, int threads) {
        this.launch = launch;
        this.threads = threads;
        team = new Team(WorkerPool.BLOCKS, launch.cancellation, this);
    }

    void run(Grid grid, long blocks) {
        this.grid = grid;
        seats = (int) Math.min(threads, blocks);
        if (frames.length < seats) {
            frames = Arrays.copyOf(frames, seats);
        }
        grid.makeRoomFor(seats);
        shares.divide(blocks, seats);
        timed = seats > 1 && BriefGrids.isAfterPause();
        if (timed) {
            runAfterPause(grid.signature(blocks), blocks);
        } else {
            team.run();
        }
        if (seats > 1) {
            BriefGrids.noteEnd();
        }
    }

    @Override
    public void run(int seat) {
        try {
            claimBlocks(seat);
        } finally {
            if (seat == 0) {
                team.dismissLatecomers();
            }
        }
    }

    /** The frame to build a block on; every block of the seat starts at the beginning of its scratch. */
    Frame frameForNewBlock(int seat) {
        SeatFrame frame = frames[seat];
        if (frame == null) {
            frame = new SeatFrame(launch, ScratchPool.BLOCKS.take(seat));
            frames[seat] = frame;
        }
        frame.scratch.rewind();
        return frame;
    }

    void releaseScratch() {
        for (int seat = 0; seat < frames.length; seat++) {
            SeatFrame frame = frames[seat];
            if (frame != null) {
                ScratchPool.BLOCKS.release(frame.scratch, seat);
            }
        }
    }

    private void claimBlocks(int seat) {
        Grid current = Objects.requireNonNull(grid);
        for (int turn = 0; turn < seats; turn++) {
            int share = (seat + turn) % seats;
            for (long start = shares.claim(share); start >= 0; start = shares.claim(share)) {
                long end = shares.endOfClaim(share, start);
                if (seat == 0) {
                    runAsCaller(current, start, end);
                } else {
                    current.runBlocks(seat, start, end);
                }
            }
        }
    }

    private void runAfterPause(int signature, long blocks) {
        expectedBrief = BriefGrids.wasBrief(signature);
        nanosRun = 0;
        blocksRun = 0;
        team.run();
        BriefGrids.record(signature, (double) nanosRun / blocksRun * blocks);
    }

    private void runAsCaller(Grid current, long start, long end) {
        // Before each claim, since workers that were busy with another caller may be free by now.
        if (!timed || !expectedBrief || nanosRun >= BriefGrids.BRIEF_NANOS) {
            team.recruit(seats - 1, threads - 1);
        }
        long began = timed ? System.nanoTime() : 0;
        current.runBlocks(0, start, end);
        if (timed) {
            nanosRun += System.nanoTime() - began;
            blocksRun += end - start;
        }
    }

    private static final class SeatFrame extends Frame {
        private final Launch launch;

        SeatFrame(Launch launch, Scratch scratch) {
            super(scratch, launch.cancellation);
            this.launch = launch;
        }

        @Override
        public Launch launch() {
            return launch;
        }
    }
}
