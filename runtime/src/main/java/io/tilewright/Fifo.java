package io.tilewright;

import io.tilewright.internal.fault.Caller;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.plain.Extent;
import io.tilewright.internal.plain.FifoPlan;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.ValueType;

/**
 * A bounded queue of tiles between the stages of one {@code concurrently}, made by {@link Kernels#fifo}. Each end
 * belongs to one stage, and one stage may hold both. Sizes may vary from tile to tile, but axis kinds and
 * the type of tile may not.
 *
 * <p>A FIFO may have <i>lanes</i>, each a queue with all the slots and with ends of its own. In a kernel, lane counts
 * and lane indices are constants.
 */
public final class Fifo {
    private static final int WHOLE = -1;

    private final FifoPlan plan;
    private final int lane;

    private Fifo(FifoPlan plan, int lane) {
        this.plan = plan;
        this.lane = lane;
    }

    static Fifo withSlots(int slots) {
        if (slots <= 0) {
            throw Fault.at(null, "a FIFO needs at least one slot, but is given " + slots);
        }
        return new Fifo(new FifoPlan(Caller.place(), slots, FifoPlan.Kind.PLAIN, 1), WHOLE);
    }

    /**
     * Waits for a free slot, in every lane if this FIFO has lanes, and adds the tile. Fails outside a stage, and on a lane
     * of a fan-out.
     */
    public void push(Tile tile) {
        push(Tile.elements(tile, "tile"));
    }

    /** Pushes a tile of doubles, as {@link #push(Tile)} does one of floats. */
    public void push(DoubleTile tile) {
        push(DoubleTile.elements(tile, "tile"));
    }

    /** Pushes a tile of ints, as {@link #push(Tile)} does one of floats. */
    public void push(IntTile tile) {
        push(IntTile.elements(tile, "tile"));
    }

    /**
     * Waits for the oldest tile, returns it and frees its slot. If this FIFO is split, it waits for a tile in every lane
     * and joins them in lane order; their other axes must agree. Fails outside a stage, and on the whole of a fan-out.
     */
    public Tile pop() {
        return new Tile(pop(ValueType.FLOAT));
    }

    /** Like {@link #pop()}, for a FIFO of doubles. */
    public DoubleTile popDoubles() {
        return new DoubleTile(pop(ValueType.DOUBLE));
    }

    /** Like {@link #pop()}, for a FIFO of ints. */
    public IntTile popInts() {
        return new IntTile(pop(ValueType.INT));
    }

    /**
     * Returns a FIFO of {@code n} lanes, to use instead of this one. Lane i gets {@code part(i, n)} of the rows of a tile
     * that is pushed to the whole, even when that is empty; parts pushed to the lanes are popped from the whole as one
     * tile. The row axis must not be a unit axis.
     */
    public Fifo splitRows(int n) {
        return withLanes(FifoPlan.Kind.ROWS, n);
    }

    /** Like {@link #splitRows}, for columns. */
    public Fifo splitCols(int n) {
        return withLanes(FifoPlan.Kind.COLS, n);
    }

    /** Returns a FIFO of {@code n} lanes, to use instead of this one. Every lane pops every tile pushed to the whole. */
    public Fifo fanOut(int n) {
        return withLanes(FifoPlan.Kind.FAN_OUT, n);
    }

    /** Returns lane {@code i}, from 0, of a FIFO that has lanes. A lane cannot be split again. */
    public Fifo lane(int i) {
        if (lane != WHOLE || plan.kind() == FifoPlan.Kind.PLAIN) {
            throw Fault.at(null, this + " has no lanes; they come from splitRows, splitCols or fanOut");
        }
        if (i < 0 || i >= plan.lanes()) {
            throw Fault.at(null, plan + " has " + plan.lanes() + " lanes, so there is no lane " + i);
        }
        return new Fifo(plan, i);
    }

    /** Returns text that names the place where the FIFO was made. */
    @Override
    public String toString() {
        return lane == WHOLE ? plan.toString() : plan.describeLane(lane);
    }

    private void push(PlainTile tile) {
        if (lane != WHOLE && plan.kind() == FifoPlan.Kind.FAN_OUT) {
            throw Fault.at(null, plan + " is a fan-out, so it can be pushed only as a whole");
        }
        plan.push(lanes(), tile);
    }

    private PlainTile pop(ValueType type) {
        if (lane == WHOLE && plan.kind() == FifoPlan.Kind.FAN_OUT) {
            throw Fault.at(null, plan + " is a fan-out, so it can be popped only by lane");
        }
        return plan.pop(lanes(), type);
    }

    private Extent lanes() {
        return lane == WHOLE ? Extent.of(0, plan.lanes()) : Extent.at(lane);
    }

    private Fifo withLanes(FifoPlan.Kind kind, int n) {
        if (plan.kind() != FifoPlan.Kind.PLAIN) {
            throw Fault.at(null, this + " cannot be split again");
        }
        if (n <= 0) {
            throw Fault.at(null, "a FIFO needs at least one lane, but is given " + n);
        }
        return new Fifo(new FifoPlan(plan.place(), plan.slots(), kind, n), WHOLE);
    }
}
