package io.tilewright.internal.ranks.builtins;

import io.tilewright.collective.Communicator;
import io.tilewright.collective.Transfer;
import io.tilewright.internal.launch.Frame;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.algorithms.ShardTransfers;
import org.jspecify.annotations.Nullable;

/** A stream in pieces: open it, start each step ahead and in order, await it, and close it. */
public final class Streams {
    private Streams() {}

    /** Compares the ranks' calls, and moves nothing. */
    public static ShardStream open(
            Frame frame,
            @Nullable Communicator comm,
            View shard,
            int wholeStart,
            int wholeSize,
            Transfer transfer,
            @Nullable String at) {
        ShardTransfers transfers = ShardTransfers.open(
                Handles.group(comm, at), shard, wholeStart, wholeSize, Handles.required(transfer, "Transfer", at), at);
        ShardStream stream = (ShardStream) transfers.handle(ShardStream::new);
        stream.openedBy(frame.launch());
        return stream;
    }

    public static boolean isBroadcast(@Nullable Transfer transfer, @Nullable String at) {
        return Handles.required(transfer, "Transfer", at) == Transfer.BROADCAST;
    }

    public static int steps(ShardStream stream) {
        return stream.transfers.steps();
    }

    /** Does nothing for the root after the last. */
    public static void startBroadcast(ShardStream stream, int root, @Nullable String at) {
        stream.transfers.startBroadcast(root, at);
    }

    /** Step 0 needs no start, and the step after the last does nothing. */
    public static void startPermute(ShardStream stream, int step, @Nullable String at) {
        stream.transfers.startPermute(step, at);
    }

    /** The view is valid until the step after the next one starts. A step need not be awaited. */
    public static void await(View into, ShardStream stream, int step, @Nullable String at) {
        stream.transfers.await(into, step, at);
    }

    public static int owner(ShardStream stream, int step) {
        return stream.transfers.owner(step);
    }

    public static int rowsStart(ShardStream stream, int step) {
        return stream.transfers.rowsStart(step);
    }

    public static int rowsSize(ShardStream stream, int step) {
        return stream.transfers.rowsSize(step);
    }

    public static void close(ShardStream stream, @Nullable String at) {
        stream.transfers.close(at);
    }
}
