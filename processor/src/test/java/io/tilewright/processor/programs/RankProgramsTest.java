package io.tilewright.processor.programs;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.collective.CollectiveException;
import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.collective.World;
import io.tilewright.processor.testing.Compiled;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kernels on several ranks, compiled by the processor, against their plain Java run. */
class RankProgramsTest {
    private static final int COLS = 9;

    /** Each program takes a rank's own matrix, and returns a tensor that the compiled and the plain run must agree on. */
    private static final Compiled PROGRAMS = Forked.sample("""
      static Tensor shardFor(Communicator comm, Tensor x) {
        return Tensor.zeros(x.dtype(), x.rows().part(comm.rank(), comm.size()).size(), x.size(1));
      }
      @HostKernel static Tensor inPlace(Communicator comm, Tensor x) {
        comm.reduce(x.select(1, 0), ReduceOp.PROD, comm.size() - 1);
        comm.broadcast(x.select(1, 1), comm.size() / 2);
        comm.allReduce(x.slice(1, range(2, 5)), ReduceOp.MIN);
        comm.barrier();
        comm.allReduce(x.slice(1, range(5, 8)));
        return x;
      }
      @HostKernel static Tensor shards(Communicator comm, Tensor x) {
        Tensor shard = shardFor(comm, x);
        comm.reduceScatter(x, shard, ReduceOp.MAX);
        comm.gather(shard, x, 0);
        comm.allReduce(x);
        comm.scatter(x, shard, comm.size() - 1);
        Tensor whole = Tensor.zeros(x.dtype(), x.size(0), x.size(1));
        comm.allGather(shard, whole);
        return whole;
      }
      @HostKernel static Tensor exchanges(Communicator comm, Tensor x) {
        int size = comm.size();
        Tensor parts = Tensor.zeros(x.dtype(), size, x.size(0), x.size(1));
        Tensor traded = Tensor.zeros(x.dtype(), size, x.size(0), x.size(1));
        for (int i = 0; i < size; i++) {
          comm.permute(x, (comm.rank() + i) % size, parts.select(0, i), Math.floorMod(comm.rank() - i, size));
        }
        comm.allToAll(parts, traded);
        if (comm.rank() % 2 == 1) comm.recv(traded.select(0, 0), comm.rank() - 1);
        else comm.send(x, comm.rank() + 1 < size ? comm.rank() + 1 : Communicator.NONE);
        return traded;
      }
      @HostKernel static Tensor groups(Communicator comm, Tensor x) {
        comm.split(comm.rank() / 2, -comm.rank()).broadcast(x.select(1, 0), 0);
        if (comm.size() == 1) return x;
        Communicator ends = comm.team(comm.size() - 1, 0);
        if (ends.isMember()) ends.reduce(x, ReduceOp.SUM, 0);
        return x;
      }

      static Tensor part(Communicator team, Tensor x, int axis) {
        Tensor all = Tensor.zeros(x.dtype(), x.size(0), x.size(1));
        return team.isMember() ? all.slice(axis, x.axis(axis).part(team.rank(), team.size())) : all;
      }
      @HostKernel static Tensor backAndForth(Communicator comm, Communicator a, Communicator b, Tensor x, int axis) {
        Tensor rows = part(b, x, 0);
        Tensor turned = part(a, x, axis);
        Tensor whole = Tensor.zeros(x.dtype(), x.size(0), x.size(1));
        comm.reshard(x, a.partial(ReduceOp.SUM), rows, b.sharded(0));
        comm.reshard(rows, b.sharded(0), turned, a.sharded(axis));
        comm.reshard(turned, a.sharded(axis), whole, b.replicated());
        comm.reshard(whole, b.replicated(), x, a.replicated());
        comm.reshard(x, a.replicated(), rows, b.sharded(0));
        comm.reshard(rows, b.sharded(0), x, b.replicated());
        comm.reshard(x, b.partial(ReduceOp.SUM), whole, a.replicated());
        return whole;
      }
      @HostKernel static Tensor reshards(Communicator comm, Tensor x) {
        Tensor y = x;
        for (int axis = 0; axis < 2; axis++) y = backAndForth(comm, comm, comm, y, axis);
        if (comm.size() == 1) return y;
        return backAndForth(comm, comm.team(1, 0), comm, y, 1);
      }

      @CubeKernel static void project(Tensor piece, Tensor x, Tensor y, Range rows, float tag) {
        y.store(rows, y.cols(), piece.load(rows, piece.cols()).matmul(x.load(x.rows(), x.cols()).transpose()).add(tag));
      }
      @HostKernel static Tensor streamed(Communicator comm, Tensor x, boolean broadcast) {
        Tensor y = Tensor.zeros(x.size(0), x.size(0));
        Tensor mine = x.slice(0, x.rows().part(comm.rank(), comm.size()));
        int order = 0;
        for (Shard shard : comm.stream(mine, x.rows(), broadcast ? Transfer.BROADCAST : Transfer.PERMUTE)) {
          order = 10 * order + shard.owner();
          if (shard.rows().size() == 0 || shard.owner() == comm.rank() + 2) continue;
          float tag = order;
          Tensor piece = shard.tensor();
          grid(piece.rows().split(2), rows -> project(piece, x, y.slice(0, shard.rows()), rows, tag));
        }
        return y;
      }
      @HostKernel static Tensor broadcasts(Communicator comm, Tensor x) { return streamed(comm, x, true); }
      @HostKernel static Tensor permutes(Communicator comm, Tensor x) { return streamed(comm, x, false); }
      @HostKernel static Tensor upperTeam(Communicator comm, Tensor x) {
        Communicator upper = comm.team(4, 5, 6, 7);
        return upper.isMember() ? streamed(upper, x, true) : x;
      }

      @VectorKernel static void rounds(Window window, Signal signal, Tensor x) {
        for (int round = 0; round < 3; round++) {
          window.local().storeAdd(x.rows(), x.cols(), x.load(x.rows(), x.cols()));
          window.allReduce(signal, round == 1 ? ReduceOp.MAX : ReduceOp.SUM);
        }
      }
      @HostKernel static Tensor windowSums(Communicator comm, Tensor x) {
        Window window = comm.window(DType.F32, x.size(0), x.size(1));
        Signal signal = comm.signal(comm.size());
        rounds(window, signal, x);
        window.allReduce(signal);
        return window.local().to(DType.F32);
      }
      @HostKernel static Tensor returnedWindow(Communicator comm, Tensor x) {
        Window window = comm.window(DType.F32, x.size(0), x.size(1));
        window.put((comm.rank() + 1) % comm.size(), x.rows(), x);
        comm.barrier();
        return window.local().transpose();
      }
      @HostKernel static Tensor usesReturnedWindow(Communicator comm, Tensor x) {
        Tensor received = returnedWindow(comm, x);
        comm.allReduce(received.select(0, 1));
        return received;
      }
      @VectorKernel static void passOn(Window window, Range rows, Range cols) {
        int next = (window.rank() + 1) % window.size();
        window.store(next, rows, cols.shift(cols.size()), window.load(next, rows, cols).mul(window.rank() + 2));
      }
      @HostKernel static Tensor ring(Communicator comm, Tensor x) {
        Window window = comm.window(x.dtype(), x.size(0), x.size(1));
        Signal signal = comm.signal(2);
        int next = (comm.rank() + 1) % comm.size();
        window.put(next, x.rows(), x);
        grid(x.rows().split(3), rows -> passOn(window, rows, range(4)));
        signal.post(next, 1, 2);
        signal.await(1, 1);
        signal.take(1, 2);
        window.get(comm.rank(), x.rows(), x);
        return x;
      }

      @HostKernel static void picky(Communicator comm, Tensor x, ReduceOp op, boolean willing) {
        require(willing, "not today");
        comm.allReduce(x, op);
      }
      """);

