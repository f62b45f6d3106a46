package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.Kernels;
import io.tilewright.Tensor;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.Transfer;
import io.tilewright.collective.World;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.Store;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ScratchTest {
    private static final long NEVER = Long.MAX_VALUE;

    @Test
    void aTemporaryIsReusedAndZeroed() {
        TestLaunch.call(launch -> {
            Temporary temporary = launch.temporary();
            View view = launch.view();
            temporary.zeros(view, DType.F32, new int[] {2, 3}, null);
            view.fill(7, null);
            Storage first = view.storage(null);
            temporary.zeros(view, DType.I32, new int[] {9}, null);
            temporary.zeros(view, DType.F32, new int[] {4}, null);
            assertSame(first, view.storage(null));
            assertArrayEquals(new float[4], Tensors.of(view).toArray());
        });
    }

    @Test
    void aCarriedTensorIsLeftAloneAndTwoBuffersSuffice() {
        TestLaunch.call(launch -> {
            View carried = launch.view();
            View next = launch.view();
            Temporary temporary = launch.temporary().keep(carried);
            Set<Storage> used = new HashSet<>();
            Temporary.FRESH.zeros(carried, DType.F64, new int[] {1}, null);
            for (int i = 0; i < 10; i++) {
                temporary.zeros(next, DType.F64, new int[] {1}, null);
                next.setDouble(0, carried.getDouble(0, null) + 1, null);
                carried.set(next);
                used.add(next.storage(null));
            }
            assertEquals(10, carried.getDouble(0, null));
            assertEquals(2, used.size());
        });
    }

    @Test
    void aViewMayBeConvertedOrPackedIntoItself() {
        TestLaunch.call(launch -> {
            for (Temporary temporary : List.of(launch.temporary(), Temporary.FRESH)) {
                View view = launch.launch().argument(Tensor.wrap(new int[] {1, 2, 3, 4, 5, 6}, 2, 3), "x");
                for (int i = 0; i < 3; i++) {
                    view.transpose(view, null);
                    temporary.convert(view, view, DType.F32, null);
                }
                temporary.pack(view, view, null);
                temporary.pack(view, view, null);
                assertTrue(view.isPacked());
                assertArrayEquals(
                        new float[] {1, 4, 2, 5, 3, 6}, Tensors.of(view).toArray());
            }
        });
    }

    @Test
    void aResultHasMemoryOfItsOwn() {
        View first = new View();
        View second = new View();
        Temporary.FRESH.zeros(first, DType.F32, new int[] {3}, null);
        Temporary.FRESH.zeros(second, DType.F32, new int[] {3}, null);
        assertNotSame(first.storage(null), second.storage(null));
    }

    @Test
    void aFailedCallsTemporaryIsNotReusedWhileAnotherRankHoldsIt() {
        CyclicBarrier step = new CyclicBarrier(2);
        try (World world = World.threads(2)) {
            world.run(comm -> {
                if (comm.rank() == 0) {
                    assertThrows(
                            ArithmeticException.class,
                            () -> TestLaunch.call(launch -> {
                                firstShard(comm, temporaryOf(launch, 7));
                                throw new ArithmeticException();
                            }));
                    TestLaunch.call(launch -> temporaryOf(launch, 9));
                    step.await();
                } else {
                    Tensor shardOfRank0 = firstShard(comm, Tensor.zeros(1));
                    step.await();
                    assertEquals(7, shardOfRank0.get(0));
                }
            });
        }
    }

    @Test
    void noReferenceToAnArgumentSurvivesTheCall() {
        WeakReference<float[]> argument = callWithNewArray();
        eventually("the argument's collection", () -> {
            System.gc();
            return argument.refersTo(null);
        });
    }

    @Test
    void thePoolKeepsFewWhateverItIsGiven() {
        ScratchPool pool = new ScratchPool(NEVER);
        List<Scratch> released = Stream.generate(() -> pool.take(0)).limit(5000).toList();
        released.forEach(scratch -> pool.release(scratch, 0));
        Set<Scratch> old = Set.copyOf(released);
        long kept = Stream.generate(() -> pool.take(3)).takeWhile(old::contains).count();
        assertEquals(Math.max(16, 2 * Runtime.getRuntime().availableProcessors()), kept);
    }

    @Test
    void largeScratchGoesAfterAQuietSpellAndSmallStays() {
        ScratchPool pool = new ScratchPool(1_000_000);
        Scratch large = pool.take(0);
        Scratch small = pool.take(0);
        large.tile(DType.F32).allocate(1024, 1024, null);
        pool.release(small, 1);
        pool.release(large, 0);
        eventually("the sweep", () -> large.entry.refersTo(null));
        assertSame(small, pool.take(0));
    }

    @Test
    void smallCallsDoNotKeepLargeScratch() {
        List<BiConsumer<Scratch, Integer>> uses = List.of(
                (scratch, side) -> scratch.tile(DType.F32).allocate(side, side, null),
                (scratch, side) -> scratch.memory().obtain(DType.F32, (long) side * side, null, new View[0], null));
        for (BiConsumer<Scratch, Integer> use : uses) {
            // With no time to wait, a release decides at once.
            ScratchPool pool = new ScratchPool(0);
            Scratch scratch = new Scratch();
            use.accept(scratch, 1024);
            assertTrue(scratch.cleanUp(null).needed >= 4 << 20);
            use.accept(scratch, 4);
            pool.release(scratch, 0);
            assertTrue(scratch.entry.refersTo(null));
        }
    }

    private static Tensor temporaryOf(TestLaunch launch, float value) {
        View view = launch.view();
        launch.temporary().zeros(view, DType.F32, new int[] {1}, null);
        view.fill(value, null);
        return Tensors.of(view);
    }

    private static Tensor firstShard(Communicator comm, Tensor own) {
        return comm.stream(own, Kernels.range(2), Transfer.BROADCAST)
                .iterator()
                .next()
                .tensor();
    }

    private static WeakReference<float[]> callWithNewArray() {
        float[] values = new float[16];
        TestLaunch.callGrid(2, 8, (block, i, j, k) -> {
            View view = block.view();
            view.bind(Tensors.view(Tensor.wrap(values, 4, 4)), "x");
            Load.matrix(block.floatTile(), view, 0, 4, 0, 4, null);
            view.transpose(view, null);
            Store.open(block.floatTile(), view, 0, 4, 0, 4, null);
            block.temporary().convert(block.view(), view, DType.F16, null);
        });
        return new WeakReference<>(values);
    }
}
