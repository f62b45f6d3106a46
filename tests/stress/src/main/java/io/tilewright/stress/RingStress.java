package io.tilewright.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tilewright.DType;
import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.tile.TileBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The three orderings that a FIFO between two threads relies on. */
public final class RingStress {
    private static final int NOTHING = -1;

    private RingStress() {}

    /** A consumer that sees a tile sees all of it. */
    @JCStressTest
    @Outcome(
            id = {"-1, -1", "7, -1", "7, 8"},
            expect = ACCEPTABLE,
            desc = "Whole tiles, in order")
    @Outcome(expect = FORBIDDEN, desc = "A slot was read before its tile was written")
    @State
    public static class Publish {
        private final Channel fifo = fifo(2);

        @Actor
        public void producer() {
            tryPush(fifo, 7);
            tryPush(fifo, 8);
        }

        @Actor
        public void consumer(II_Result result) {
            result.r1 = tryPop(fifo);
            result.r2 = result.r1 == NOTHING ? NOTHING : tryPop(fifo);
        }
    }

    /** A producer that sees a free slot cannot disturb the tile that was popped from it. */
    @JCStressTest
    @Outcome(
            id = {"7, -1", "7, 8"},
            expect = ACCEPTABLE,
            desc = "The slot was reused after the pop, or not at all")
    @Outcome(expect = FORBIDDEN, desc = "A slot was overwritten too early")
    @State
    public static class Reuse {
        private final Channel fifo = fifo(1);

        public Reuse() {
            tryPush(fifo, 7);
        }

        @Actor
        public void producer() {
            tryPush(fifo, 8);
        }

        @Actor
        public void consumer(II_Result result) {
            result.r1 = tryPop(fifo);
        }

        @Arbiter
        public void afterwards(II_Result result) {
            result.r2 = tryPop(fifo);
        }
    }

    /** A stage announces its sleep and then looks at the FIFO; its peer pushes and then looks for sleepers. */
    @JCStressTest
    @Outcome(id = "false, false", expect = FORBIDDEN, desc = "The consumer would sleep for ever")
    @Outcome(expect = ACCEPTABLE, desc = "One side saw the other")
    @State
    public static class WakeUp {
        private final Channel fifo = fifo(1);
        private volatile boolean asleep;
        private boolean woken;

        public WakeUp() {
            fifo.open(() -> woken = asleep);
        }

        @Actor
        public void producer(ZZ_Result result) {
            tryPush(fifo, 7);
            result.r1 = woken;
        }

        @Actor
        public void consumer(ZZ_Result result) {
            asleep = true;
            result.r2 = fifo.hasTile();
        }
    }

    private static Channel fifo(int slots) {
        return new Channel("tiles", slots, Channel.Kind.PLAIN, 1, "RingStress.java", () -> new TileBuffer(DType.F32));
    }

    private static void tryPush(Channel fifo, int value) {
        if (fifo.hasRoom()) {
            TileBuffer tile = new TileBuffer(DType.F32);
            tile.allocate(1, 2, null);
            tile.fill((float) value);
            fifo.push(tile, null);
        }
    }

    /** The tile's value, or 0 for a torn tile. */
    private static int tryPop(Channel fifo) {
        if (!fifo.hasTile()) {
            return NOTHING;
        }
        TileBuffer tile = new TileBuffer(DType.F32);
        fifo.pop(tile, null);
        fifo.free();
        return tile.cols == 2 && tile.data instanceof float[] data && data[0] == data[1] ? (int) data[0] : 0;
    }
}