    private static final List<String> ON_ANY_TYPE = List.of("inPlace", "shards", "exchanges", "groups", "reshards");
    private static final List<String> ON_FLOATS =
            List.of("broadcasts", "permutes", "windowSums", "returnedWindow", "usesReturnedWindow", "ring");

    private static void compare(Communicator comm, String kernel, DType type, int rows) {
        Tensor x = Samples.numbers(comm.rank(), rows, COLS);
        Tensor expected = (Tensor) PROGRAMS.plain(kernel, comm, x.to(type));
        Tensor actual = (Tensor) PROGRAMS.call(kernel, comm, x.to(type));
        String what = kernel + " of " + rows + " rows of " + type + " on rank " + comm.rank() + " of " + comm.size();
        assertArrayEquals(expected.to(DType.F32).toArray(), actual.to(DType.F32).toArray(), 0, what);
    }

    private static void compareAll(Communicator comm) {
        for (int rows : new int[] {11, 2}) {
            ON_FLOATS.forEach(kernel -> compare(comm, kernel, DType.F32, rows));
            for (DType type : List.of(DType.F32, DType.BF16, DType.I64)) {
                ON_ANY_TYPE.forEach(kernel -> compare(comm, kernel, type, rows));
            }
        }
    }

    @Test
    void programsMatchThePlainRun() {
        for (int ranks : new int[] {1, 3, 4}) {
            try (World world = World.threads(ranks)) {
                world.run(RankProgramsTest::compareAll);
            }
        }
    }

