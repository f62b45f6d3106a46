package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.Movements;
import io.tilewright.internal.ranks.algorithms.Pairs;
import io.tilewright.internal.ranks.algorithms.Reductions;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Communicator}, over views. */
public final class Collectives {
    private Collectives() {}

    public static int rank(@Nullable Communicator comm, @Nullable String at) {
        return Handles.group(comm, at).rank(at);
    }

    public static int size(@Nullable Communicator comm, @Nullable String at) {
        return Handles.group(comm, at).size();
    }

    public static boolean isMember(@Nullable Communicator comm, @Nullable String at) {
        return Handles.group(comm, at).isMember();
    }

    public static void allReduce(@Nullable Communicator comm, View tensor, @Nullable ReduceOp op, @Nullable String at) {
        Reductions.allReduce(Handles.group(comm, at), tensor, Handles.reduction(op, at), at);
    }

    public static void broadcast(@Nullable Communicator comm, View tensor, int root, @Nullable String at) {
        Movements.broadcast(Handles.group(comm, at), tensor, root, at);
    }

    public static void reduce(
            @Nullable Communicator comm, View tensor, @Nullable ReduceOp op, int root, @Nullable String at) {
        Reductions.reduce(Handles.group(comm, at), tensor, Handles.reduction(op, at), root, at);
    }

    public static void allGather(@Nullable Communicator comm, View shard, View whole, @Nullable String at) {
        Movements.allGather(Handles.group(comm, at), shard, whole, at);
    }

    public static void reduceScatter(
            @Nullable Communicator comm, View whole, View shard, @Nullable ReduceOp op, @Nullable String at) {
        Reductions.reduceScatter(Handles.group(comm, at), whole, shard, Handles.reduction(op, at), at);
    }

    public static void gather(@Nullable Communicator comm, View shard, View whole, int root, @Nullable String at) {
        Movements.gather(Handles.group(comm, at), shard, whole, root, at);
    }

    public static void scatter(@Nullable Communicator comm, View whole, View shard, int root, @Nullable String at) {
        Movements.scatter(Handles.group(comm, at), whole, shard, root, at);
    }

    public static void allToAll(@Nullable Communicator comm, View source, View target, @Nullable String at) {
        Movements.allToAll(Handles.group(comm, at), source, target, at);
    }

    public static void send(@Nullable Communicator comm, View tensor, int to, @Nullable String at) {
        Pairs.send(Handles.group(comm, at), tensor, to, at);
    }

    public static void recv(@Nullable Communicator comm, View tensor, int from, @Nullable String at) {
        Pairs.recv(Handles.group(comm, at), tensor, from, at);
    }

    public static void permute(
            @Nullable Communicator comm, View source, int to, View target, int from, @Nullable String at) {
        Pairs.permute(Handles.group(comm, at), source, to, target, from, at);
    }

    public static void barrier(@Nullable Communicator comm, @Nullable String at) {
        Handles.group(comm, at).barrier(at);
    }

    public static Communicator split(@Nullable Communicator comm, int color, int key, @Nullable String at) {
        return Handles.communicator(Handles.group(comm, at).split(color, key, at));
    }

    public static Communicator team(@Nullable Communicator comm, int[] ranks, @Nullable String at) {
        return Handles.communicator(Handles.group(comm, at).team(ranks, at));
    }
}
