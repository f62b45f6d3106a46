package io.tilewright.internal.ranks.algorithms;

import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Routes;
import org.jspecify.annotations.Nullable;

/** Moves the pieces in which the boxes of a resharding's two sides meet. Each method's group holds both teams. */
final class BoxExchange {
    private final Rank rank;
    private final Side from;
    private final Side to;
    private final ReshardShapes shapes;

    BoxExchange(Rank rank, Side from, Side to, ReshardShapes shapes) {
        this.rank = rank;
        this.from = from;
        this.to = to;
        this.shapes = shapes;
    }

    /** Each receiver takes a piece from every shard that meets its box. */
    void fromShards(Group group, View source, View target, @Nullable String at) {
        int holders = from.team().size();
        Link link = group.enter(Operation.RESHARD, at);
        route(group, link.routes, holders, true);
        int receiver = to.team().positionOf(rank.worldRank());
        if (receiver < 0 || from.spread() == 0) {
            // Pieces that are cut along axis 0 arrive in the target's own order.
            deliver(group, link, source, holders, target, at);
            return;
        }
        ElementRun pieces = offer(group, link, source, holders, target, at);
        Movements.run(group, link, sign(group, link), pieces, rank.target.stage(shapes.type(), target, at), at);
        for (int part = 0; part < holders; part++) {
            int start = to.cut(receiver, from, part);
            int size = to.cut(receiver, from, part + 1) - start;
            rank.target.unpack(target, from.spread(), start, size, to.pieceStart(receiver, from, part), at);
        }
    }

    /** The first {@code holders} members of the source's team have the whole, and each receiver takes its box from one. */
    void fromCopies(Group group, View source, int holders, View target, @Nullable String at) {
        Link link = group.enter(Operation.RESHARD, at);
        route(group, link.routes, holders, false);
        deliver(group, link, source, holders, target, at);
    }

    /** Each member of the one team folds its box of all members' terms. */
    void fromTerms(Group team, View source, ReduceOp reduction, View target, @Nullable String at) {
        Link link = team.enter(Operation.RESHARD, at);
        int self = team.rank(at);
        for (int peer = 0; peer < team.size(); peer++) {
            link.routes.send(peer, from.pieceStart(self, to, peer), from.pieceCount(self, to, peer));
            link.routes.receive(peer, from.pieceStart(peer, to, self), from.pieceCount(peer, to, self), 0);
        }
        ElementRun pieces = offer(team, link, source, team.size(), target, at);
        Reductions.run(team, link, sign(team, link), pieces, reduction, rank.target.write(target, at), false, at);
        rank.target.writeBack(target, at);
    }

    private void deliver(Group group, Link link, View source, int holders, View target, @Nullable String at) {
        boolean receives = to.team().isMember();
        ElementRun pieces = offer(group, link, source, holders, target, at);
        Movements.run(
                group, link, sign(group, link), pieces, receives ? rank.target.write(target, at) : rank.nothing, at);
        if (receives) {
            rank.target.writeBack(target, at);
        }
    }

    private static CallSignature sign(Group group, Link link) {
        return link.call.begin(Operation.RESHARD, group.context(), 0);
    }

    private void route(Group group, Routes routes, int holders, boolean fromEveryHolder) {
        int holder = holderAt(rank.worldRank(), holders);
        int receiver = to.team().positionOf(rank.worldRank());
        for (int peer = 0; peer < group.size(); peer++) {
            int peerReceiver = to.team().positionOf(group.member(peer));
            if (holder >= 0 && peerReceiver >= 0 && (fromEveryHolder || holder == supplier(peerReceiver, holders))) {
                routes.send(peer, from.pieceStart(holder, to, peerReceiver), from.pieceCount(holder, to, peerReceiver));
            } else {
                routes.send(peer, 0, 0);
            }
            int peerHolder = holderAt(group.member(peer), holders);
            if (peerHolder >= 0 && receiver >= 0 && (fromEveryHolder || peerHolder == supplier(receiver, holders))) {
                routes.receive(
                        peer,
                        from.pieceStart(peerHolder, to, receiver),
                        from.pieceCount(peerHolder, to, receiver),
                        to.pieceStart(receiver, from, peerHolder));
            } else {
                routes.receive(peer, 0, 0, 0);
            }
        }
    }

    private int holderAt(int worldRank, int holders) {
        int position = from.team().positionOf(worldRank);
        return position < holders ? position : -1;
    }

    /** A receiver takes its own copy if it has one; the others are dealt round the holders. */
    private int supplier(int receiver, int holders) {
        int own = holderAt(to.team().member(receiver), holders);
        return own >= 0 ? own : receiver % holders;
    }

    /** This rank's box, cut for the target side, with the pieces end to end. Along axis 0 they already lie so. */
    private ElementRun offer(Group group, Link link, View source, int holders, View target, @Nullable String at) {
        int holder = holderAt(rank.worldRank(), holders);
        if (holder < 0) {
            return rank.nothing;
        }
        if (to.spread() <= 0) {
            return Movements.source(
                    group, link, source, to.team().isMember() && Overlap.mayOverlap(source, target), at);
        }
        ElementRun pieces = rank.source.stage(shapes.type(), source, at);
        for (int part = 0; part < to.team().size(); part++) {
            int start = from.cut(holder, to, part);
            int size = from.cut(holder, to, part + 1) - start;
            rank.source.pack(source, to.spread(), start, size, from.pieceStart(holder, to, part), at);
        }
        return pieces;
    }
}
