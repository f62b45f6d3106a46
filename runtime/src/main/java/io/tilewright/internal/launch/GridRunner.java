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

    private final Team team;
    private final Shares shares = new Shares();
    private @Nullable Scratch[] scratches = {};
    private @Nullable GridResults[] results = new GridResults[1];
    private @Nullable Grid grid;
    private int threads;
    private int seats;

    // Only the caller uses these, and only for a grid that follows a pause.
    private boolean timed;
    private boolean expectedBrief;
    private long nanosRun;
    private long blocksRun;

    GridRunner(Launch launch) {
        this.launch = launch;

        team = new Team(WorkerPool.BLOCKS, launch.cancellation, this);
    }

    void run(Grid grid, long blocks) {
        this.grid = grid;
        threads = launch.threads();
        seats = (int) Math.min(threads, blocks);
        if (scratches.length < seats) {
            scratches = Arrays.copyOf(scratches, seats);
            results = Arrays.copyOf(results, seats);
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

    /** The scratch that the seat has for the rest of this call. */
    Scratch scratchOf(int seat) {
        Scratch scratch = scratches[seat];
        if (scratch == null) {
            scratch = ScratchPool.BLOCKS.take(seat);
            scratches[seat] = scratch;
        }
        return scratch;
    }

    /** What the seat's blocks have returned. */
    GridResults resultsOf(int seat) {
        GridResults own = results[seat];
        if (own == null) {
            own = new GridResults();
            results[seat] = own;
        }
        return own;
    }

    /** Moves every seat's results to the caller's, and returns that. */
    GridResults gatherResults() {
        GridResults all = resultsOf(0);
        for (int seat = 1; seat < results.length; seat++) {
            GridResults other = results[seat];
            if (other != null) {
                all.add(other);
                other.clear();
            }
        }
        return all;
    }

    void endCall() {
        grid = null;
        for (int seat = 0; seat < scratches.length; seat++) {
            Scratch scratch = scratches[seat];
            if (scratch != null) {
                scratches[seat] = null;
                ScratchPool.BLOCKS.release(scratch, seat);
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
}
