package io.tilewright.collective;

import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.transport.Spread;

/**
 * How a tensor lies on a team: a whole copy on each member, a part on each, or a term of a reduction on each.
 *
 * @see Communicator#reshard
 */
public final class Placement {
    final Group team;
    final int spread;
    final ReduceOp reduction;

    Placement(Group team, int spread, ReduceOp reduction) {
        this.team = team;
        this.spread = spread;
        this.reduction = reduction;
    }

    @Override
    public String toString() {
        return Spread.describe(spread) + (spread == Spread.PARTIAL ? "(" + reduction + ")" : "") + " on " + team;
    }
}
