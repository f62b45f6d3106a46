package io.tilewright.internal.ranks.algorithms;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import org.jspecify.annotations.Nullable;

/** The collectives that copy. */
public final class Movements {
    private static final int SHARD_ROWS = 0;
    private static final int WHOLE_ROWS = 1;

    private Movements() {}

    public static void broadcast(Group group, View tensor, int root, @Nullable String at) {
        Link link = group.enter(Operation.BROADCAST, at);
        group.requirePosition(root, "root", at);
        CallSignature call = Group.sign(link.call.begin(Operation.BROADCAST, group.context(), root), tensor, at);
        Rank rank = group.owner;
        boolean isRoot = group.rank(at) == root;
        long count = tensor.count();
        for (int peer = 0; peer < group.size(); peer++) {
            link.routes.send(peer, 0, isRoot ? count : 0);
            link.routes.receive(peer, 0, !isRoot && peer == root ? count : 0, 0);
        }
        if (isRoot) {
            ElementRun from = rank.source.read(tensor, link.transport.sharesMemory(), at);
            run(group, link, call, from, from, at);
        } else {
            run(group, link, call, rank.nothing, rank.target.write(tensor, at), at);
            rank.target.writeBack(tensor, at);
        }
    }

    public static void allGather(Group group, View shard, View whole, @Nullable String at) {
        Link link = group.enter(Operation.ALL_GATHER, at);
        Parts.requireShard(Operation.ALL_GATHER, group, shard, whole, at);
        CallSignature call = Group.sign(link.call.begin(Operation.ALL_GATHER, group.context(), 0), whole, at);
        ElementRun to = group.owner.target.write(whole, at);
        ElementRun from = source(group, link, shard, Parts.clashes(group, shard, whole, at), at);
        for (int peer = 0; peer < group.size(); peer++) {
            link.routes.send(peer, 0, from.count());
            receivePart(group, link, peer, whole, at);
        }
        run(group, link, call, from, to, at);
        group.owner.target.writeBack(whole, at);
    }

    public static void gather(Group group, View shard, View whole, int root, @Nullable String at) {
        Link link = group.enter(Operation.GATHER, at);
        CallSignature call = signRooted(Operation.GATHER, group, link, shard, whole, root, at);
        boolean isRoot = group.rank(at) == root;
        ElementRun from = source(group, link, shard, isRoot && Parts.clashes(group, shard, whole, at), at);
        ElementRun to = isRoot ? group.owner.target.write(whole, at) : from;
        Span span = group.trace(Operation.GATHER, from.bytes());
        try {
            agreeOnRows(group, link.transport.meet(call, from, at), root, at);
            for (int peer = 0; peer < group.size(); peer++) {
                link.routes.send(peer, 0, peer == root ? from.count() : 0);
                if (isRoot) {
                    receivePart(group, link, peer, whole, at);
                } else {
                    link.routes.receive(peer, 0, 0, 0);
                }
            }
            link.transport.deliver(link.routes, to, at);
        } finally {
            span.end();
        }
        if (isRoot) {
            group.owner.target.writeBack(whole, at);
        }
    }

    public static void scatter(Group group, View whole, View shard, int root, @Nullable String at) {
        Link link = group.enter(Operation.SCATTER, at);
        CallSignature call = signRooted(Operation.SCATTER, group, link, shard, whole, root, at);
        boolean isRoot = group.rank(at) == root;
        ElementRun to = group.owner.target.write(shard, at);
        ElementRun from =
                isRoot ? source(group, link, whole, Parts.clashes(group, shard, whole, at), at) : group.owner.nothing;
        Span span = group.trace(Operation.SCATTER, to.bytes());
        try {
            int rows = agreeOnRows(group, link.transport.meet(call, from, at), root, at);
            Reductions.routeParts(group, link.routes, rows, Parts.rowLength(shard, at), 0, at);
            for (int peer = 0; peer < group.size(); peer++) {
                if (!isRoot) {
                    link.routes.send(peer, 0, 0);
                }
                if (peer != root) {
                    link.routes.receive(peer, 0, 0, 0);
                }
            }
            link.transport.deliver(link.routes, to, at);
        } finally {
            span.end();
        }
        group.owner.target.writeBack(shard, at);
    }

