package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.memory.BlockFormat;
import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Failures;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the shape of the whole tensor of a resharding, which no single rank need know, from what each rank holds. */
@SuppressWarnings("EnumOrdinal") // Ordinals pass only between ranks that run the same build.
final class ReshardShapes {
    private static final DType[] TYPES = DType.values();

    /** The own words of a call are the type, the axis count, the turned block axis and the sizes of the source, then those of the target. */
    private static final int SIZES = 3;

    private final int[] whole = new int[Group.MAX_AXES];
    private DType type = DType.F32;
    private int turnedAxis;

    static void sign(CallSignature call, Side side, View tensor, @Nullable String at) {
        if (!side.team().isMember()) {
            call.addOwn(0).addOwn(0).addOwn(0);
            return;
        }
        if (side.isSharded()) {
            tensor.size(side.spread(), at);
        }
        int axes = Group.axes(tensor, at);
        call.addOwn(tensor.type(at).ordinal()).addOwn(axes).addOwn(BlockViews.turnedAxis(tensor));
        for (int axis = 0; axis < axes; axis++) {
            call.addOwn(tensor.extent(axis));
        }
    }

    DType type() {
        return type;
    }

    /** Gives both sides the whole shape; fails on every rank unless each tensor is its box of it. */
    void agree(Group comm, CallSignature[] calls, Side from, Side to, @Nullable String at) {
        CallSignature first = callOf(comm, calls, from, 0);
        type = TYPES[first.own(0)];
        int axes = first.own(1);
        turnedAxis = first.own(2);
        for (int axis = 0; axis < axes; axis++) {
            whole[axis] = first.own(SIZES + axis);
        }
        if (from.isSharded()) {
            long size = 0;
            for (int member = 0; member < from.team().size(); member++) {
                size += callOf(comm, calls, from, member).own(SIZES + from.spread());
            }
            whole[from.spread()] = (int) Math.min(size, Integer.MAX_VALUE);
        }
        from.setWhole(whole, axes);
        to.setWhole(whole, axes);
        if (!fits(comm, calls, from, false, axes) || !fits(comm, calls, to, true, axes)) {
            throw misfit(comm, calls, from, to, axes, at);
        }
    }

    private boolean fits(Group comm, CallSignature[] calls, Side side, boolean isTarget, int axes) {
        boolean fits = true;
        for (int member = 0; fits && member < side.team().size(); member++) {
            CallSignature call = callOf(comm, calls, side, member);
            int first = firstWord(call, isTarget);
            fits = call.own(first) == type.ordinal()
                    && call.own(first + 1) == axes
                    && call.own(first + 2) == turnedAxis;
            for (int axis = 0; fits && axis < axes; axis++) {
                fits = call.own(first + SIZES + axis) == side.size(member, axis);
            }
        }
        return fits;
    }

    private static int firstWord(CallSignature call, boolean isTarget) {
        return isTarget ? SIZES + call.own(1) : 0;
    }

    private static CallSignature callOf(Group comm, CallSignature[] calls, Side side, int member) {
        return calls[comm.positionOf(side.team().member(member))];
    }

    private KernelException misfit(
            Group comm, CallSignature[] calls, Side from, Side to, int axes, @Nullable String at) {
        StringBuilder text = new StringBuilder("the tensors of " + calls[0] + " are not their ranks' parts of one "
                + BlockViews.describe(type, turnedAxis) + " " + Arrays.toString(Arrays.copyOf(whole, axes))
                + (cutsBlocks(from, axes) || cutsBlocks(to, axes)
                        ? ", whose shards would cut a block of " + BlockFormat.LENGTH + " elements:"
                        : ":"));
        for (int peer = 0; peer < calls.length; peer++) {
            int rank = comm.member(peer);
            text.append("\n  rank " + rank + ": source " + describe(calls[peer], from, rank, false) + ", target "
                    + describe(calls[peer], to, rank, true));
        }
        return Failures.collective(at, text.toString());
    }

    private boolean cutsBlocks(Side side, int axes) {
        int blockAxis = turnedAxis == BlockViews.NONE ? axes - 1 : turnedAxis;
        return DTypes.hasBlocks(type)
                && side.spread() == blockAxis
                && whole[blockAxis] % (side.team().size() * BlockFormat.LENGTH) != 0;
    }

    private static String describe(CallSignature call, Side side, int rank, boolean isTarget) {
        if (side.team().positionOf(rank) < 0) {
            return "none";
        }
        int first = firstWord(call, isTarget);
        int[] shape = new int[call.own(first + 1)];
        Arrays.setAll(shape, axis -> call.own(first + SIZES + axis));
        return BlockViews.describe(TYPES[call.own(first)], call.own(first + 2)) + " " + Arrays.toString(shape);
    }
}
