package io.tilewright.internal.ranks.algorithms;

import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.Call;
import io.tilewright.internal.ranks.transport.Elements;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Routes;
import io.tilewright.internal.ranks.transport.Spread;
import org.jspecify.annotations.Nullable;

/**
 * Moves a tensor from one placement to another. After the ranks agree on its shape, each target receives the pieces in
 * which the sources' boxes meet its own; a partial source is reduced on the way, or first.
 */
public final class Resharding {
    private final Rank rank;
    private final Side from = new Side();
    private final Side to = new Side();
    private final ReshardShapes shapes = new ReshardShapes();
    private final Staging intermediate = new Staging();
    private final Staging unpacked = new Staging();
    private final View slice = new View();

    Resharding(Rank rank) {
        this.rank = rank;
    }

    /** A spread is an axis or a code of {@link Spread}; {@code reduction} counts only for a partial source. */
    public static void reshard(
            Group comm,
            View source,
            Group fromTeam,
            int fromSpread,
            ReduceOp reduction,
            View target,
            Group toTeam,
            int toSpread,
            @Nullable String at) {
        Link link = comm.enter(Operation.RESHARD, at);
        if (toSpread == Spread.PARTIAL) {
            throw Fault.at(at, "a partial placement can only be the source of a resharding");
        }
        requireWithin(comm, fromTeam, at);
        requireWithin(comm, toTeam, at);
        Resharding resharding = comm.owner.resharding;
        resharding.from.set(fromTeam, fromSpread);
        resharding.to.set(toTeam, toSpread);
        resharding.run(comm, link, source, reduction, target, at);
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

    private void run(Group comm, Link link, View source, ReduceOp reduction, View target, @Nullable String at) {
        boolean partial = from.spread() == Spread.PARTIAL;
        Call call = link.call.begin(Operation.RESHARD, comm.context(), 0);
        if (partial) {
            call.reduction(reduction);
        }
        call.addCommon(from.spread())
                .addCommon(from.team().size())
                .addCommon(from.team().context());
        call.addCommon(to.spread())
                .addCommon(to.team().size())
                .addCommon(to.team().context());
        ReshardShapes.sign(call, from, source, at);
        ReshardShapes.sign(call, to, target, at);
        if (to.team().isMember()) {
            target.writable(at);
        }
        int[] whole = shapes.agree(comm, comm.meet(call, at), from, to, at);
        if (partial) {
            Reductions.requireMeaning(reduction, shapes.type(), at);
        }
        View viewable = from.team().isMember() && source.isPacked() ? unpack(source, at) : source;
        if (from.team().hasMembersOf(to.team())) {
            if (to.team().isMember()) {
                withinTeam(viewable, reduction, target, at);
            }
        } else if (partial) {
            boolean holds = from.team().isMember() && from.team().rank(at) == 0;
            View sum = holds ? intermediate.tensor(shapes.type(), whole, at) : viewable;
            if (from.team().isMember()) {
                Reductions.reduce(from.team(), viewable, sum, reduction, 0, at);
            }
            exchange(comm, sum, 1, target, at);
        } else {
            exchange(comm, viewable, from.team().size(), target, at);
        }
    }

    /** A packed matrix has no slices. */
    private View unpack(View source, @Nullable String at) {
        View copy = unpacked.matrix(source.type(at), source.rows(at), source.cols(at), at);
        copy.copyFrom(source, at);
        return copy;
    }

    private void withinTeam(View source, ReduceOp reduction, View target, @Nullable String at) {
        Group team = to.team();
        if (from.spread() == Spread.PARTIAL) {
            if (to.isSharded()) {
                reduceScatter(team, source, reduction, target, at);
            } else {
                target.copyFrom(source, at);
                Reductions.allReduce(team, target, reduction, at);
            }
        } else if (from.spread() == to.spread()) {
            target.copyFrom(source, at);
        } else if (!from.isSharded()) {
            int axis = to.spread();
            slice.slice(source, axis, to.start(team.rank(at), axis), to.size(team.rank(at), axis), at);
            target.copyFrom(slice, at);
            slice.clear();
        } else {
            exchange(team, source, team.size(), target, at);
        }
    }

    private void reduceScatter(Group team, View source, ReduceOp reduction, View target, @Nullable String at) {
        Link link = team.enter(Operation.RESHARD, at);
        int self = team.rank(at);
        for (int peer = 0; peer < team.size(); peer++) {
            link.routes.send(peer, from.pieceStart(self, to, peer), from.pieceCount(self, to, peer));
            link.routes.receive(peer, from.pieceStart(peer, to, self), from.pieceCount(peer, to, self), 0);
        }
        Call call = link.call.begin(Operation.RESHARD, team.context(), 0);
        Elements pieces = pieces(team, link, source, self, Overlap.mayOverlap(source, target), at);
        Reductions.run(team, link, call, pieces, reduction, rank.target.write(target, at), false, at);
        rank.target.writeBack(target, at);
    }

    /** The first {@code holders} members of the source team have their boxes; {@code group} holds both teams. */
    private void exchange(Group group, View source, int holders, View target, @Nullable String at) {
        Link link = group.enter(Operation.RESHARD, at);
        int holder = holderAt(rank.worldRank(), holders);
        int receiver = to.team().positionOf(rank.worldRank());
        for (int peer = 0; peer < group.size(); peer++) {
            route(link.routes, peer, group.member(peer), holders);
        }
        Elements pieces = holder < 0
                ? rank.nothing
                : pieces(group, link, source, holder, receiver >= 0 && Overlap.mayOverlap(source, target), at);
        boolean interleaved = from.spread() > 0;
        Elements received = receiver < 0
                ? rank.nothing
                : interleaved ? rank.target.stage(shapes.type(), target, at) : rank.target.write(target, at);
        Movements.run(group, link, link.call.begin(Operation.RESHARD, group.context(), 0), pieces, received, at);
        if (receiver >= 0 && interleaved) {
            for (int part = 0; part < holders; part++) {
                int start = to.cut(receiver, from, part);
                int size = to.cut(receiver, from, part + 1) - start;
                rank.target.unpack(target, from.spread(), start, size, to.pieceStart(receiver, from, part), at);
            }
        } else if (receiver >= 0) {
            rank.target.writeBack(target, at);
        }
    }

    private void route(Routes routes, int peer, int peerRank, int holders) {
        int holder = holderAt(rank.worldRank(), holders);
        int peerReceiver = to.team().positionOf(peerRank);
        if (supplies(holder, peerReceiver, holders)) {
            routes.send(peer, from.pieceStart(holder, to, peerReceiver), from.pieceCount(holder, to, peerReceiver));
        } else {
            routes.send(peer, 0, 0);
        }
        int peerHolder = holderAt(peerRank, holders);
        int receiver = to.team().positionOf(rank.worldRank());
        if (supplies(peerHolder, receiver, holders)) {
            routes.receive(
                    peer,
                    from.pieceStart(peerHolder, to, receiver),
                    from.pieceCount(peerHolder, to, receiver),
                    to.pieceStart(receiver, from, peerHolder));
        } else {
            routes.receive(peer, 0, 0, 0);
        }
    }

    private int holderAt(int worldRank, int holders) {
        int position = from.team().positionOf(worldRank);
        return position < holders ? position : -1;
    }

    /** Of a replicated source, a receiver takes its own copy if it has one; the others are dealt round the holders. */
    private boolean supplies(int holder, int receiver, int holders) {
        if (holder < 0 || receiver < 0) {
            return false;
        }
        int own = holderAt(to.team().member(receiver), holders);
        return from.isSharded() || holder == (own >= 0 ? own : receiver % holders);
    }

    /** A holder's box, cut for the target side, with the pieces end to end. Along axis 0 they already lie so. */
    private Elements pieces(Group group, Link link, View source, int holder, boolean overwritten, @Nullable String at) {
        if (to.spread() <= 0) {
            return Movements.source(group, link, source, overwritten, at);
        }
        Elements pieces = rank.source.stage(shapes.type(), source, at);
        for (int part = 0; part < to.team().size(); part++) {
            int start = from.cut(holder, to, part);
            int size = from.cut(holder, to, part + 1) - start;
            rank.source.pack(source, to.spread(), start, size, from.pieceStart(holder, to, part), at);
        }
        return pieces;
    }
}
