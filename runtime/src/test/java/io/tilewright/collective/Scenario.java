package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static io.tilewright.collective.Model.assertHolds;
import static io.tilewright.collective.Model.part;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;

/** One collective with its arguments. Every rank runs it and compares what it gets with the {@link Model}. */
record Scenario(Kind kind, DType type, ReduceOp anyOp, List<Integer> sizes, long seed) {
    enum Kind {
        ALL_REDUCE,
        BROADCAST,
        REDUCE,
        ALL_GATHER,
        REDUCE_SCATTER,
        GATHER,
        SCATTER,
        ALL_TO_ALL,
        SEND,
        PERMUTE,
        STREAM,
        RESHARD,
        IN_SPLIT,
        WINDOW
    }

    /** {@code largest} bounds the last axis. */
    static Scenario random(SplittableRandom random, Kind kind, int largest) {
        List<Integer> sizes =
                new ArrayList<>(random.ints(random.nextInt(3), 0, 7).boxed().toList());
        sizes.add(random.nextInt(largest + 1));
        return new Scenario(
                kind,
                pick(random, EnumSet.range(DType.F32, DType.U8).toArray(DType[]::new)),
                pick(random, ReduceOp.values()),
                sizes,
                random.nextLong());
    }

    static <T> T pick(SplittableRandom random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    void check(Communicator comm) {
        try (Layouts layouts = new Layouts(seed + comm.rank())) {
            // The same on every rank.
            SplittableRandom choices = new SplittableRandom(seed);
            int root = choices.nextInt(comm.size());
            boolean aliased = choices.nextBoolean();
            switch (kind) {
                case ALL_REDUCE -> allReduce(comm, layouts);
                case BROADCAST -> broadcast(comm, layouts, root);
                case REDUCE -> reduce(comm, layouts, root);
                case ALL_GATHER, GATHER -> gather(comm, layouts, root, aliased);
                case REDUCE_SCATTER, SCATTER -> scatter(comm, layouts, root, aliased, choices.nextBoolean());
                case ALL_TO_ALL -> allToAll(comm, layouts, aliased);
                case SEND -> send(comm, layouts, root, choices.nextInt(comm.size()));
                case PERMUTE -> permute(comm, layouts, root, aliased);
                case STREAM -> stream(comm, layouts, pick(choices, Transfer.values()));
                case RESHARD -> reshard(comm, layouts, choices);
                case IN_SPLIT -> allReduce(comm.split(comm.rank() % (root + 1), -comm.rank()), layouts);
                case WINDOW -> window(comm, layouts, root);
            }
        } catch (AssertionError wrong) {
            throw new AssertionError(this + " on rank " + comm.rank() + ": " + wrong.getMessage(), wrong);
        }
    }

    private ReduceOp op() {
        return anyOp == ReduceOp.AVG && Model.isInteger(type) ? ReduceOp.SUM : anyOp;
    }

    private int[] shape() {
        return sizes.stream().mapToInt(Integer::intValue).toArray();
    }

    private Tensor input(int rank) {
        return Model.values(31 * seed + rank, type, shape());
    }

    private Tensor total(int ranks) {
        return Model.fold(op(), ranks, this::input);
    }

    private void allReduce(Communicator comm, Layouts layouts) {
        Tensor tensor = layouts.copyOf(input(comm.rank()));
        comm.allReduce(tensor, op());
        assertHolds(total(comm.size()), tensor);
    }

    private void broadcast(Communicator comm, Layouts layouts, int root) {
        Tensor tensor = layouts.copyOf(input(comm.rank()));
        comm.broadcast(tensor, root);
        assertHolds(input(root), tensor);
    }

    private void reduce(Communicator comm, Layouts layouts, int root) {
        Tensor tensor = layouts.copyOf(input(comm.rank()));
        comm.reduce(tensor, op(), root);
        assertHolds(comm.rank() == root ? total(comm.size()) : input(comm.rank()), tensor);
    }

    private void gather(Communicator comm, Layouts layouts, int root, boolean aliased) {
        Tensor expected = input(0);
        Tensor mine = part(expected, 0, comm.rank(), comm.size());
        Tensor whole = layouts.like(expected);
        Tensor shard = aliased ? part(whole, 0, comm.rank(), comm.size()) : layouts.like(mine);
        shard.copyFrom(mine);
        if (kind == Kind.ALL_GATHER) {
            comm.allGather(shard, whole);
        } else {
            comm.gather(shard, comm.rank() == root ? whole : null, root);
        }
        assertHolds(mine, shard);
        if (kind == Kind.ALL_GATHER || comm.rank() == root) {
            assertHolds(expected, whole);
        }
    }

    /** An aliased shard is its own slice of the whole, or else lies over the first rows, which other ranks need. */
    private void scatter(Communicator comm, Layouts layouts, int root, boolean aliased, boolean ownSlice) {
        Tensor whole = layouts.copyOf(input(comm.rank()));
        Tensor slice = part(whole, 0, comm.rank(), comm.size());
        Tensor shard = !aliased ? layouts.like(slice) : ownSlice ? slice : whole.slice(0, range(slice.size(0)));
        if (kind == Kind.REDUCE_SCATTER) {
            comm.reduceScatter(whole, shard, op());
        } else {
            comm.scatter(comm.rank() == root ? whole : null, shard, root);
        }
        Tensor expected = kind == Kind.REDUCE_SCATTER ? total(comm.size()) : input(root);
        assertHolds(part(expected, 0, comm.rank(), comm.size()), shard);
    }

    private void allToAll(Communicator comm, Layouts layouts, boolean inPlace) {
        int[] shape = shape();
        shape[0] = Math.ceilDiv(shape[0], comm.size()) * comm.size();
        Tensor source = layouts.copyOf(Model.values(seed + comm.rank(), type, shape));
        Tensor target = inPlace ? source : layouts.like(source);
        comm.allToAll(source, target);
        for (int peer = 0; peer < comm.size(); peer++) {
            Tensor sent = part(Model.values(seed + peer, type, shape), 0, comm.rank(), comm.size());
            assertHolds(sent, part(target, 0, peer, comm.size()));
        }
    }

    private void send(Communicator comm, Layouts layouts, int from, int to) {
        Tensor tensor = layouts.copyOf(input(comm.rank()));
        comm.send(tensor, comm.rank() == from && from != to ? to : Communicator.NONE);
        comm.recv(tensor, comm.rank() == to && from != to ? from : Communicator.NONE);
        assertHolds(input(comm.rank() == to ? from : comm.rank()), tensor);
    }

    private void permute(Communicator comm, Layouts layouts, int shift, boolean inPlace) {
        int from = Math.floorMod(comm.rank() - shift, comm.size());
        Tensor source = layouts.copyOf(input(comm.rank()));
        Tensor target = inPlace ? source : layouts.like(source);
        comm.permute(source, (comm.rank() + shift) % comm.size(), target, from);
        assertHolds(input(from), target);
    }

    private void stream(Communicator comm, Layouts layouts, Transfer transfer) {
        Tensor whole = input(0);
        Range rows = whole.axis(0).shift(5);
        int step = 0;
        for (Shard shard : comm.stream(layouts.copyOf(part(whole, 0, comm.rank(), comm.size())), rows, transfer)) {
            int owner = transfer == Transfer.BROADCAST ? step : (comm.rank() + step) % comm.size();
            assertEquals(owner, shard.owner());
            assertEquals(rows.part(owner, comm.size()), shard.rows());
            assertHolds(part(whole, 0, owner, comm.size()), shard.tensor());
            step++;
        }
        assertEquals(comm.size(), step);
    }

    /** An axis of -1 stands for replicated, and of -2 for partial. */
    private void reshard(Communicator comm, Layouts layouts, SplittableRandom choices) {
        Communicator from = randomTeam(comm, choices);
        Communicator to = choices.nextBoolean() ? from : randomTeam(comm, choices);
        int fromAxis = choices.nextInt(-2, sizes.size());
        int toAxis = choices.nextInt(-1, sizes.size());
        Tensor whole = fromAxis == -2 ? total(from.size()) : input(0);
        Tensor source = from.isMember()
                ? layouts.copyOf(fromAxis == -2 ? input(from.rank()) : held(whole, fromAxis, from))
                : null;
        Tensor target = to.isMember() ? layouts.like(held(whole, toAxis, to)) : null;
        comm.reshard(source, placement(from, fromAxis), target, placement(to, toAxis));
        if (target != null) {
            assertHolds(held(whole, toAxis, to), target);
        }
    }

    private Placement placement(Communicator team, int axis) {
        return axis >= 0 ? team.sharded(axis) : axis == -1 ? team.replicated() : team.partial(op());
    }

    static Tensor held(Tensor whole, int axis, Communicator team) {
        return axis < 0 ? whole : part(whole, axis, team.rank(), team.size());
    }

    private static Communicator randomTeam(Communicator comm, SplittableRandom choices) {
        return comm.team(choices.ints(0, comm.size())
                .distinct()
                .limit(1 + choices.nextInt(comm.size()))
                .toArray());
    }

    /** Each rank puts its input into a neighbour's window and gets it back; then the windows are reduced. */
    private void window(Communicator comm, Layouts layouts, int shift) {
        Window window = comm.window(type, shape());
        Signal signal = comm.signal(comm.size());
        int neighbour = (comm.rank() + shift) % comm.size();
        Tensor fetched = layouts.like(window.local());
        window.get(neighbour, fetched.axis(0), fetched);
        assertHolds(Tensor.zeros(type, shape()), fetched);
        window.put(neighbour, fetched.axis(0), layouts.copyOf(input(neighbour)));
        window.get(neighbour, fetched.axis(0), fetched);
        assertHolds(input(neighbour), fetched);
        window.allReduce(signal, op());
        assertHolds(total(comm.size()), window.local());
    }
}
