package io.tilewright.collective;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;
import static io.tilewright.collective.Model.assertHolds;
import static io.tilewright.testing.Expect.contains;
import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Kernels;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.internal.ranks.transport.mpi.MpiCluster;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** What must hold on every transport, for three or more ranks. Threads run it in the test's JVM, and MPI runs main. */
final class Contract {
    static final String PASSED = "the contract holds";

    private Contract() {}

    static Map<String, World.Body> checks() {
        Map<String, World.Body> checks = new LinkedHashMap<>();
        for (Scenario.Kind kind : Scenario.Kind.values()) {
            checks.put(kind.name(), comm -> scenarios(comm, kind));
        }
        checks.put("a permute whose partners depend on each other", Contract::dependentPermute);
        checks.put("collectives and streams inside a kernel's stream", Contract::insideStream);
        checks.put("block types", BlockMoves::check);
        checks.put("tiles through windows", Contract::windowTiles);
        checks.put("a signal outlives a rank that runs ahead", Contract::runAhead);
        checks.put("windows of disjoint teams", Contract::teamWindows);
        checks.put("a window serves peers while its owner is away", Contract::passiveWindow);
        checks.put("ranks that have made different numbers of communicators", Contract::unevenHistories);
        checks.put("a stream's shard is freed inside the loop", Contract::shardFreedInStream);
        checks.put("built-ins", BuiltInKernel::check);
        checks.put("bad arguments fail before anything is sent", Contract::badArguments);
        return checks;
    }

    public static void main(String[] args) {
        try (World world = World.auto(Integer.parseInt(args[0]))) {
            world.timeout(Duration.ofMinutes(1));
            checks().values().forEach(world::run);
            windowOutlivesItsRun(world);
        }
        // MPI outlives a world.
        try (World world = World.mpi()) {
            List<Integer> ranks = world.call(Communicator::rank);
            assertEquals(1, ranks.size());
            System.out.println(PASSED + " on rank " + ranks.getFirst());
        }
    }

    static void windowOutlivesItsRun(World world) {
        List<Tensor> locals = world.call(comm -> {
            Window window = comm.window(DType.I32, 2, 3);
            window.local().fill(9);
            return window.local().select(1, 2);
        });
        assertArrayEquals(new int[] {9, 9}, locals.getFirst().toIntArray());
    }

    /** Small ones, which travel with their calls, and one of several chunks for each rank. */
    private static void scenarios(Communicator comm, Scenario.Kind kind) {
        SplittableRandom random = new SplittableRandom(kind.name().hashCode());
        int runs = kind == Scenario.Kind.RESHARD ? 40 : kind == Scenario.Kind.WINDOW ? 2 : 8;
        for (int run = 0; run < runs; run++) {
            Scenario.random(random, kind, run % 4 == 0 ? 2000 : 9).check(comm);
        }
        new Scenario(kind, DType.I64, ReduceOp.SUM, List.of(7, 60_001), random.nextLong()).check(comm);
    }

    /** Rank 0's receive can start only after its send has ended. */
    private static void dependentPermute(Communicator comm) {
        Tensor sent = Model.values(1, DType.I64, 140_000);
        Tensor received = Tensor.zeros(DType.I64, 140_000);
        if (comm.rank() == 0) {
            comm.permute(sent, 1, received, comm.size() - 1);
        } else {
            comm.recv(received, comm.rank() - 1);
            comm.send(received, (comm.rank() + 1) % comm.size());
        }
        assertHolds(sent, received);
    }

    @HostKernel
    static void insideStream(Communicator comm) {
        Tensor mine = Tensor.wrap(new int[] {comm.rank()});
        Tensor hundreds = Tensor.wrap(new int[] {100 * comm.rank()});
        for (Shard outer : comm.stream(mine, range(comm.size()), Transfer.PERMUTE)) {
            for (Shard inner : comm.stream(hundreds, range(comm.size()), Transfer.BROADCAST)) {
                assertEquals(100 * inner.owner(), inner.tensor().getInt(0));
            }
            Tensor sum = outer.tensor().to(DType.I32);
            comm.allReduce(sum);
            assertEquals(comm.size() * (comm.size() - 1) / 2, sum.getInt(0));
            contains(
                    assertThrows(KernelException.class, () -> outer.tensor().fill(0))
                            .getMessage(),
                    "read-only");
        }
    }

    /** On threads the peers read the shard where it lies, so the loop looks only at shards that have travelled. */
    private static void shardFreedInStream(Communicator comm) {
        int cols = 1 << 19;
        @SuppressWarnings("MustBeClosedChecker") // The loop closes it.
        Arena arena = Arena.ofShared();
        Tensor mine = Tensor.wrap(arena.allocate(4L * cols), DType.I32, 1, cols);
        mine.fill(comm.rank());
        for (Shard shard : comm.stream(mine, range(comm.size()), Transfer.PERMUTE)) {
            if (shard.owner() == comm.rank()) {
                arena.close();
            } else if (MpiCluster.isLaunched()) {
                assertEquals(shard.owner(), shard.tensor().getInt(0, cols - 1));
            }
        }
    }

