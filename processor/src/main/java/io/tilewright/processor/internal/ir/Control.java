package io.tilewright.processor.internal.ir;

import java.util.Set;

/** Structured control flow. A loop's carried values come last among its operands, params and yields, and are its results. */
public enum Control implements Operation {
    /** Operand: the condition. Two regions, then and else, which yield the results. */
    IF(0, 0, 0),
    /** Operands: start, end. Param: the index, rising by one. Yield: whether to go on, false after a break. */
    FOR(2, 1, 1),
    /** Operand: whether to enter. Yield: whether to go round again. */
    WHILE(1, 0, 1),
    /**
     * Operands: communicator, shard, start and size of the whole's rows, transfer. Params: tensor, start and size of its
     * rows, owner.
     */
    STREAM(5, 4, 0),
    /** Operands: one to three block counts. Params: a block index for each. */
    GRID(0, 0, 0),
    /** One region, which holds only STAGE operations. */
    CONCURRENTLY(0, 0, 0),
    /** One region; located at the stage's lambda. */
    STAGE(0, 0, 0);

    private final int ownOperands;
    private final int ownParams;
    private final int ownYields;

    Control(int ownOperands, int ownParams, int ownYields) {
        this.ownOperands = ownOperands;
        this.ownParams = ownParams;
        this.ownYields = ownYields;
    }

    public boolean isLoop() {
        return this == FOR || this == WHILE || this == STREAM;
    }

    public int ownOperands() {
        return ownOperands;
    }

    public int ownParams() {
        return ownParams;
    }

    public int ownYields() {
        return ownYields;
    }

    @Override
    public Set<Effect> effects() {
        return switch (this) {
            case IF, FOR -> Set.of();
            // It may never end, which only an interrupt stops.
            case WHILE -> Set.of(Effect.FAILS);
            case STREAM, GRID, CONCURRENTLY, STAGE -> Set.of(Effect.FAILS, Effect.SYNCHRONIZES);
        };
    }
}
