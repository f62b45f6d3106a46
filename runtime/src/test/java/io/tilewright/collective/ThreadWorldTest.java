package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.builtins.Collectives;
import io.tilewright.internal.ranks.builtins.Reshards;
import io.tilewright.testing.ChildJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ThreadWorldTest {
    @TestFactory
    Stream<DynamicTest> theContractHolds() {
        return Contract.checks().entrySet().stream()
                .map(check -> dynamicTest(check.getKey(), () -> run(3, check.getValue())));
    }

    @TestFactory
    Stream<DynamicTest> aMistakeIsNamedAndTheWorldRunsAgain() {
        return Stream.of(Mistake.values())
                .map(mistake -> dynamicTest(mistake.name(), () -> {
                    try (World world = World.threads(3)) {
                        String message = assertThrows(CollectiveException.class, () -> mistake.commit(world))
                                .getMessage();
                        contains(message, mistake.words());
                        contains(message, "Mistake.java:");
                        assertEquals(
                                List.of(3f, 3f, 3f),
                                world.timeout(Duration.ofMinutes(1)).call(ThreadWorldTest::countRanks));
                    }
                }));
    }

    @Test
    void aWindowsTensorOutlivesItsRun() {
        try (World world = World.threads(2)) {
            Contract.windowOutlivesItsRun(world);
        }
    }

    @Test
    void aFailureThatCannotDescribeItselfStillEndsTheRun() {
        RuntimeException mute = new IllegalStateException() {
            private static final long serialVersionUID = 1;

            @Override
            public String getMessage() {
                throw new UnsupportedOperationException();
            }
        };
        CollectiveException thrown = assertThrows(
                CollectiveException.class,
                () -> run(1, _ -> {
                    throw mute;
                }));
        assertSame(mute, thrown.getCause());
        contains(thrown.getMessage(), "rank 0 failed: " + mute.getClass().getName());
    }

    @Test
    void tenThousandMixedCollectivesWithRandomDelays() {
        run(8, comm -> {
            SplittableRandom common = new SplittableRandom(1);
            SplittableRandom own = new SplittableRandom(comm.rank());
            for (int call = 0; call < 10_000; call++) {
                if (own.nextInt(40) == 0) {
                    LockSupport.parkNanos(own.nextInt(300_000));
                }
                Scenario.random(common, Scenario.pick(common, Scenario.Kind.values()), call % 50 == 0 ? 600 : 5)
                        .check(comm);
            }
        });
    }

    @Test
    void sixtyFourRanksRunEveryCollective() {
        run(64, comm -> {
            for (Scenario.Kind kind : Scenario.Kind.values()) {
                new Scenario(kind, DType.F32, ReduceOp.SUM, List.of(70, 3), 5).check(comm);
            }
        });
    }

    @Test
    void theLargestWorldRunsAndALargerOneIsRefused() {
        run(
                256,
                comm -> assertEquals(
                        256, countRanks(comm.team(IntStream.range(0, 256).toArray()))));
        contains(assertThrows(KernelException.class, () -> World.threads(257)).getMessage(), "1 to 256", "257");
        contains(assertThrows(KernelException.class, () -> World.threads(0)).getMessage(), "1 to 256");
    }

    @Test
    void theRootOfABroadcastStreamIsAPositionInTheTeam() {
        run(8, comm -> {
            Communicator team = comm.team(4, 5, 6, 7);
            if (team.isMember()) {
                List<String> steps = new ArrayList<>();
                for (Shard shard : team.stream(Tensor.wrap(new int[] {comm.rank()}), range(4), Transfer.BROADCAST)) {
                    steps.add(shard.owner() + " is " + shard.tensor().getInt(0));
                }
                assertEquals(List.of("0 is 4", "1 is 5", "2 is 6", "3 is 7"), steps);
            }
        });
    }

    @Test
    void aMismatchFailsOnEveryRankAndLeavesThemInStep() {
        run(4, comm -> {
            ReduceOp op = comm.rank() == 2 ? ReduceOp.MIN : ReduceOp.SUM;
            Tensor tensor = Tensor.zeros(100_000);
            String message = assertThrows(CollectiveException.class, () -> comm.allReduce(tensor, op))
                    .getMessage();
            contains(message, "rank 2: allReduce(F32 [100000], MIN)", "rank 3: allReduce(F32 [100000], SUM)");
            assertEquals(4, countRanks(comm));
        });
    }

    @Test
    void aFailureIsTheCauseAndInterruptsTheOtherRanks() {
        Error failure = new StackOverflowError();
        AtomicBoolean interrupted = new AtomicBoolean();
        CountDownLatch asleep = new CountDownLatch(1);
        Throwable thrown = assertThrows(
                CollectiveException.class,
                () -> run(2, comm -> {
                    if (comm.rank() == 0) {
                        asleep.await();
                        throw failure;
                    }
                    asleep.countDown();
                    assertThrows(InterruptedException.class, () -> Thread.sleep(Duration.ofHours(1)));
                    interrupted.set(true);
                }));
        assertSame(failure, thrown.getCause());
        assertTrue(interrupted.get());
    }

    @Test
    void anInterruptOfTheCallerEndsTheRun() {
        Thread caller = Thread.currentThread();
        Throwable thrown = assertThrows(
                CollectiveException.class,
                () -> run(1, _ -> {
                    caller.interrupt();
                    Thread.sleep(Duration.ofHours(1));
                }));
        assertTrue(Thread.interrupted());
        contains(thrown.getMessage(), "interrupted");
    }

    @Test
    void aKernelThatFailsInsideAStreamAbandonsIt() {
        run(2, comm -> {
            BuiltInKernel.inStream(comm, Transfer.PERMUTE, _ -> {});
            contains(assertThrows(CollectiveException.class, comm::barrier).getMessage(), "abandoned a stream");
        });
    }

    @Test
    void handlesAndWorldsCannotOutliveTheirUse() {
        World world = World.threads(1);
        Communicator comm = world.call(ranks -> ranks).getFirst();
        Window window = world.call(ranks -> ranks.window(DType.F32, 1)).getFirst();
        contains(assertThrows(KernelException.class, comm::barrier).getMessage(), "after the run");
        contains(assertThrows(KernelException.class, window::local).getMessage(), "after the run");
        contains(
                assertThrows(KernelException.class, () -> world.timeout(Duration.ZERO))
                        .getMessage(),
                "positive");
        world.close();
        contains(
                assertThrows(KernelException.class, () -> world.run(Communicator::barrier))
                        .getMessage(),
                "closed");
    }

    @Test
    void anotherThreadMayNotWaitForARank() {
        run(1, comm -> {
            CompletableFuture<Void> elsewhere =
                    CompletableFuture.runAsync(comm::barrier, task -> new Thread(task).start());
            contains(
                    assertThrows(ExecutionException.class, elsewhere::get).getMessage(), "the thread that runs rank 0");
        });
    }

    @Test
    void withoutALauncherAutoGivesThreadsAndMpiSaysWhatToDo() {
        try (World world = World.auto(2)) {
            assertEquals(Arrays.asList(null, 1), world.call(comm -> comm.rank() == 0 ? null : comm.rank()));
        }
        contains(assertThrows(KernelException.class, World::mpi).getMessage(), "mpirun", "tilewright.mpi.library");
    }

    @Test
    void warmCollectivesAllocateNothing() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        run(2, comm -> {
            View small = Tensors.view(Tensor.zeros(2));
            View strided = Tensors.view(Tensor.zeros(2, 3000).transpose());
            View half = Tensors.view(Tensor.zeros(3000, 1));
            Communicator team = comm.team(1, 0);
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 20 && least > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int call = 0; call < 100; call++) {
                    Collectives.allReduce(comm, small, ReduceOp.SUM, "A.java:1");
                    Collectives.allReduce(team, strided, ReduceOp.MAX, "A.java:2");
                    Reshards.allGather(comm, half, comm, 1, strided, comm, "A.java:3");
                }
                long own = threads.getCurrentThreadAllocatedBytes() - before;
                long[] allocated = {own};
                comm.allReduce(Tensor.wrap(allocated));
                least = Math.min(least, allocated[0]);
            }
            assertEquals(0, least);
        });
    }

    @Test
    void collectivesAreJfrEvents(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("ranks.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("io.tilewright.Collective").withoutThreshold();
            recording.start();
            run(2, ThreadWorldTest::countRanks);
            recording.stop();
            recording.dump(file);
        }
        assertEquals(
                2,
                RecordingFile.readAllEvents(file).stream()
                        .filter(e -> e.toString().contains("allReduce"))
                        .count());
    }

    @Test
    void collectivesAndTransfersAreInTheTrace(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("trace.json");
        ChildJvm.run(Traced.class, "-Dtilewright.trace=" + file);
        contains(Files.readString(file), "\"stream by PERMUTE\"", "\"permute\"", "\"put\"", "\"window.allReduce\"");
    }

    static final class Traced {
        private Traced() {}

        public static void main(String[] args) {
            run(2, BuiltInKernel::check);
        }
    }

    private static float countRanks(Communicator comm) {
        Tensor count = Tensor.wrap(new float[] {1});
        comm.allReduce(count);
        return count.get(0);
    }

    private static void run(int ranks, World.Body body) {
        try (World world = World.threads(ranks)) {
            world.run(body);
        }
    }
}
