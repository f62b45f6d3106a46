package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.Call;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One rank's side of a communicator, of which it need not be a member. Any thread may ask about it. */
public final class Group {
    private static final int OUTSIDE = -1;

    /** The most axes of a tensor in a collective; every size travels in the call's signature. */
    private static final int MAX_AXES = 64;

    final Rank owner;
    final Deque<ShardTransfers> idleStreams = new ArrayDeque<>();

    private final int[] members;
    private final int[] positions;
    private final int position;
    private final int context;
    private final List<Group> children = new ArrayList<>();
    private final int[] chosen;
    private @Nullable Link link;
    private @Nullable Object handle;

    /** {@code members} are ranks of the world. */
    Group(Rank owner, int[] members) {
        this.owner = owner;
        this.members = members;
        positions = new int[owner.worldSize()];
        Arrays.fill(positions, OUTSIDE);
        int hash = members.length;
        for (int i = 0; i < members.length; i++) {
            positions[members[i]] = i;
            hash = Integer.rotateLeft((hash ^ members[i]) * 0x9E3779B1, 15);
        }
        position = positions[owner.worldRank()];
        context = hash;
        chosen = new int[members.length];
    }

    /** The one public object that stands for this group. */
    public Object handle(Function<Group, Object> make) {
        if (handle == null) {
            handle = make.apply(this);
        }
        return handle;
    }

    public int size() {
        return members.length;
    }

    public boolean isMember() {
        return position != OUTSIDE;
    }

    public int rank(@Nullable String at) {
        if (position == OUTSIDE) {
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
        return positions[worldRank];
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
        if (link == null) {
            link = owner.link(members);
        }
        return link;
    }

    Span trace(Operation operation, long bytes) {
        return Trace.collective(operation.label(), position, members.length, bytes);
    }

    /** Adds a tensor's type and shape to a call, with {@code rows} in place of the size of axis 0. */
    static Call sign(Call call, View tensor, int rows, @Nullable String at) {
        call.type(tensor.type(at));
        for (int axis = 0, axes = axes(tensor, at); axis < axes; axis++) {
            call.addCommon(axis == 0 ? rows : tensor.extent(axis));
        }
        return call;
    }

    static Call sign(Call call, View tensor, @Nullable String at) {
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
        Call call = enter(Operation.TEAM, at).call.begin(Operation.TEAM, context, 0);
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
        meet(call, at);
        return child(ranks, ranks.length);
    }

    public Group split(int color, int key, @Nullable String at) {
        Call call = enter(Operation.SPLIT, at).call.begin(Operation.SPLIT, context, 0);
        Call[] calls = meet(call.addOwn(color).addOwn(key), at);
        int count = 0;
        for (int peer = 0; peer < calls.length; peer++) {
            if (calls[peer].own(0) == color) {
                // An insertion sort keeps equal keys in rank order.
                int place = count++;
                for (; place > 0 && calls[chosen[place - 1]].own(1) > calls[peer].own(1); place--) {
                    chosen[place] = chosen[place - 1];
                }
                chosen[place] = peer;
            }
        }
        return child(chosen, count);
    }

    /** A meeting at which no elements move. Call {@link #enter} first. */
    Call[] meet(Call call, @Nullable String at) {
        Span span = trace(call.operation(), 0);
        try {
            return Objects.requireNonNull(link).transport.meet(call, owner.nothing, at);
        } finally {
            span.end();
        }
    }

    /** The group of some positions. Groups are kept, so that making the same team in a loop allocates nothing. */
    private Group child(int[] peers, int count) {
        for (int i = 0; i < children.size(); i++) {
            if (isChild(children.get(i), peers, count)) {
                return children.get(i);
            }
        }
        int[] ranks = new int[count];
        Arrays.setAll(ranks, i -> members[peers[i]]);
        children.add(new Group(owner, ranks));
        return children.getLast();
    }

    private boolean isChild(Group child, int[] peers, int count) {
        boolean same = child.size() == count;
        for (int i = 0; same && i < count; i++) {
            same = child.members[i] == members[peers[i]];
        }
        return same;
    }
}
