package io.tilewright.internal.ranks.builtins;

import static io.tilewright.internal.ranks.algorithms.Resharding.requireAxis;
import static io.tilewright.internal.ranks.transport.Spread.PARTIAL;
import static io.tilewright.internal.ranks.transport.Spread.REPLICATED;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Resharding;
import org.jspecify.annotations.Nullable;

/** One built-in for each cell of the resharding table. Each runs the collective that it names, or fails. */
public final class Reshards {
    private Reshards() {}

    /** The same on every rank, in the teams or not. */
    public static boolean sameTeam(Communicator a, Communicator b, @Nullable String at) {
        return Handles.group(a, at).hasMembersOf(Handles.group(b, at));
    }

    public static void copy(
            Communicator comm, View source, Communicator from, View target, Communicator to, @Nullable String at) {
        between(comm, from, REPLICATED, to, REPLICATED, at).copy(source, target, at);
    }

    public static void broadcast(
            Communicator comm, View source, Communicator from, View target, Communicator to, @Nullable String at) {
        between(comm, from, REPLICATED, to, REPLICATED, at).sendCopies(source, target, at);
    }

    public static void localSlice(
            Communicator comm,
            View source,
            Communicator from,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, REPLICATED, to, requireAxis(toAxis, at), at).localSlice(source, target, at);
    }

    public static void scatter(
            Communicator comm,
            View source,
            Communicator from,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, REPLICATED, to, requireAxis(toAxis, at), at).sendCopies(source, target, at);
    }

    public static void allGather(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            @Nullable String at) {
        between(comm, from, requireAxis(fromAxis, at), to, REPLICATED, at).tradeShards(source, target, at);
    }

    public static void gather(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            @Nullable String at) {
        between(comm, from, requireAxis(fromAxis, at), to, REPLICATED, at).sendShards(source, target, at);
    }

    public static void copyShard(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, requireAxis(fromAxis, at), to, requireAxis(toAxis, at), at)
                .copy(source, target, at);
    }

    public static void allToAll(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, requireAxis(fromAxis, at), to, requireAxis(toAxis, at), at)
                .tradeShards(source, target, at);
    }

    public static void sendAndReceive(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, requireAxis(fromAxis, at), to, requireAxis(toAxis, at), at)
                .sendShards(source, target, at);
    }

    public static void allReduce(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            @Nullable String at) {
        between(comm, from, PARTIAL, to, REPLICATED, at).allReduce(source, Handles.reduction(op, at), target, at);
    }

    public static void reduceBroadcast(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            @Nullable String at) {
        between(comm, from, PARTIAL, to, REPLICATED, at).reduceThenSend(source, Handles.reduction(op, at), target, at);
    }

    public static void reduceScatter(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, PARTIAL, to, requireAxis(toAxis, at), at)
                .reduceScatter(source, Handles.reduction(op, at), target, at);
    }

    public static void reduceThenScatter(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        between(comm, from, PARTIAL, to, requireAxis(toAxis, at), at)
                .reduceThenSend(source, Handles.reduction(op, at), target, at);
    }

    private static Resharding between(
            Communicator comm, Communicator from, int fromSpread, Communicator to, int toSpread, @Nullable String at) {
        return Resharding.between(
                Handles.group(comm, at), Handles.group(from, at), fromSpread, Handles.group(to, at), toSpread, at);
    }
}
