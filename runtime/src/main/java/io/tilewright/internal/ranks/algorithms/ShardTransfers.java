package io.tilewright.internal.ranks.algorithms;

import io.tilewright.collective.Transfer;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Feed;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One stream: an all-gather in steps, each of which is started ahead and awaited later. Steps start in order. It is
 * reused once closed, and only the rank's own thread uses it.
 */
public final class ShardTransfers {
    private Group group;
    private final Staging staging = new Staging();
    private final BlockOrder order = new BlockOrder();

    private final ElementRun own = new ElementRun();
    private final Span[] inFlight = {Span.NONE, Span.NONE};
    private @Nullable Object handle;
    private @Nullable Link link;
    private @Nullable Feed feed;
    private Span whole = Span.NONE;
    private int[] shape = {};
    private int turnedAxis;
    private long rowLength;
    private int self;
    private int wholeStart;
    private int wholeSize;
    private Transfer transfer = Transfer.BROADCAST;
    private boolean unfinished;

    private ShardTransfers(Group group) {
        this.group = group;
    }

    public static void requireShard(Group group, View shard, int wholeSize, @Nullable String at) {
        Parts.requireWholeBlocks(shard, wholeSize, group.size(), at);
        long rows = Parts.size(wholeSize, group.rank(at), group.size());
        if (shard.size(0, at) != rows) {
            throw Fault.at(
                    at,
                    "the shard of a stream has " + shard.size(0, at) + " rows, but part " + group.rank(at) + " of "
                            + group.size() + " of " + wholeSize + " rows has " + rows);
        }
    }

    public static ShardTransfers open(
            Group group, View shard, int wholeStart, int wholeSize, Transfer transfer, @Nullable String at) {
        Operation operation = operationOf(transfer);
        Link link = group.enter(operation, at);
        requireShard(group, shard, wholeSize, at);
        CallSignature call = Group.sign(link.call.begin(operation, group.context(), 0), shard, wholeSize, at);
        Deque<ShardTransfers> idle = group.roster.idleStreams;
        ShardTransfers stream = idle.isEmpty() ? new ShardTransfers(group) : idle.pop();
        stream.group = group;
        ElementRun elements =
                stream.staging.read(stream.order.blocksLast(shard, at), link.transport.sharesMemory(), at);
        stream.own.set(elements, 0, elements.count());
        stream.takeShapeOf(shard, at);
        stream.rowLength = Parts.rowLength(shard, at);
        stream.self = group.rank(at);
        stream.wholeStart = wholeStart;
        stream.wholeSize = wholeSize;
        stream.transfer = transfer;
        stream.link = link;
        stream.feed = link.transport.openFeed(call, stream.own, at);
        stream.whole = group.trace(operation, DTypes.bytes(elements.type(), wholeSize * stream.rowLength));
        return stream;
    }

    /** The one object that stands for this stream in generated code. */
    public Object handle(Function<ShardTransfers, Object> make) {
        if (handle == null) {
            handle = make.apply(this);
        }
        return handle;
    }

    public boolean isOpen() {
        return feed != null;
    }

    /** Makes the rank's collectives fail until this stream is closed. */
    public void markUnfinished() {
        if (isOpen() && !unfinished) {
            unfinished = true;
            group.owner.countUnfinishedStream(1);
        }
    }

    public int steps() {
        return group.size();
    }

    public int owner(int step) {
        return transfer == Transfer.BROADCAST ? step : (self + step) % steps();
    }

    public int rowsStart(int step) {
        return wholeStart + (int) Parts.start(wholeSize, owner(step), steps());
    }

    public int rowsSize(int step) {
        return (int) Parts.size(wholeSize, owner(step), steps());
    }

    /** Starts the root's sends to all, or this rank's receive from it. There is nothing to start after the last root. */
    public void startBroadcast(int root, @Nullable String at) {
        Feed open = feedOf(Transfer.BROADCAST, at);
        if (root == self) {
            for (int distance = 1; distance < steps(); distance++) {
                open.startSend((self + distance) % steps(), at);
            }
        } else if (root < steps()) {
            startReceive(open, "broadcast", root, at);
        }
    }

    /** Starts a receive from the rank {@code step} ahead, and a send to the one as far behind. Steps count from 1. */
    public void startPermute(int step, @Nullable String at) {
        Feed open = feedOf(Transfer.PERMUTE, at);
        if (step < steps()) {
            startReceive(open, "permute", step, at);
            open.startSend((self - step + steps()) % steps(), at);
        }
    }

    private void startReceive(Feed open, String name, int step, @Nullable String at) {
        long count = rowsSize(step) * rowLength;
        endTransfer(step & 1);
        inFlight[step & 1] = Trace.transfer(name, owner(step), DTypes.bytes(own.type(), count));
        open.startReceive(step & 1, owner(step), count, at);
    }

    /** Makes {@code into} the step's shard, read-only. */
    public void await(View into, int step, @Nullable String at) {
        Feed open = feed(at);
        ElementRun shard = owner(step) == self ? own : open.await(step & 1, at);
        endTransfer(step & 1);
        int last = shape.length - 1;
        shape[turnedAxis == 0 ? last : 0] = rowsSize(step);
        shard.view(into, shape, at);
        if (turnedAxis != BlockViews.NONE) {
            into.exchange(turnedAxis, last);
        }
        into.forbidWrites();
    }

    public void close(@Nullable String at) {
        try {
            feed(at).close(Objects.requireNonNull(link).call.begin(Operation.STREAM_END, group.context(), 0), at);
        } finally {
            endTransfer(0);
            endTransfer(1);
            whole.end();
        }
        feed = null;
        if (unfinished) {
            unfinished = false;
            group.owner.countUnfinishedStream(-1);
        }
        group.roster.idleStreams.push(this);
    }

    /** The shape is the one that the shard travels in. */
    private void takeShapeOf(View shard, @Nullable String at) {
        if (shape.length != shard.ndim(at)) {
            shape = new int[shard.ndim(at)];
        }
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = shard.extent(axis);
        }
        turnedAxis = BlockViews.turnedAxis(shard);
        if (turnedAxis != BlockViews.NONE) {
            shape[turnedAxis] = shard.extent(shape.length - 1);
            shape[shape.length - 1] = shard.extent(turnedAxis);
        }
    }

    private static Operation operationOf(Transfer transfer) {
        return transfer == Transfer.BROADCAST ? Operation.BROADCAST_STREAM : Operation.PERMUTE_STREAM;
    }

    /** Starting the other kind of transfer would bring shards under the wrong owners' names. */
    private Feed feedOf(Transfer started, @Nullable String at) {
        if (started != transfer) {
            throw new IllegalStateException(at + ": a stream by " + transfer + " cannot start a " + started);
        }
        return feed(at);
    }

    private Feed feed(@Nullable String at) {
        group.owner.requireMayWait(operationOf(transfer), at);
        return Objects.requireNonNull(feed);
    }

    private void endTransfer(int buffer) {
        inFlight[buffer].end();
        inFlight[buffer] = Span.NONE;
    }
}
