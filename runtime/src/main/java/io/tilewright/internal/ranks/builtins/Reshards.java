package io.tilewright.internal.ranks.builtins;

import static io.tilewright.collective.ReduceOp.SUM;
import static io.tilewright.internal.ranks.algorithms.Resharding.requireAxis;
import static io.tilewright.internal.ranks.transport.Spread.PARTIAL;
import static io.tilewright.internal.ranks.transport.Spread.REPLICATED;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Resharding;
import org.jspecify.annotations.Nullable;

/**
 * One built-in for each cell of the resharding table, so that generated code names the collective. All share {@link Resharding} with the plain Java run, which derives that collective's routes from the two placements.
 */
public final class Reshards {
    private Reshards() {}

    /** The same on every rank, in the teams or not. */
    public static boolean sameTeam(Communicator a, Communicator b, @Nullable String at) {
        return Handles.group(a, at).hasMembersOf(Handles.group(b, at));
    }

    public static boolean sameAxis(int a, int b) {
        return a == b;
    }

    public static void copy(
            Communicator comm, View source, Communicator from, View target, Communicator to, @Nullable String at) {
        run(comm, source, from, REPLICATED, SUM, target, to, REPLICATED, at);
    }

    public static void broadcast(
            Communicator comm, View source, Communicator from, View target, Communicator to, @Nullable String at) {
        run(comm, source, from, REPLICATED, SUM, target, to, REPLICATED, at);
    }

    public static void localSlice(
            Communicator comm,
            View source,
            Communicator from,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        run(comm, source, from, REPLICATED, SUM, target, to, requireAxis(toAxis, at), at);
    }

    public static void scatter(
            Communicator comm,
            View source,
            Communicator from,
            View target,
            Communicator to,
            int toAxis,
            @Nullable String at) {
        run(comm, source, from, REPLICATED, SUM, target, to, requireAxis(toAxis, at), at);
    }

    public static void allGather(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            @Nullable String at) {
        run(comm, source, from, requireAxis(fromAxis, at), SUM, target, to, REPLICATED, at);
    }

    public static void gather(
            Communicator comm,
            View source,
            Communicator from,
            int fromAxis,
            View target,
            Communicator to,
            @Nullable String at) {
        run(comm, source, from, requireAxis(fromAxis, at), SUM, target, to, REPLICATED, at);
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
        run(comm, source, from, requireAxis(fromAxis, at), SUM, target, to, requireAxis(toAxis, at), at);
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
        run(comm, source, from, requireAxis(fromAxis, at), SUM, target, to, requireAxis(toAxis, at), at);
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
        run(comm, source, from, requireAxis(fromAxis, at), SUM, target, to, requireAxis(toAxis, at), at);
    }

    public static void allReduce(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            @Nullable String at) {
        run(comm, source, from, PARTIAL, Handles.reduction(op, at), target, to, REPLICATED, at);
    }

    public static void reduceBroadcast(
            Communicator comm,
            View source,
            Communicator from,
            ReduceOp op,
            View target,
            Communicator to,
            @Nullable String at) {
        run(comm, source, from, PARTIAL, Handles.reduction(op, at), target, to, REPLICATED, at);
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
        run(comm, source, from, PARTIAL, Handles.reduction(op, at), target, to, requireAxis(toAxis, at), at);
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
        run(comm, source, from, PARTIAL, Handles.reduction(op, at), target, to, requireAxis(toAxis, at), at);
    }

    private static void run(
            Communicator comm,
            View source,
            Communicator from,
            int fromSpread,
            ReduceOp reduction,
            View target,
            Communicator to,
            int toSpread,
            @Nullable String at) {
        Resharding.reshard(
                Handles.group(comm, at),
                source,
                Handles.group(from, at),
                fromSpread,
                reduction,
                target,
                Handles.group(to, at),
                toSpread,
                at);
    }
}
