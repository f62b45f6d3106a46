package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Spread;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One side of a resharding: a team, and the box of the whole tensor that each of its members holds. */
final class Side {
    private @Nullable Group team;
    private int spread;
    private int[] whole = {};
    private int axes;

    /** {@code how} is an axis or a code of {@link Spread}. */
    void set(Group group, int how) {
        team = group;
        spread = how;
    }

    /** The shape is the first {@code length} sizes. */
    void setWhole(int[] sizes, int length) {
        whole = sizes;
        axes = length;
    }

    Group team() {
        return Objects.requireNonNull(team);
    }

    int spread() {
        return spread;
    }

    void sign(CallSignature call) {
        call.addCommon(spread).addCommon(team().size()).addCommon(team().roster.hash);
    }

    @Override
    public String toString() {
        return Spread.describe(spread) + " on " + team;
    }

    boolean isSharded() {
        return spread >= 0;
    }

    int start(int member, int axis) {
        return axis == spread ? (int) Parts.start(whole[axis], member, team().size()) : 0;
    }

    int size(int member, int axis) {
        return axis == spread ? (int) Parts.size(whole[axis], member, team().size()) : whole[axis];
    }

    /**
     * Where, along the other side's axis, a member's box is cut for part {@code part} of that side. The part after the
     * last is cut at the end.
     */
    int cut(int member, Side other, int part) {
        int axis = other.spread;
        return Math.clamp((long) other.start(part, axis) - start(member, axis), 0, size(member, axis));
    }

    /** With a member's box cut for the other side and the pieces laid end to end, where the piece for a part starts. */
    long pieceStart(int member, Side other, int part) {
        return other.isSharded() ? elements(member, other.spread, cut(member, other, part)) : 0;
    }

    /** The elements that a member's box shares with the box of the other side's part. */
    long pieceCount(int member, Side other, int part) {
        return other.isSharded()
                ? pieceStart(member, other, part + 1) - pieceStart(member, other, part)
                : elements(member, Spread.REPLICATED, 0);
    }

    /** The elements of a member's box, were its size along {@code axis} the given one. */
    private long elements(int member, int axis, int size) {
        long count = 1;
        for (int each = 0; each < axes; each++) {
            count *= each == axis ? size : size(member, each);
        }
        return count;
    }
}
