package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class MpiWorldTest {
    private static final List<MpiLauncher> BOTH = List.of(MpiLauncher.OPEN_MPI, MpiLauncher.MPICH);

    /** One job runs as a user's does, with vector code. */
    @TestFactory
    Stream<DynamicTest> theContractHolds() {
        return Stream.of(MpiLauncher.values())
                .map(launcher -> dynamicTest(launcher.name(), () -> {
                    MpiLauncher.Ending ending = launcher == MpiLauncher.OPEN_MPI
                            ? launcher.run(
                                    3, Contract.class, "-XX:TieredStopAtLevel=4", "-Dtilewright.vector=auto", "3")
                            : launcher.run(3, Contract.class, "3");
                    assertEquals(0, ending.status(), ending.output());
                    contains(ending.output(), Contract.PASSED + " on rank 0", Contract.PASSED + " on rank 2");
                }));
    }

    /** A job takes seconds, so the mistakes take turns on the two libraries. */
    @TestFactory
    Stream<DynamicTest> aMistakeEndsTheJobAndIsNamed() {
        List<Mistake> mistakes = List.of(
                Mistake.THROWS,
                Mistake.DIFFERENT_COUNT,
                Mistake.WRONG_RECV,
                Mistake.BOTH_SEND,
                Mistake.RETURNS_EARLY,
                Mistake.NEVER_POSTS,
                Mistake.IS_LATE,
                Mistake.CLOSES_ARENA,
                Mistake.CROSSED_SPLITS);
        return mistakes.stream()
                .map(mistake -> dynamicTest(
                        mistake.name(),
                        () -> assertFails(
                                BOTH.get(mistakes.indexOf(mistake) % 2).run(2, Job.class, mistake.name()),
                                mistake.words())));
    }

    @TestFactory
    Stream<DynamicTest> aKilledRankEndsTheJobAndIsNamed() {
        return BOTH.stream()
                .map(launcher -> dynamicTest(
                        launcher.name(), () -> assertFails(launcher.run(2, Job.class, "killed"), "rank 1")));
    }

    @Test
    void aRankThatExitsWithZeroStillFailsTheJob() throws Exception {
        assertFails(MpiLauncher.MPICH.run(2, Job.class, "exitsInRun"), "rank 1 was ended during a run");
        assertFails(
                MpiLauncher.OPEN_MPI.run(2, Job.class, "exitsBeforeRun"), "rank 1: no call: its process is exiting");
    }

    @Test
    void aRankThatFreezesAfterItsLastCallEndsTheJob() throws Exception {
        String[] words = {"rank 0 timed out in the end of the run, waiting for rank 1", "frozen or idle"};
        assertFails(MpiLauncher.MPICH.run(2, Job.class, "stopped"), words);
        assertFails(MpiLauncher.OPEN_MPI.run(2, Job.class, "asleep"), words);
    }

    @Test
    void aRankThatWorksOnAfterItsLastCallOutlastsTheTimeout() throws Exception {
        MpiLauncher.Ending ending = MpiLauncher.MPICH.run(2, Job.class, "worksOn");
        assertEquals(0, ending.status(), ending.output());
    }

    @Test
    void ranksThatReachTheLauncherByAPortHaveTheirOwnTraces(@TempDir Path folder) throws Exception {
        MpiLauncher.Ending ending = MpiLauncher.MPICH.runWith(
                List.of("-pmi-port"), 2, Job.class, "-Dtilewright.trace=" + folder.resolve("run.json"), "meets");
        assertEquals(0, ending.status(), ending.output());
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(2, files.count());
        }
    }

    /** The variable is all there is of the launcher, so the library makes a world of one, as one that does not match would. */
    @Test
    void aLibraryThatMissesItsPmixLauncherIsRefused() throws Exception {
        MpiLauncher.MPICH.find();
        List<String> command = new ArrayList<>(List.of("env", "PMIX_RANK=1", "UCX_TLS=self,sm"));
        command.addAll(MpiLauncher.java(Job.class, "-Dtilewright.mpi.library=libmpich.so.12", "meets"));
        assertFails(MpiLauncher.run(command), "does not match a PMIx launcher", "it takes rank 1 for rank 0 of 1");
    }

    @Test
    void aJobOfTheWrongSizeIsRefused() throws Exception {
        assertFails(MpiLauncher.MPICH.run(1, Job.class, "THROWS"), "World.auto(2) is in an MPI job of size 1");
    }

    @Test
    void aMissingLibraryIsNamed() throws Exception {
        assertFails(
                MpiLauncher.MPICH.run(1, Job.class, "-Dtilewright.mpi.library=libabsent.so", "THROWS"),
                "tilewright.mpi.library is 'libabsent.so', which cannot be loaded");
    }

    @Test
    void aLibraryOfAnotherLauncherIsRefused() throws Exception {
        MpiLauncher.MPICH.find();
        assertFails(
                MpiLauncher.OPEN_MPI.run(1, Job.class, "-Dtilewright.mpi.library=libmpich.so.12", "THROWS"),
                "libmpich.so.12 does not match Open MPI's mpirun");
        assertFails(
                MpiLauncher.MPICH.run(1, Job.class, "-Dtilewright.mpi.library=libmpi.so.40", "THROWS"),
                "libmpi.so.40 does not match MPICH's mpirun");
    }

    @TestFactory
    @EnabledIfSystemProperty(
            named = "tilewright.test.huge",
            matches = "true",
            disabledReason = "it needs 7 GiB of memory")
    Stream<DynamicTest> messagesPassTwoGibibytes() {
        return BOTH.stream()
                .map(launcher -> dynamicTest(launcher.name(), () -> {
                    MpiLauncher.Ending ending = launcher.run(2, Job.class, "huge");
                    assertEquals(0, ending.status(), ending.output());
                }));
    }

    private static void assertFails(MpiLauncher.Ending ending, String... words) {
        assertNotEquals(0, ending.status(), ending.output());
        contains(ending.output(), words);
    }

    /** Two ranks; the argument says what they do. */
    static final class Job {
        private Job() {}

        public static void main(String[] args) {
            try (World world = World.auto(2)) {
                // The first run also brings the processes into step.
                boolean odd = world.call(comm -> comm.rank() == 1).getFirst();
                switch (args[0]) {
                    case "killed" ->
                        world.run(comm -> {
                            if (odd) {
                                signalItself("KILL");
                            }
                            comm.barrier();
                        });
                    case "exitsInRun" ->
                        world.run(comm -> {
                            exitIf(odd);
                            comm.barrier();
                        });
                    case "exitsBeforeRun" -> {
                        exitIf(odd);
                        world.run(Communicator::barrier);
                    }
                    case "meets" -> world.run(Communicator::barrier);
                    case "stopped" -> lastly(world, odd, _ -> signalItself("STOP"));
                    case "asleep" -> lastly(world, odd, _ -> Thread.sleep(Duration.ofHours(1)));
                    case "worksOn" ->
                        lastly(
                                world,
                                odd,
                                _ -> CompletableFuture.runAsync(Job::compute).join());
                    case "huge" -> world.run(Job::huge);
                    default -> Mistake.valueOf(args[0]).commit(world);
                }
            }
        }

        /** Rank 1 does something more, after the last collective of a run with a short timeout. */
        private static void lastly(World world, boolean odd, World.Body body) {
            world.timeout(Duration.ofMillis(500)).run(comm -> {
                if (odd) {
                    body.run(comm);
                }
            });
        }

        private static void compute() {
            long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
            while (System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
        }

        private static void signalItself(String signal) throws IOException, InterruptedException {
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -" + signal + " " + ProcessHandle.current().pid())
                    .start()
                    .waitFor();
        }

        @SuppressWarnings("SystemExitOutsideMain")
        private static void exitIf(boolean exits) {
            if (exits) {
                System.exit(0);
            }
        }

        /** More bytes than an int counts, and so more elements. */
        private static void huge(Communicator comm) {
            int cols = (1 << 30) + 5;
            try (Arena arena = Arena.ofShared()) {
                Tensor tensor = Tensor.wrap(arena.allocate(2L * cols), DType.I8, 2, cols);
                tensor.fill(comm.rank() + 1);
                tensor.setInt(1, cols - 1, 10);
                comm.allReduce(tensor);
                assertEquals(List.of(3, 3, 20), corners(tensor));
                tensor.fill(comm.rank() + 4);
                comm.permute(tensor, comm.rank() == 0 ? 1 : -1, tensor, comm.rank() == 1 ? 0 : -1);
                assertEquals(List.of(4, 4, 4), corners(tensor));
                tensor.fill(comm.rank() + 6);
                // One row, which rank 0 holds.
                Tensor shard = tensor.reshape(1, 2, cols).slice(0, range(1 - comm.rank()));
                for (Shard step : comm.stream(shard, range(1), Transfer.BROADCAST)) {
                    if (step.owner() == 0) {
                        assertEquals(List.of(6, 6, 6), corners(step.tensor().select(0, 0)));
                    }
                }
            }
        }

        private static List<Integer> corners(Tensor tensor) {
            return List.of(tensor.getInt(0, 0), tensor.getInt(1, 0), tensor.getInt(1, tensor.size(1) - 1));
        }
    }
}
