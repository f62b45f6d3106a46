package io.tilewright;

import static io.tilewright.Fixtures.all;
import static io.tilewright.Fixtures.fails;
import static io.tilewright.Fixtures.holds;
import static io.tilewright.Fixtures.indices;
import static io.tilewright.Fixtures.row;
import static io.tilewright.Kernels.concurrently;
import static io.tilewright.Kernels.full;
import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.gridMax;
import static io.tilewright.Kernels.gridMin;
import static io.tilewright.Kernels.gridSum;
import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PlainGridTest {
    private static final Blocks TWO = range(2).split(1);

    @Test
    void runsEachBlockOnce() {
        Tensor y = Tensor.zeros(2, 3, 2);
        grid(TWO, range(3).split(2), TWO, (i, j, k) -> y.select(0, i.start()).storeAdd(j, k, full(j, k, 1)));
        assertEquals(1, all(y.reshape(1, 12)).min());
        assertEquals(12, all(y.reshape(1, 12)).sum());
    }

    @Test
    void cutsARangeIntoUnequalBlocksThatCoverItOnce() {
        for (int size : new int[] {0, 1, 2, 3, 4, 100, 5000}) {
            List<Range> blocks = new ArrayList<>();
            grid(range(Integer.MAX_VALUE - size, Integer.MAX_VALUE), blocks::add);
            int next = Integer.MAX_VALUE - size;
            for (Range block : blocks) {
                assertEquals(next, block.start());
                assertTrue(block.size() > 0);
                next = block.end();
            }
            assertEquals(Integer.MAX_VALUE, next);
            assertEquals(size > 1, blocks.size() > 1);
            assertEquals(size > 2, blocks.stream().map(Range::size).distinct().count() > 1);
        }
    }

    @Test
    void foldsTheResultsOfBlocks() {
        assertEquals(35, gridSum(range(5), range(7).split(2), (a, b) -> a.size() * b.size()));
        assertEquals(1e4, gridSum(range(100_000).split(1), _ -> 0.1), 1e-11);
        assertEquals(1, gridMax(TWO, Range::start));
        assertEquals(-1, gridMin(TWO, TWO, (a, b) -> a.start() - b.start()));
        assertEquals(Double.NaN, gridMax(TWO, block -> block.start() == 0 ? Double.NaN : 1));
        assertEquals(0, gridSum(range(0), _ -> 1));
        assertEquals(Double.NEGATIVE_INFINITY, gridMax(TWO, range(0), (_, _) -> 1));
        assertEquals(Double.POSITIVE_INFINITY, gridMin(range(0), _ -> 1));
    }

    @Test
    void reportsOverlappingWritesOfEveryKindThroughAnyView() {
        float[] memory = new float[6];
        Tensor y = Tensor.wrap(memory, 2, 3);
        List<Runnable> writesToTheLast = List.of(
                () -> y.store(1, range(3), row(1, 2, 3)),
                () -> y.transpose().storeAdd(range(2, 3), range(2), row(1, 2)),
                () -> y.scatterAddRows(indices(1), range(2, 3), row(1)),
                () -> y.set(1, 2, 1),
                () -> y.transpose().fill(1),
                () -> y.select(1, 2).copyFrom(Tensor.zeros(2)),
                () -> Tensor.wrap(MemorySegment.ofArray(memory), DType.I8).setInt(23, 1));
        for (Runnable first : writesToTheLast) {
            for (Runnable second : writesToTheLast) {
                Consumer<Range> body = block -> (block.start() == 0 ? first : second).run();
                fails(() -> grid(TWO, body), "PlainGridTest.java", "same element", "[0, 1)", "[1, 2)");
            }
        }
    }

    @Test
    void seesTheWritesOfStagesAndToNativeMemory() {
        Tensor y = Tensor.wrap(Arena.ofAuto().allocate(40_000), DType.F32);
        fails(() -> grid(TWO, TWO, (i, j) -> concurrently(() -> y.fill(1))), "[0, 1) x [0, 1)", "[0, 1) x [1, 2)");
    }

    @Test
    void interleavedRepeatedAndPrivateWritesAreNoRace() {
        Tensor y = Tensor.zeros(DType.I8, 3, 2);
        for (int round = 0; round < 2; round++) {
            grid(TWO, block -> {
                y.select(1, block.start()).fill(9);
                y.store(y.rows(), block, full(y.rows(), block, block.start()));
                Tensor.zeros(4).fill(1);
                try (Arena arena = Arena.ofShared()) {
                    Tensor.wrap(arena.allocate(64), DType.F32).fill(1);
                }
            });
        }
        holds(y, 0, 1, 0, 1, 0, 1);
    }

    @Test
    void refusesNestingAndConfinedMemory() {
        fails(() -> grid(TWO, outer -> grid(TWO, inner -> {})), "do not nest");
        fails(() -> concurrently(() -> grid(TWO, inner -> {})), "stage cannot hold a grid");
        try (Arena arena = Arena.ofConfined()) {
            Tensor confined = Tensor.wrap(arena.allocate(8), DType.F32);
            fails(() -> grid(TWO, block -> confined.loadAsRow(block)), "thread-confined");
        }
    }

    @Test
    void anInterruptEndsTheGridAndKeepsTheFlag() {
        fails(() -> grid(TWO, block -> Thread.currentThread().interrupt()), "interrupted");
        assertTrue(Thread.interrupted());
    }
}
