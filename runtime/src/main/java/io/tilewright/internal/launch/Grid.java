package io.tilewright.internal.launch;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.schedule.Shares;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One {@code grid} of a frame, which may run it many times. */
public final class Grid {
    private static final @Nullable Block[] NO_BLOCKS = {};

    private final Launch launch;
    private final Function<Frame, Block> factory;
    private @Nullable Block[] blocks = NO_BLOCKS;
    private int seconds;
    private int thirds;
    private String place = "";

    Grid(Launch launch, Function<Frame, Block> factory) {
        this.launch = launch;
        this.factory = factory;
    }

    /** Runs every block, given the count along each axis. It returns or throws only once no block is running. */
    public void run(int firsts, int seconds, int thirds, String place) {
        if (firsts <= 0 || seconds <= 0 || thirds <= 0) {
            return;
        }
        long plane = (long) firsts * seconds;
        if (plane > Shares.MAX_BLOCKS / thirds) {
            throw Fault.at(
                    place, "a grid of " + firsts + " x " + seconds + " x " + thirds + " blocks exceeds 2^62 blocks");
        }
        this.seconds = seconds;
        this.thirds = thirds;
        this.place = place;
        launch.gridRunner().run(this, plane * thirds);
    }

    /** Tells this run from those of other grids, and from most that have other amounts of work. */
    int signature(long count) {
        return 31 * (31 * System.identityHashCode(place) + Long.hashCode(count)) + launch.hashOfSizes();
    }

    void makeRoomFor(int seats) {
        if (blocks.length < seats) {
            blocks = Arrays.copyOf(blocks, seats);
        }
    }

    /** Every block of a seat starts at the beginning of its scratch, which is most often the one from the last call. */
    @SuppressWarnings("ReferenceEquality")
    private Block blockFor(int seat) {
        Scratch scratch = launch.gridRunner().scratchOf(seat);
        Block block = blocks[seat];
        if (block != null && block.scratch == scratch) {
            scratch.retake(Objects.requireNonNull(block.extent));
            return block;
        }
        scratch.rewind();
        block = factory.apply(new Frame(launch, scratch, launch.cancellation) {});
        block.extent = scratch.extent();
        blocks[seat] = block;
        return block;
    }

    /** Runs the blocks from {@code start} up to {@code end}, numbered with the last axis fastest. */
    void runBlocks(int seat, long start, long end) {
        Block block = blockFor(seat);
        block.seat = seat;
        int third = (int) (start % thirds);
        int second = (int) (start / thirds % seconds);
        int first = (int) (start / thirds / seconds);
        for (long number = start; number < end; number++) {
            launch.cancellation.check();
            Span span = Trace.block(place, first, second, third);
            try {
                block.run(first, second, third);
            } finally {
                span.end();
            }
            if (++third == thirds) {
                third = 0;
                if (++second == seconds) {
                    second = 0;
                    first++;
                }
            }
        }
    }
}