    public static void allToAll(Group group, View source, View target, @Nullable String at) {
        Link link = group.enter(Operation.ALL_TO_ALL, at);
        int size = group.size();
        if (!Parts.haveOneFormat(source, target, at) || !source.hasShapeOf(target) || source.size(0, at) % size != 0) {
            throw Fault.at(
                    at,
                    "allToAll needs tensors of one type and shape, with rows that divide by " + size
                            + " ranks, but has " + Parts.describe(source, at) + " and " + Parts.describe(target, at));
        }
        Parts.requireWholeBlocks(source, source.size(0, at), size, at);
        CallSignature call = Group.sign(link.call.begin(Operation.ALL_TO_ALL, group.context(), 0), source, at);
        ElementRun to = group.owner.target.write(target, at);
        ElementRun from = source(group, link, source, Overlap.mayOverlap(source, target), at);
        long part = from.count() / size;
        for (int peer = 0; peer < size; peer++) {
            link.routes.send(peer, peer * part, part);
            link.routes.receive(peer, group.rank(at) * part, part, peer * part);
        }
        run(group, link, call, from, to, at);
        group.owner.target.writeBack(target, at);
    }

    static void run(
            Group group, Link link, CallSignature call, ElementRun source, ElementRun target, @Nullable String at) {
        Span span = group.trace(call.operation(), Math.max(source.bytes(), target.bytes()));
        try {
            link.transport.meet(call, source, at);
            link.transport.deliver(link.routes, target, at);
        } finally {
            span.end();
        }
    }

    /** The elements to offer: a copy of them if the call overwrites them while others still read. */
    static ElementRun source(Group group, Link link, View tensor, boolean overwritten, @Nullable String at) {
        Staging staging = group.owner.source;
        return overwritten
                ? staging.copy(tensor.type(at), tensor, at)
                : staging.read(tensor, link.transport.sharesMemory(), at);
    }

    private static void receivePart(Group group, Link link, int peer, View whole, @Nullable String at) {
        long rowLength = Parts.rowLength(whole, at);
        int rows = whole.extent(0);
        link.routes.receive(
                peer,
                0,
                Parts.size(rows, peer, group.size()) * rowLength,
                Parts.start(rows, peer, group.size()) * rowLength);
    }

    /** Only the root knows the whole, so the row counts travel as own words. */
    private static CallSignature signRooted(
            Operation operation, Group group, Link link, View shard, View whole, int root, @Nullable String at) {
        group.requirePosition(root, "root", at);
        boolean isRoot = group.rank(at) == root;
        if (isRoot) {
            Parts.requireShard(operation, group, shard, whole, at);
        }
        return Group.sign(link.call.begin(operation, group.context(), root), shard, CallSignature.ANY, at)
                .addOwn(shard.size(0, at))
                .addOwn(isRoot ? whole.extent(0) : CallSignature.ANY);
    }

    /** Returns the rows of the whole; fails on every rank unless each shard is its part of them. */
    private static int agreeOnRows(Group group, CallSignature[] calls, int root, @Nullable String at) {
        int rows = calls[root].own(WHOLE_ROWS);
        for (int peer = 0; peer < calls.length; peer++) {
            if (calls[peer].own(SHARD_ROWS) != Parts.size(rows, peer, calls.length)) {
                throw wrongShards(group, calls, rows, at);
            }
        }
        return rows;
    }

    private static KernelException wrongShards(Group group, CallSignature[] calls, int rows, @Nullable String at) {
        StringBuilder text = new StringBuilder("the shards are not the parts of the root's " + rows + " rows:");
        for (int peer = 0; peer < calls.length; peer++) {
            text.append("\n  rank " + group.member(peer) + ": " + calls[peer] + " with " + calls[peer].own(SHARD_ROWS)
                    + " rows, for a part of " + Parts.size(rows, peer, calls.length));
        }
        return Failures.collective(at, text.toString());
    }
}
