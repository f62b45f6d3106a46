package io.tilewright.collective;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.algorithms.Movements;
import io.tilewright.internal.ranks.algorithms.Pairs;
import io.tilewright.internal.ranks.algorithms.Reductions;
import io.tilewright.internal.ranks.algorithms.Resharding;
import io.tilewright.internal.ranks.algorithms.ShardTransfers;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import io.tilewright.internal.ranks.transport.Spread;
import org.jspecify.annotations.Nullable;

/**
 * One rank's side of a group of ranks. Every member makes the same collective calls in the same order, on the thread that runs it; calls that differ fail with a {@link CollectiveException}. Each {@link #split} and {@link #team} makes a communicator of its own, whose calls never meet another's.
 *
 * <p>Tensors may have any type and strides. A block type moves as its blocks, so they must run along the same axis in all tensors of a call, and no shard may cut one; reductions and windows refuse it. Shards lie along axis 0, and rank r holds {@code part(r, size())} of it, so they may be uneven or empty. A root or peer is a position in this communicator. A tensor that a rank neither reads nor writes in a call may be null there.
 */
public final class Communicator {
    /** The peer with which nothing moves. */
    public static final int NONE = -1;

    static {
        SharedSecrets.share(new RankSecrets());
    }

    final Group group;

    Communicator(Group group) {
        this.group = group;
    }

    /** This rank's position, from 0. It fails outside a team. */
    public int rank() {
        return group.rank(null);
    }

    /** The number of members. */
    public int size() {
        return group.size();
    }

    /** Whether this rank is a member. If not, only this, {@link #size()} and the placements work. */
    public boolean isMember() {
        return group.isMember();
    }

    /** Replaces every rank's tensor with the sum of all. */
    public void allReduce(Tensor t) {
        allReduce(t, ReduceOp.SUM);
    }

    /** Replaces every rank's tensor with the reduction of all. */
    public void allReduce(Tensor t, ReduceOp op) {
        Reductions.allReduce(group, Arguments.view(t, "t"), required(op, "op"), null);
    }

    /** Copies the root's tensor into every other rank's. */
    public void broadcast(Tensor t, int root) {
        Movements.broadcast(group, Arguments.view(t, "t"), root, null);
    }

    /** Replaces the root's tensor with the reduction of all, and leaves the others as they are. */
    public void reduce(Tensor t, ReduceOp op, int root) {
        Reductions.reduce(group, Arguments.view(t, "t"), required(op, "op"), root, null);
    }

    /** Fills every rank's whole with all the shards. A shard may be its own slice of the whole. */
    public void allGather(Tensor shard, Tensor whole) {
        Movements.allGather(group, Arguments.view(shard, "shard"), Arguments.view(whole, "whole"), null);
    }

    /** Gives each rank its part of the reduction of all the wholes. A shard may be its own slice of the whole. */
    public void reduceScatter(Tensor whole, Tensor shard, ReduceOp op) {
        Reductions.reduceScatter(
                group, Arguments.view(whole, "whole"), Arguments.view(shard, "shard"), required(op, "op"), null);
    }

    /** Fills the root's whole with all the shards. */
    public void gather(Tensor shard, @Nullable Tensor whole, int root) {
        Movements.gather(group, Arguments.view(shard, "shard"), Arguments.view(whole, "whole"), root, null);
    }

    /** Gives each rank its part of the root's whole. */
    public void scatter(@Nullable Tensor whole, Tensor shard, int root) {
        Movements.scatter(group, Arguments.view(whole, "whole"), Arguments.view(shard, "shard"), root, null);
    }

    /** Makes part j of rank r's source part r of rank j's target. The shapes are equal, and their rows divide by {@link #size()}. */
    public void allToAll(Tensor source, Tensor target) {
        Movements.allToAll(group, Arguments.view(source, "source"), Arguments.view(target, "target"), null);
    }

    /** Sends a tensor, and waits until the peer has called {@link #recv}. The peer may be {@link #NONE}. */
    public void send(@Nullable Tensor t, int to) {
        Pairs.send(group, Arguments.view(t, "t"), to, null);
    }

    /** Receives what the peer sends, into a tensor of the same type and shape. The peer may be {@link #NONE}. */
    public void recv(@Nullable Tensor t, int from) {
        Pairs.recv(group, Arguments.view(t, "t"), from, null);
    }

    /** Sends and receives at once, so that a ring cannot deadlock. Either peer may be {@link #NONE}. */
    public void permute(@Nullable Tensor source, int to, @Nullable Tensor target, int from) {
        Pairs.permute(group, Arguments.view(source, "source"), to, Arguments.view(target, "target"), from, null);
    }

    /** Waits until every member has called it. */
    public void barrier() {
        group.barrier(null);
    }

    /** The communicator of the ranks that give the same color, ordered by key and then by rank. */
    public Communicator split(int color, int key) {
        return new Communicator(group.split(color, key, null));
    }

    /** The communicator of the given ranks, in that order. All members of this one call it, in the team or not. */
    public Communicator team(int... ranks) {
        return new Communicator(group.team(required(ranks, "ranks"), null));
    }

    /** Every member holds the whole tensor. */
    public Placement replicated() {
        return new Placement(group, Spread.REPLICATED, ReduceOp.SUM);
    }

    /** Member r holds {@code part(r, size())} of the axis. */
    public Placement sharded(int axis) {
        return new Placement(group, Resharding.requireAxis(axis, null), ReduceOp.SUM);
    }

    /** The tensor is the reduction of what the members hold. Only a source can be partial. */
    public Placement partial(ReduceOp op) {
        return new Placement(group, Spread.PARTIAL, required(op, "op"));
    }

    /** Moves a tensor from one placement to another, each on this communicator or a team of it. Every member calls it; one that is outside a side's team may pass null for that side. */
    public void reshard(@Nullable Tensor source, Placement from, @Nullable Tensor target, Placement to) {
        required(from, "from");
        required(to, "to");
        Resharding.between(group, from.team, from.spread, to.team, to.spread, null)
                .byTable(Arguments.view(source, "source"), from.reduction, Arguments.view(target, "target"));
    }

    /**
     * An all-gather fused into a loop: each iteration brings one rank's shard, while the next one travels. The loop must not write {@code shard}, and must run to its end. Outside a kernel, a collective before that end fails, as the stream may have been abandoned.
     *
     * @param wholeRows the rows of the whole, of which {@code shard} has this rank's part
     */
    public Iterable<Shard> stream(Tensor shard, Range wholeRows, Transfer transfer) {
        View view = Arguments.view(shard, "shard");
        required(transfer, "transfer");
        ShardTransfers.requireShard(
                group, view, required(wholeRows, "wholeRows").size(), null);
        return () -> new ShardIterator(
                ShardTransfers.open(group, view, wholeRows.start(), wholeRows.size(), transfer, null), transfer);
    }

    /** Gives every member a zeroed tensor that its peers can reach, until the run, or the kernel that made it, ends. */
    public Window window(DType dtype, int... shape) {
        DType type = required(dtype, "dtype");
        return new Window(SharedTensor.create(group, type, required(shape, "shape"), null));
    }

    /** Gives every member counters from 0 that its peers can add to, until the run, or the kernel that made them, ends. */
    public Signal signal(int slots) {
        return new Signal(SharedSignal.create(group, slots, null));
    }

    @Override
    public String toString() {
        return "the communicator of " + group;
    }
}
