package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.testing.RandomBlocks;
import java.util.List;
import java.util.Random;

/** The part of the {@link Contract} for block types. Their scales and codes are random, so quantizing again would show. */
final class BlockMoves {
    private final Communicator comm;
    private final DType type;
    private final boolean transposed;
    private final Tensor whole;

    private BlockMoves(Communicator comm, DType type, boolean transposed, int rows, int cols) {
        this.comm = comm;
        this.type = type;
        this.transposed = transposed;
        Random random = new Random(rows);
        whole = transposed
                ? RandomBlocks.tensor(random, type, cols, rows).transpose()
                : RandomBlocks.tensor(random, type, rows, cols);
    }

    static void check(Communicator comm) {
        int unit = 32 * comm.size();
        for (boolean transposed : new boolean[] {false, true}) {
            new BlockMoves(comm, DType.Q8_0, transposed, unit, 2 * unit).moveInEveryWay();
            new BlockMoves(comm, DType.Q4_0, transposed, 2 * unit, unit).moveInEveryWay();
        }
        // Several chunks, whose size is no multiple of a block's.
        new BlockMoves(comm, DType.Q8_0, false, 1400, 1024).broadcast();
        new BlockMoves(comm, DType.Q4_0, false, comm.size() - 1, 64).gatherAndScatter();
        refusals(comm);
    }

    private void moveInEveryWay() {
        broadcast();
        gatherAndScatter();
        exchange();
        for (Transfer transfer : Transfer.values()) {
            for (Shard shard : comm.stream(part(0, comm.rank()), whole.rows(), transfer)) {
                assertSame(part(0, shard.owner()), shard.tensor());
            }
        }
        List<Placement> placements = List.of(comm.sharded(0), comm.sharded(1), comm.replicated());
        for (int from = 0; from < 3; from++) {
            for (int to = 0; to < 3; to++) {
                Tensor expected = to == 2 ? whole : part(to, comm.rank());
                Tensor target = like(expected);
                comm.reshard(
                        from == 2 ? whole : part(from, comm.rank()), placements.get(from), target, placements.get(to));
                assertSame(expected, target);
            }
        }
    }

    private void broadcast() {
        Tensor copy = comm.rank() == 1 ? whole : like(whole);
        comm.broadcast(copy, 1);
        assertSame(whole, copy);
    }

    private void gatherAndScatter() {
        Tensor mine = like(part(0, comm.rank()));
        comm.scatter(whole, mine, 0);
        assertSame(part(0, comm.rank()), mine);
        Tensor all = like(whole);
        comm.allGather(mine, all);
        assertSame(whole, all);
        all = like(whole);
        comm.gather(mine, all, 1);
        assertSame(comm.rank() == 1 ? whole : like(whole), all);
    }

    private void exchange() {
        int before = (comm.rank() + comm.size() - 1) % comm.size();
        Tensor received = like(part(1, before));
        comm.permute(part(1, comm.rank()), (comm.rank() + 1) % comm.size(), received, before);
        assertSame(part(1, before), received);
        Tensor traded = like(whole);
        comm.allToAll(whole, traded);
        for (int peer = 0; peer < comm.size(); peer++) {
            assertSame(part(0, comm.rank()), traded.slice(0, whole.rows().part(peer, comm.size())));
        }
    }

    private static void refusals(Communicator comm) {
        Tensor block = Tensor.zeros(DType.Q8_0, 32);
        Tensor tooFew = Tensor.zeros(DType.Q8_0, 32 * (comm.size() - 1));
        Tensor square = Tensor.zeros(DType.Q4_0, 32 * comm.size(), 32 * comm.size());
        Range all = range(tooFew.size(0));
        Window floats = comm.window(DType.F32, 32);
        refuses("would cut a block", () -> comm.allGather(block, tooFew));
        refuses("would cut a block", () -> comm.stream(block, all, Transfer.PERMUTE));
        refuses("would cut a block", () -> comm.reshard(tooFew, comm.replicated(), block, comm.sharded(0)));
        refuses("Q4_0 with its blocks along axis 0", () -> comm.allToAll(square, square.transpose()));
        refuses("a reduction cannot take Q8_0", () -> comm.allReduce(block));
        refuses("a reduction cannot take Q8_0", () -> comm.reduce(block, ReduceOp.MAX, 0));
        refuses("a window cannot take Q4_0", () -> comm.window(DType.Q4_0, 32));
        refuses("a window cannot take Q8_0", () -> floats.get(0, range(32), block));
    }

    private Tensor part(int axis, int rank) {
        return whole.slice(axis, range(whole.size(axis)).part(rank, comm.size()));
    }

    private Tensor like(Tensor model) {
        return transposed
                ? Tensor.zeros(type, model.size(1), model.size(0)).transpose()
                : Tensor.zeros(type, model.shape());
    }

    private static void assertSame(Tensor expected, Tensor actual) {
        assertArrayEquals(expected.shape(), actual.shape());
        assertArrayEquals(expected.toArray(), actual.toArray());
    }

    private static void refuses(String words, Runnable call) {
        contains(assertThrows(KernelException.class, call::run).getMessage(), words);
    }
}