    @Test
    void aStreamsRootsArePositionsInItsTeam() {
        try (World world = World.threads(8)) {
            world.run(comm -> compare(comm, "upperTeam", DType.F32, 10));
        }
    }

    @Test
    void aFailureEndsAllRanksAndTheWorldRunsAgain() {
        try (World world = World.threads(3)) {
            CollectiveException mismatch = assertThrows(
                    CollectiveException.class,
                    () -> world.run(comm -> PROGRAMS.call(
                            "picky", comm, Tensor.zeros(4), comm.rank() == 1 ? ReduceOp.MIN : ReduceOp.SUM, true)));
            assertTrue(mismatch.getMessage().contains("MIN"), mismatch.getMessage());

            CollectiveException refusal = assertThrows(
                    CollectiveException.class,
                    () -> world.run(
                            comm -> PROGRAMS.call("picky", comm, Tensor.zeros(4), ReduceOp.SUM, comm.rank() != 2)));
            assertTrue(assertInstanceOf(KernelException.class, refusal.getCause())
                    .getMessage()
                    .contains("not today"));

            CollectiveException absence = assertThrows(
                    CollectiveException.class,
                    () -> world.run(comm -> {
                        if (comm.rank() != 1) {
                            PROGRAMS.call("picky", comm, Tensor.zeros(4), ReduceOp.SUM, true);
                        }
                    }));
            assertTrue(absence.getMessage().contains("rank 1"), absence.getMessage());

            world.run(comm -> compare(comm, "inPlace", DType.F32, 3));
        }
    }

    @Test
    void programsMatchThePlainRunUnderMpi(@TempDir Path classes) throws Exception {
        boolean installed = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "mpirun.openmpi")));
        assumeTrue(installed || Boolean.getBoolean("tilewright.test.requireMpi"), "Open MPI is not installed");
        String onSharedMemory =
                "env HWLOC_COMPONENTS=-gl mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none"
                        + " --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader --mca osc sm -n 2";
        new Forked(PROGRAMS, RankProgramsTest.class)
                .run(classes, List.of(onSharedMemory.split(" ", -1)), "-XX:TieredStopAtLevel=1");
    }

    /** Runs as each process of an MPI job. */
    public static void main(String[] args) {
        try (World world = World.mpi()) {
            world.run(RankProgramsTest::compareAll);
        }
    }
}