    private static void windowTiles(Communicator comm) {
        Window halves = comm.window(DType.F16, 6, 9);
        Window ints = comm.window(DType.I32, 6, 9);
        int next = (comm.rank() + 1) % comm.size();
        Range cols = range(2, 7);
        grid(range(1, 6).split(2), rows -> halves.store(next, rows, cols, Kernels.full(rows, cols, next + 0.5)));
        ints.store(next, range(6), range(4, 5), Kernels.rowIndices(range(6)));
        comm.barrier();
        Tensor expected = Tensor.zeros(DType.F16, 6, 9);
        expected.slice(0, range(1, 6)).slice(1, cols).fill(comm.rank() + 0.5);
        assertHolds(expected, halves.local());
        assertEquals(
                4 * 3 * (next + 0.5f), halves.load(next, range(5), range(4, 9)).sum());
        assertArrayEquals(
                new int[] {0, 1, 2, 3, 4, 5}, ints.local().select(1, 4).toIntArray());
    }

    private static void runAhead(Communicator comm) throws InterruptedException {
        Window window = comm.window(DType.I32, 5);
        Signal signal = comm.signal(comm.size());
        for (int round = 0; round < 3 * comm.size(); round++) {
            if (round % comm.size() == comm.rank()) {
                Thread.sleep(3);
            }
            window.local().fill(round);
            window.allReduce(signal);
            assertEquals(round * comm.size(), window.local().getInt(4));
        }
    }

    private static void teamWindows(Communicator comm) {
        Communicator half = comm.split(comm.rank() % 2, 0);
        new Scenario(Scenario.Kind.WINDOW, DType.I8, ReduceOp.MAX, List.of(3), comm.rank() % 2).check(half);
    }

    private static void unevenHistories(Communicator comm) {
        Communicator alone = comm.split(comm.rank(), 0);
        for (int made = 0; made < comm.rank(); made++) {
            alone.team(0).barrier();
        }
        Window window = comm.split(0, 0).window(DType.I32, 1);
        window.local().fill(1);
        // A signal needs only to have been made alike.
        window.allReduce(comm.split(0, 0).signal(comm.size()));
        assertEquals(comm.size(), window.local().getInt(0));
    }

    /** Rank 0 makes no call, and only watches its own memory. */
    private static void passiveWindow(Communicator comm) {
        Window window = comm.window(DType.I32, 1);
        Tensor local = window.local();
        if (comm.rank() == 0) {
            eventually("the put arrives", () -> local.getInt(0) == 42);
        } else if (comm.rank() == 1) {
            window.put(0, range(1), Tensor.wrap(new int[] {42}));
        }
        comm.barrier();
    }

    private static void badArguments(Communicator comm) {
        Tensor four = Tensor.zeros(4);
        Tensor ints = Tensor.zeros(DType.I32, comm.size());
        Communicator first = comm.team(0);
        Window window = comm.window(DType.F32, 2, 3);
        Signal small = comm.signal(1);
        Signal foreign = comm.split(0, 0).signal(comm.size());
        refuses("argument 't' is null", () -> comm.allReduce(null));
        refuses("argument 'op' is null", () -> comm.allReduce(four, null));
        refuses("AVG is not for integers", () -> comm.allReduce(ints, ReduceOp.AVG));
        refuses("read-only", () -> comm.allReduce(Tensor.zeros(2, 2).packed()));
        refuses("the root is -1", () -> comm.broadcast(four, -1));
        refuses("the peer is 99", () -> comm.send(four, 99));
        refuses("its own peer", () -> comm.recv(four, comm.rank()));
        refuses("the shard of allGather is F32 [4]", () -> comm.allGather(four, four));
        refuses("is I32 [1]", () -> comm.reduceScatter(ints, Tensor.zeros(1), ReduceOp.SUM));
        refuses("divide by", () -> comm.allToAll(Tensor.zeros(1), Tensor.zeros(1)));
        refuses("twice", () -> comm.team(1, 1));
        refuses("at least one rank", () -> comm.team());
        refuses("only be the source", () -> comm.reshard(four, comm.replicated(), four, comm.partial(ReduceOp.SUM)));
        refuses("no axis 3", () -> comm.reshard(four, comm.sharded(3), four, comm.replicated()));
        refuses("axis -1", () -> comm.sharded(-1));
        refuses("the shard of a stream has 4 rows", () -> comm.stream(four, range(1), Transfer.PERMUTE));
        refuses("needs a shape", () -> comm.window(DType.F32));
        refuses("slots, not 0", () -> comm.signal(0));
        refuses("slot 1 is outside", () -> small.post(0, 1, 1));
        refuses("outside axis 0", () -> window.get(0, range(3), Tensor.zeros(3, 3)));
        refuses("shape [4] for 1 rows", () -> window.put(0, range(1), four));
        refuses("a slot for each", () -> window.allReduce(small));
        refuses("the window's communicator", () -> window.allReduce(foreign));
        refuses("a block of a grid", () -> grid(range(1).split(1), _ -> comm.barrier()));
        if (first.isMember()) {
            refuses("not on a team of this", () -> first.reshard(four, first.replicated(), four, comm.replicated()));
        } else {
            refuses("not a member", () -> first.barrier());
        }
        ints.fill(1);
        comm.allReduce(ints);
        assertEquals(comm.size(), ints.getInt(0));
    }

    private static void refuses(String words, Runnable call) {
        contains(assertThrows(KernelException.class, call::run).getMessage(), "Contract.java:", words);
    }
}
