package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.ranks.transport.Routes;
import io.tilewright.internal.trace.Span;
import org.jspecify.annotations.Nullable;

/** The collectives that fold, always in rank order. */
public final class Reductions {
    private Reductions() {}

    /**
     * Small tensors are folded by every rank. Of a large one each rank folds a part and hands the result to all, which
     * gives the same bits.
     */
    public static void allReduce(Group group, View tensor, ReduceOp reduction, @Nullable String at) {
        Link link = group.enter(Operation.ALL_REDUCE, at);
        CallSignature call = sign(link, Operation.ALL_REDUCE, group, 0, tensor, reduction, at);
        tensor.writable(at);
        Staging staging = group.owner.source;
        ElementRun elements = staging.read(tensor, link.transport.sharesMemory(), at);
        long count = elements.count();
        int size = group.size();
        boolean inParts = elements.bytes() > link.transport.carriedBytes();
        if (inParts) {
            routeParts(group, link.routes, count, 1, Parts.start(count, group.rank(at), size), at);
        } else {
            for (int peer = 0; peer < size; peer++) {
                link.routes.send(peer, 0, count);
                link.routes.receive(peer, 0, count, 0);
            }
        }
        run(group, link, call, elements, reduction, elements, inParts, at);
        staging.writeBack(tensor, at);
    }

    public static void reduce(Group group, View tensor, ReduceOp reduction, int root, @Nullable String at) {
        reduce(group, tensor, tensor, reduction, root, at);
    }

    /** Only the root has a target, of the source's type and shape. It is the source itself, or lies apart from it. */
    static void reduce(Group group, View source, View target, ReduceOp reduction, int root, @Nullable String at) {
        Link link = group.enter(Operation.REDUCE, at);
        group.requirePosition(root, "root", at);
        CallSignature call = sign(link, Operation.REDUCE, group, root, source, reduction, at);
        Rank rank = group.owner;
        boolean isRoot = group.rank(at) == root;
        ElementRun from = rank.source.read(source, link.transport.sharesMemory(), at);
        ElementRun to = isRoot ? rank.target.write(target, at) : from;
        for (int peer = 0; peer < group.size(); peer++) {
            link.routes.send(peer, 0, peer == root ? from.count() : 0);
            link.routes.receive(peer, 0, isRoot ? from.count() : 0, 0);
        }
        run(group, link, call, from, reduction, to, false, at);
        if (isRoot) {
            rank.target.writeBack(target, at);
        }
    }

    public static void reduceScatter(Group group, View whole, View shard, ReduceOp reduction, @Nullable String at) {
        Link link = group.enter(Operation.REDUCE_SCATTER, at);
        Parts.requireShard(Operation.REDUCE_SCATTER, group, shard, whole, at);
        CallSignature call = sign(link, Operation.REDUCE_SCATTER, group, 0, whole, reduction, at);
        Rank rank = group.owner;
        ElementRun to = rank.target.write(shard, at);
        ElementRun from = Parts.clashes(group, shard, whole, at)
                ? rank.source.copy(whole.type(at), whole, at)
                : rank.source.read(whole, link.transport.sharesMemory(), at);
        routeParts(group, link.routes, whole.extent(0), Parts.rowLength(whole, at), 0, at);
        run(group, link, call, from, reduction, to, false, at);
        rank.target.writeBack(shard, at);
    }

    /** Sends each peer its part of the rows, and receives this rank's part from each. */
    static void routeParts(Group group, Routes routes, long rows, long rowLength, long to, @Nullable String at) {
        int size = group.size();
        long ownStart = Parts.start(rows, group.rank(at), size) * rowLength;
        long ownCount = Parts.size(rows, group.rank(at), size) * rowLength;
        for (int peer = 0; peer < size; peer++) {
            routes.send(peer, Parts.start(rows, peer, size) * rowLength, Parts.size(rows, peer, size) * rowLength);
            routes.receive(peer, ownStart, ownCount, to);
        }
    }

    static void run(
            Group group,
            Link link,
            CallSignature call,
            ElementRun source,
            ReduceOp reduction,
            ElementRun target,
            boolean giveBack,
            @Nullable String at) {
        Span span = group.trace(call.operation(), source.bytes());
        try {
            link.transport.meet(call, source, at);
            link.transport.fold(link.routes, group.owner.fold.by(reduction), target, giveBack, at);
        } finally {
            span.end();
        }
    }

    private static CallSignature sign(
            Link link,
            Operation operation,
            Group group,
            int root,
            View tensor,
            ReduceOp reduction,
            @Nullable String at) {
        requireMeaning(reduction, tensor.type(at), at);
        return Group.sign(link.call.begin(operation, group.context(), root).reduction(reduction), tensor, at);
    }

    /** Fails where the reduction has no meaning for the type. */
    static void requireMeaning(ReduceOp reduction, DType type, @Nullable String at) {
        if (DTypes.hasBlocks(type)) {
            throw Fault.at(
                    at,
                    "a reduction cannot take " + type
                            + ", whose blocks would be quantized again; convert the tensor with to(F32)");
        }
        if (reduction == ReduceOp.AVG && DTypes.isInteger(type)) {
            throw Fault.at(at, "AVG is not for integers, and the tensor is " + type + ": use SUM and divide");
        }
    }
}
