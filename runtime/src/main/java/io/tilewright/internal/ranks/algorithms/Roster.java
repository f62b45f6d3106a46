package io.tilewright.internal.ranks.algorithms;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of ranks, as one rank of the world sees it, with what all communicators that were made alike share. Rosters are
 * kept, so that making the same team in a loop costs little.
 */
final class Roster {
    static final int OUTSIDE = -1;

    /** Ranks of the world, in the order of their positions. */
    final int[] members;

    /** The position of each rank of the world, or {@link #OUTSIDE}. */
    final int[] positions;

    /** The same on all ranks for the same members. */
    final int hash;

    final Deque<ShardTransfers> idleStreams = new ArrayDeque<>();

    /** Where a split sorts the positions of its color. */
    final int[] chosen;

    private final Rank owner;
    private final List<Roster> children = new ArrayList<>();
    private @Nullable Link link;

    Roster(Rank owner, int[] members) {
        this.owner = owner;
        this.members = members;
        positions = new int[owner.worldSize()];
        Arrays.fill(positions, OUTSIDE);
        int mixed = members.length;
        for (int i = 0; i < members.length; i++) {
            positions[members[i]] = i;
            mixed = Integer.rotateLeft((mixed ^ members[i]) * 0x9E3779B1, 15);
        }
        hash = mixed;
        chosen = new int[members.length];
    }

    /** Only for a member. */
    Link link() {
        if (link == null) {
            link = owner.link(members);
        }
        return link;
    }

    /** The roster of the first {@code count} of some positions. */
    Roster child(int[] peers, int count) {
        for (int i = 0; i < children.size(); i++) {
            if (isChild(children.get(i), peers, count)) {
                return children.get(i);
            }
        }
        int[] ranks = new int[count];
        Arrays.setAll(ranks, i -> members[peers[i]]);
        children.add(new Roster(owner, ranks));
        return children.getLast();
    }

    private boolean isChild(Roster child, int[] peers, int count) {
        boolean same = child.members.length == count;
        for (int i = 0; same && i < count; i++) {
            same = child.members[i] == members[peers[i]];
        }
        return same;
    }
}
