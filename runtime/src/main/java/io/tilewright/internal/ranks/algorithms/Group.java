package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.BlockViews;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One rank's side of a communicator, of which it need not be a member. Any thread may ask about it. */
public final class Group {

    /** The most axes of a tensor in a collective; every size travels in the call's signature. */
    static final int MAX_AXES = 64;

    /** The own words of a team or a split: the rank's {@link Rank#nextIdentity} as a long, then a split's arguments. */
    private static final int IDENTITY = 0;

    private static final int COLOR = 2;
    private static final int KEY = 3;

    final Rank owner;
    final Roster roster;

    private final int[] members;
    private final int position;
    private final int context;

    /** {@code context} is the same on all members, and none of them has it for another communicator. */
    Group(Rank owner, Roster roster, int context) {
        this.owner = owner;
        this.roster = roster;
        this.context = context;
        members = roster.members;
        position = roster.positions[owner.worldRank()];
    }

    public int size() {
        return members.length;
    }

    public boolean isMember() {
        return position != Roster.OUTSIDE;
    }

    public int rank(@Nullable String at) {
        if (position == Roster.OUTSIDE) {
            throw Fault.at(
                    at,
                    "rank " + owner.worldRank() + " is not a member of the team " + Arrays.toString(members)
                            + "; outside a team only isMember(), size() and the placements work");
        }
        return position;
    }

    public boolean hasMembersOf(Group other) {
        return Arrays.equals(members, other.members);
    }

    @Override
    public String toString() {
        return "ranks " + Arrays.toString(members);
    }

    /** The rank in the world of a position. */
    int member(int peer) {
        return members[peer];
    }

    /** The position of a rank of the world, or a negative number. */
    int positionOf(int worldRank) {
        return roster.positions[worldRank];
    }

    int context() {
        return context;
    }

    /** {@code role} is like "root". */
    void requirePosition(int peer, String role, @Nullable String at) {
        if (peer < 0 || peer >= members.length) {
            throw Fault.at(at, "the " + role + " is " + peer + ", but the ranks are 0 to " + (members.length - 1));
        }
    }

    /** Checks that this rank may start a collective here and now, and returns what it needs for one. */
    Link enter(Operation operation, @Nullable String at) {
        owner.requireMayWait(operation, at);
        rank(at);
        owner.requireNoUnfinishedStream(operation, at);
        return roster.link();
    }

    Span trace(Operation operation, long bytes) {
        return Trace.collective(operation.label(), position, members.length, bytes);
    }

    /** Adds a tensor's type and shape to a call, with {@code rows} in place of the size of axis 0. */
    static CallSignature sign(CallSignature call, View tensor, int rows, @Nullable String at) {
        call.type(tensor.type(at)).turnedAxis(BlockViews.turnedAxis(tensor));
        for (int axis = 0, axes = axes(tensor, at); axis < axes; axis++) {
            call.addCommon(axis == 0 ? rows : tensor.extent(axis));
        }
        return call;
    }

    static CallSignature sign(CallSignature call, View tensor, @Nullable String at) {
        return sign(call, tensor, tensor.ndim(at) == 0 ? 0 : tensor.extent(0), at);
    }

    static int axes(View tensor, @Nullable String at) {
        requireAxes(tensor.ndim(at), at);
        return tensor.ndim(at);
    }

    static void requireAxes(int axes, @Nullable String at) {
        if (axes > MAX_AXES) {
            throw Fault.at(at, "a tensor that passes between ranks has at most " + MAX_AXES + " axes, not " + axes);
        }
    }

    public void barrier(@Nullable String at) {
        meet(enter(Operation.BARRIER, at).call.begin(Operation.BARRIER, context, 0), at);
    }

    public Group team(int[] ranks, @Nullable String at) {
        CallSignature call = enter(Operation.TEAM, at).call.begin(Operation.TEAM, context, 0);
        if (ranks.length == 0) {
            throw Fault.at(at, "a team needs at least one rank");
        }
        for (int i = 0; i < ranks.length; i++) {
            requirePosition(ranks[i], "rank of a team", at);
            for (int earlier = 0; earlier < i; earlier++) {
                if (ranks[earlier] == ranks[i]) {
                    throw Fault.at(at, "the team " + Arrays.toString(ranks) + " names rank " + ranks[i] + " twice");
                }
            }
            call.addCommon(ranks[i]);
        }
        return child(meet(offerIdentity(call), at), ranks, ranks.length);
    }

    public Group split(int color, int key, @Nullable String at) {
        CallSignature call = enter(Operation.SPLIT, at).call.begin(Operation.SPLIT, context, 0);
        CallSignature[] calls = meet(offerIdentity(call).addOwn(color).addOwn(key), at);
        int[] chosen = roster.chosen;
        int count = 0;
        for (int peer = 0; peer < calls.length; peer++) {
            if (calls[peer].own(COLOR) == color) {
                // An insertion sort keeps equal keys in rank order.
                int place = count++;
                for (; place > 0 && calls[chosen[place - 1]].own(KEY) > calls[peer].own(KEY); place--) {
                    chosen[place] = chosen[place - 1];
                }
                chosen[place] = peer;
            }
        }
        return child(calls, chosen, count);
    }

    /** A meeting at which no elements move. Call {@link #enter} first. */
    CallSignature[] meet(CallSignature call, @Nullable String at) {
        Span span = trace(call.operation(), 0);
        try {
            return roster.link().transport.meet(call, owner.nothing, at);
        } finally {
            span.end();
        }
    }

    private CallSignature offerIdentity(CallSignature call) {
        return call.addOwnLong(owner.nextIdentity);
    }

    /** A new communicator of some positions, with the first identity that none of the meeting's ranks has used. */
    private Group child(CallSignature[] calls, int[] peers, int count) {
        long identity = 0;
        for (CallSignature call : calls) {
            identity = Math.max(identity, call.ownLong(IDENTITY));
        }
        owner.nextIdentity = identity + 1;
        return new Group(owner, roster.child(peers, count), (int) identity);
    }
}
