package io.tilewright.internal.ranks.algorithms;

import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Spread;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves a tensor from one placement to another: {@link #between} takes the placements, and then one collective runs. The
 * compiler chooses it for generated code, and {@link #byTable} for ordinary code.
 */
public final class Resharding {
    private final Side from = new Side();
    private final Side to = new Side();
    private final ReshardShapes shapes = new ReshardShapes();
    private final BoxExchange boxes;
    private final Staging intermediate = new Staging();
    private final Staging unpacked = new Staging();
    private final View slice = new View();
    private @Nullable Group comm;

    Resharding(Rank rank) {
        boxes = new BoxExchange(rank, from, to, shapes);
    }

    /** A spread is an axis or a code of {@link Spread}. The result is the rank's own, and is reused. */
    public static Resharding between(
            Group comm, Group fromTeam, int fromSpread, Group toTeam, int toSpread, @Nullable String at) {
        comm.enter(Operation.RESHARD, at);
        if (toSpread == Spread.PARTIAL) {
            throw Fault.at(at, "a partial placement can only be the source of a resharding");
        }
        requireWithin(comm, fromTeam, at);
        requireWithin(comm, toTeam, at);
        Resharding resharding = comm.owner.resharding;
        resharding.comm = comm;
        resharding.from.set(fromTeam, fromSpread);
        resharding.to.set(toTeam, toSpread);
        return resharding;
    }

    /** Runs the collective that suits the placements; {@code reduction} counts only for a partial source. */
    public void byTable(View source, ReduceOp reduction, View target) {
        boolean sameTeam = isWithinTeam();
        if (from.spread() == Spread.PARTIAL) {
            if (!sameTeam) {
                reduceThenSend(source, reduction, target, null);
            } else if (to.isSharded()) {
                reduceScatter(source, reduction, target, null);
            } else {
                allReduce(source, reduction, target, null);
            }
        } else if (!sameTeam) {
            if (from.isSharded()) {
                sendShards(source, target, null);
            } else {
                sendCopies(source, target, null);
            }
        } else if (from.spread() == to.spread()) {
            copy(source, target, null);
        } else if (from.isSharded()) {
            tradeShards(source, target, null);
        } else {
            localSlice(source, target, null);
        }
    }

    /** Within a team, to the same placement. */
    public void copy(View source, View target, @Nullable String at) {
        requireSuits("copy", isWithinTeam() && from.spread() == to.spread(), at);
        View held = agree(source, null, target, at);
        if (to.team().isMember()) {
            target.copyFrom(held, at);
        }
    }

    /** Within a team, from copies to shards. */
    public void localSlice(View source, View target, @Nullable String at) {
        requireSuits("local slice", isWithinTeam(), at);
        View held = agree(source, null, target, at);
        if (to.team().isMember()) {
            int axis = to.spread();
            int self = to.team().rank(at);
            slice.slice(held, axis, to.start(self, axis), to.size(self, axis), at);
            target.copyFrom(slice, at);
            slice.clear();
        }
    }

    /** Within a team, from shards: an all-gather to copies, or an all-to-all to shards along another axis. */
    public void tradeShards(View source, View target, @Nullable String at) {
        requireSuits("trade of shards", isWithinTeam() && from.spread() != to.spread(), at);
        View held = agree(source, null, target, at);
        if (to.team().isMember()) {
            boxes.fromShards(to.team(), held, target, at);
        }
    }

    /** Within a team, from terms to copies. */
    public void allReduce(View source, ReduceOp reduction, View target, @Nullable String at) {
        requireSuits("all-reduce", isWithinTeam(), at);
        View held = agree(source, reduction, target, at);
        if (to.team().isMember()) {
            target.copyFrom(held, at);
            Reductions.allReduce(to.team(), target, reduction, at);
        }
    }

    /** Within a team, from terms to shards. */
    public void reduceScatter(View source, ReduceOp reduction, View target, @Nullable String at) {
        requireSuits("reduce-scatter", isWithinTeam(), at);
        View held = agree(source, reduction, target, at);
        if (to.team().isMember()) {
            boxes.fromTerms(to.team(), held, reduction, target, at);
        }
    }

    /** To another team, from copies: a broadcast to copies, or a scatter to shards. */
    public void sendCopies(View source, View target, @Nullable String at) {
        requireSuits("broadcast or scatter", !isWithinTeam(), at);
        boxes.fromCopies(comm(), agree(source, null, target, at), from.team().size(), target, at);
    }

    /** To another team, from shards: a gather to copies, or sends and receives to shards. */
    public void sendShards(View source, View target, @Nullable String at) {
        requireSuits("gather or send", !isWithinTeam(), at);
        boxes.fromShards(comm(), agree(source, null, target, at), target, at);
    }

    /** To another team, from terms: their team's first rank gets the reduction, and broadcasts or scatters it. */
    public void reduceThenSend(View source, ReduceOp reduction, View target, @Nullable String at) {
        requireSuits("reduce and send", !isWithinTeam(), at);
        View held = agree(source, reduction, target, at);
        View total = held;
        if (from.team().isMember()) {
            total = from.team().rank(at) == 0 ? intermediate.like(held, at) : held;
            Reductions.reduce(from.team(), held, total, reduction, 0, at);
        }
        boxes.fromCopies(comm(), total, 1, target, at);
    }

    /** Returns the axis of a sharded placement, once it is known not to be taken for a code. */
    public static int requireAxis(int axis, @Nullable String at) {
        if (axis < 0) {
            throw Fault.at(at, "a tensor cannot be sharded along axis " + axis);
        }
        return axis;
    }

    @SuppressWarnings("ReferenceEquality")
    private static void requireWithin(Group comm, Group team, @Nullable String at) {
        boolean within = team.owner == comm.owner;
        for (int member = 0; within && member < team.size(); member++) {
            within = comm.positionOf(team.member(member)) >= 0;
        }
        if (!within) {
            throw Fault.at(at, "a placement on " + team + " is not on a team of this communicator, which has " + comm);
        }
    }

    private boolean isWithinTeam() {
        return from.team().hasMembersOf(to.team());
    }

    /** Only a bug in the choice fails here, which would otherwise give wrong numbers or needless traffic. */
    private void requireSuits(String collective, boolean suits, @Nullable String at) {
        if (!suits) {
            throw new IllegalStateException(
                    at + ": " + collective + " is the wrong collective from " + from + " to " + to);
        }
    }

    /** Compares the ranks' calls and finds the whole shape. Returns the source, in a form that has slices. */
    private View agree(View source, @Nullable ReduceOp reduction, View target, @Nullable String at) {
        CallSignature call = comm().enter(Operation.RESHARD, at).call.begin(Operation.RESHARD, comm().context(), 0);
        if (reduction != null) {
            call.reduction(reduction);
        }
        from.sign(call);
        to.sign(call);
        ReshardShapes.sign(call, from, source, at);
        ReshardShapes.sign(call, to, target, at);
        if (to.team().isMember()) {
            target.writable(at);
        }
        shapes.agree(comm(), comm().meet(call, at), from, to, at);
        if (reduction != null) {
            Reductions.requireMeaning(reduction, shapes.type(), at);
        }
        if (!from.team().isMember() || !source.isPacked()) {
            return source;
        }
        View copy = unpacked.like(source, at);
        copy.copyFrom(source, at);
        return copy;
    }

    private Group comm() {
        return Objects.requireNonNull(comm);
    }
}
