package io.tilewright.internal.plain;

/** What a FIFO and its lanes share. The tiles are in {@link FifoQueues}, which last for one run. */
public record FifoPlan(String place, int slots, Kind kind, int lanes) {
    public enum Kind {
        PLAIN,
        ROWS,
        COLS,
        FAN_OUT
    }

    /** Pushes, for the stage that this thread is, to the given lanes: all of them, or one. */
    public void push(Extent targets, PlainTile tile) {
        PlainStage stage = PlainStage.current("push");
        stage.queues(this).push(stage, targets, tile);
    }

    public PlainTile pop(Extent sources, ValueType type) {
        PlainStage stage = PlainStage.current("pop");
        return stage.queues(this).pop(stage, sources, type);
    }

    public String describeLane(int lane) {
        return kind == Kind.PLAIN ? toString() : "lane " + lane + " of " + this;
    }

    @Override
    public String toString() {
        return "the FIFO made at " + place;
    }
}
