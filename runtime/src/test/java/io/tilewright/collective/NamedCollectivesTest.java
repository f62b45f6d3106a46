package io.tilewright.collective;

import static io.tilewright.collective.Model.assertHolds;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.builtins.Reshards;
import io.tilewright.internal.ranks.builtins.Streams;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A built-in runs the collective that it names, so a compiler that named another would not go unnoticed. */
class NamedCollectivesTest {
    private static final String AT = "Kernel.java:1";
    private static final ReduceOp SUM = ReduceOp.SUM;
    private static final int COPIES = -1;
    private static final int TERMS = -2;

    private interface BuiltIn {
        void call(Communicator comm, View source, View target, Communicator to);
    }

    /** A cell of the table; a spread is an axis, {@link #COPIES} or {@link #TERMS}. */
    private record Cell(int from, int to, boolean sameTeam, BuiltIn builtIn) {}

    private static final List<Cell> TABLE = List.of(
            new Cell(COPIES, COPIES, true, (c, s, t, to) -> Reshards.copy(c, s, c, t, to, AT)),
            new Cell(COPIES, COPIES, false, (c, s, t, to) -> Reshards.broadcast(c, s, c, t, to, AT)),
            new Cell(COPIES, 1, true, (c, s, t, to) -> Reshards.localSlice(c, s, c, t, to, 1, AT)),
            new Cell(COPIES, 1, false, (c, s, t, to) -> Reshards.scatter(c, s, c, t, to, 1, AT)),
            new Cell(1, COPIES, true, (c, s, t, to) -> Reshards.allGather(c, s, c, 1, t, to, AT)),
            new Cell(1, COPIES, false, (c, s, t, to) -> Reshards.gather(c, s, c, 1, t, to, AT)),
            new Cell(1, 1, true, (c, s, t, to) -> Reshards.copyShard(c, s, c, 1, t, to, 1, AT)),
            new Cell(0, 1, true, (c, s, t, to) -> Reshards.allToAll(c, s, c, 0, t, to, 1, AT)),
            new Cell(0, 1, false, (c, s, t, to) -> Reshards.sendAndReceive(c, s, c, 0, t, to, 1, AT)),
            new Cell(TERMS, COPIES, true, (c, s, t, to) -> Reshards.allReduce(c, s, c, SUM, t, to, AT)),
            new Cell(TERMS, COPIES, false, (c, s, t, to) -> Reshards.reduceBroadcast(c, s, c, SUM, t, to, AT)),
            new Cell(TERMS, 1, true, (c, s, t, to) -> Reshards.reduceScatter(c, s, c, SUM, t, to, 1, AT)),
            new Cell(TERMS, 1, false, (c, s, t, to) -> Reshards.reduceThenScatter(c, s, c, SUM, t, to, 1, AT)));

    @Test
    void eachReshardServesItsOwnTeamsAndRefusesTheOthers() {
        run(comm -> {
            Communicator rotated = comm.team(1, 2, 0);
            for (Cell cell : TABLE) {
                reshard(cell, comm, cell.sameTeam() ? comm : rotated);
                refuses("wrong collective", () -> reshard(cell, comm, cell.sameTeam() ? rotated : comm));
            }
        });
    }

    @Test
    void aCopyOfShardsAndAnAllToAllRefuseEachOthersAxes() {
        run(comm -> {
            View any = Tensors.view(Tensor.zeros(3, 3));
            refuses("wrong collective", () -> Reshards.copyShard(comm, any, comm, 0, any, comm, 1, AT));
            refuses("wrong collective", () -> Reshards.allToAll(comm, any, comm, 1, any, comm, 1, AT));
        });
    }

    @Test
    void aStreamRefusesTheOtherTransfersStart() {
        run(comm -> {
            refuses(
                    "by PERMUTE cannot start a BROADCAST",
                    () -> BuiltInKernel.inStream(
                            comm, Transfer.PERMUTE, stream -> Streams.startBroadcast(stream, 1, AT)));
        });
        run(comm -> {
            refuses(
                    "by BROADCAST cannot start a PERMUTE",
                    () -> BuiltInKernel.inStream(
                            comm, Transfer.BROADCAST, stream -> Streams.startPermute(stream, 1, AT)));
        });
    }

    private static void reshard(Cell cell, Communicator comm, Communicator to) {
        Tensor whole = cell.from() == TERMS ? Model.fold(SUM, comm.size(), NamedCollectivesTest::term) : term(0);
        Tensor source = cell.from() == TERMS ? term(comm.rank()) : Scenario.held(whole, cell.from(), comm);
        Tensor expected = Scenario.held(whole, cell.to(), to);
        Tensor target = Tensor.zeros(expected.shape());
        cell.builtIn().call(comm, Tensors.view(source), Tensors.view(target), to);
        assertHolds(expected, target);
    }

    private static Tensor term(int rank) {
        return Model.values(rank, DType.F32, 5, 7);
    }

    private static void refuses(String words, Runnable call) {
        contains(assertThrows(IllegalStateException.class, call::run).getMessage(), words);
    }

    private static void run(World.Body body) {
        try (World world = World.threads(3)) {
            world.run(body);
        }
    }
}
