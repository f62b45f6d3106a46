package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.contains;
import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import io.tilewright.Tilewright;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
final class GridTest {
    private static final int MAX = Integer.MAX_VALUE;

    @ParameterizedTest
    @CsvSource({"1,3,4,5", "2,1,1,1", "2,7,1,1", "3,1,5,2", "7,2,2,1", "3,31,37,11", "2,0,5,5", "2,5,5,0"})
    void everyBlockRunsOnceInEachRun(int threads, int firsts, int seconds, int thirds) {
        AtomicIntegerArray runs = new AtomicIntegerArray(firsts * seconds * thirds);
        Tilewright.withThreads(
                threads,
                () -> TestLaunch.call(launch -> {
                    Grid grid = launch.gridOf((block, i, j, k) -> runs.incrementAndGet((i * seconds + j) * thirds + k));
                    for (int run = 0; run < 20; run++) {
                        grid.run(firsts, seconds, thirds, TestLaunch.GRID_PLACE);
                    }
                }));
        assertTrue(IntStream.range(0, runs.length()).allMatch(i -> runs.get(i) == 20), runs::toString);
    }

    @Test
    void aGridThatWasBriefGetsHelpOnceItRunsLong() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        for (int round = 0; round < 3; round++) {
            boolean slow = round == 2;
            eventually("the workers' sleep", BriefGrids::isAfterPause);
            runOnTwoThreads(3, 1, 1, (block, i, j, k) -> {
                if (slow && i == 0) {
                    long start = System.nanoTime();
                    eventually("a long block", () -> System.nanoTime() - start > BriefGrids.BRIEF_NANOS);
                } else if (slow) {
                    threads.add(Thread.currentThread());
                    eventually("a second thread", () -> threads.size() == 2);
                }
            });
        }
    }

    @Test
    void onlyTheLastRunOfTheSameGridCountsAsBrief() {
        BriefGrids.record(12345, 1000);
        assertTrue(BriefGrids.wasBrief(12345));
        assertFalse(BriefGrids.wasBrief(12345 + 256));
        BriefGrids.record(12345, BriefGrids.BRIEF_NANOS);
        assertFalse(BriefGrids.wasBrief(12345));
    }

    @Test
    void blockCountsMayMultiplyPastAnInt() {
        RuntimeException enough = new RuntimeException();
        TestLaunch.BlockBody body = (block, i, j, k) -> {
            assertTrue(j >= 0 && k >= 0 && k < 3);
            if (i >= MAX / 2) {
                throw enough;
            }
        };
        assertSame(enough, assertThrows(RuntimeException.class, () -> runOnTwoThreads(MAX, 1 << 20, 3, body)));
        contains(
                assertThrows(KernelException.class, () -> runOnTwoThreads(MAX, MAX, MAX, body))
                        .getMessage(),
                TestLaunch.GRID_PLACE,
                "2147483647 x 2147483647 x 2147483647");
    }

    @Test
    void eachThreadStartsOnItsOwnShareInEveryLaunch() {
        List<Map<Thread, Integer>> launches = new ArrayList<>();
        for (int launch = 0; launch < 3; launch++) {
            Map<Thread, Integer> firstBlocks = new ConcurrentHashMap<>();
            TestLaunch.callGrid(3, 12, (block, i, j, k) -> {
                firstBlocks.putIfAbsent(Thread.currentThread(), i);
                eventually("three threads", () -> firstBlocks.size() == 3);
            });
            assertEquals(0, firstBlocks.get(Thread.currentThread()));
            assertEquals(Set.of(0, 4, 8), Set.copyOf(firstBlocks.values()));
            launches.add(firstBlocks);
        }
        assertEquals(1, Set.copyOf(launches).size());
    }

    @Test
    void aThreadThatIsHeldUpLosesItsShare() {
        AtomicInteger done = new AtomicInteger();
        TestLaunch.callGrid(2, 10, (block, i, j, k) -> {
            eventually("the other blocks", () -> i != 0 || done.get() == 9);
            done.incrementAndGet();
        });
        assertEquals(10, done.get());
    }

    @Test
    void theFirstFailureIsThrownOnceEveryBlockHasStopped() {
        Error first = new StackOverflowError();
        AtomicBoolean started = new AtomicBoolean();
        AtomicBoolean stopped = new AtomicBoolean();
        Thread caller = Thread.currentThread();
        TestLaunch.BlockBody body = (block, i, j, k) -> {
            if (i == 0) {
                eventually("a helper", started::get);
                throw first;
            }
            started.set(true);
            eventually("the caller's wait", () -> caller.getState() == Thread.State.WAITING);
            stopped.set(true);
            throw new IllegalStateException("second");
        };
        assertSame(first, assertThrows(Error.class, () -> TestLaunch.callGrid(2, 100, body)));
        assertTrue(stopped.get());
    }

    @Test
    void anInterruptStopsAHelperThatTheCallerWaitsFor() {
        Thread caller = Thread.currentThread();
        AtomicBoolean started = new AtomicBoolean();
        TestLaunch.BlockBody body = (block, i, j, k) -> {
            if (i == 0) {
                eventually("a helper", started::get);
                return;
            }
            started.set(true);
            eventually("the caller's wait", () -> caller.getState() == Thread.State.WAITING);
            caller.interrupt();
            eventually("a stop", () -> {
                block.checkpoint();
                return false;
            });
        };
        KernelException failure = assertThrows(KernelException.class, () -> TestLaunch.callGrid(2, 2, body));
        assertTrue(Thread.interrupted());
        contains(failure.getMessage(), "Test.kernel", "interrupted");
    }

    @Test
    void anInterruptedThreadStartsNothing() {
        AtomicBoolean ran = new AtomicBoolean();
        Thread.currentThread().interrupt();
        assertThrows(KernelException.class, () -> TestLaunch.call(launch -> ran.set(true)));
        assertTrue(Thread.interrupted());
        assertFalse(ran.get());
    }

    @Test
    void aGridInsideABlockStaysOnItsThread() {
        AtomicInteger inner = new AtomicInteger();
        TestLaunch.callGrid(2, 8, (block, i, j, k) -> {
            Thread outer = Thread.currentThread();
            TestLaunch.callGrid(4, 50, (innerBlock, a, b, c) -> {
                assertSame(outer, Thread.currentThread());
                inner.incrementAndGet();
            });
        });
        assertEquals(400, inner.get());
    }

    @Test
    void workersAreNamedDaemonsWithNoClassLoader() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        TestLaunch.callGrid(3, 3, (block, i, j, k) -> {
            threads.add(Thread.currentThread());
            eventually("three threads", () -> threads.size() == 3);
        });
        assertTrue(threads.remove(Thread.currentThread()));
        for (Thread worker : threads) {
            assertTrue(worker.isDaemon());
            assertTrue(worker.getName().startsWith("tilewright-worker-"));
            assertNull(worker.getContextClassLoader());
            eventually("a parked worker", () -> worker.getState() != Thread.State.RUNNABLE);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void concurrentCallersShareTheWorkers(boolean virtual) throws Exception {
        List<Future<Integer>> sums = new ArrayList<>();
        try (ExecutorService callers =
                virtual ? Executors.newVirtualThreadPerTaskExecutor() : Executors.newFixedThreadPool(8)) {
            for (int call = 0; call < 2000; call++) {
                sums.add(callers.submit(() -> {
                    int[] squares = new int[10];
                    TestLaunch.callGrid(3, 10, (block, i, j, k) -> squares[i] += i * i);
                    return IntStream.of(squares).sum();
                }));
            }
        }
        for (Future<Integer> sum : sums) {
            assertEquals(285, sum.get());
        }
    }

    @Test
    void aBadThreadCountIsRefused() {
        contains(
                assertThrows(KernelException.class, () -> Tilewright.withThreads(0, () -> {}))
                        .getMessage(),
                "GridTest.java",
                "'threads' is 0");
    }

    private static void runOnTwoThreads(int firsts, int seconds, int thirds, TestLaunch.BlockBody body) {
        Tilewright.withThreads(
                2,
                () -> TestLaunch.call(
                        launch -> launch.gridOf(body).run(firsts, seconds, thirds, TestLaunch.GRID_PLACE)));
    }
}
