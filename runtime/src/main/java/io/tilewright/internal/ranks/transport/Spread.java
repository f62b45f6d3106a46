package io.tilewright.internal.ranks.transport;

/** How a placement stands in a call: as the axis it is sharded along, or as one of two negative codes. */
public final class Spread {
    public static final int REPLICATED = -1;
    public static final int PARTIAL = -2;

    private Spread() {}

    public static String describe(int spread) {
        return switch (spread) {
            case REPLICATED -> "replicated";
            case PARTIAL -> "partial";
            default -> "sharded(" + spread + ")";
        };
    }

    /** {@code hash} tells teams of one size apart. */
    static String describe(int spread, int teamSize, int hash) {
        return describe(spread) + " on team " + Integer.toHexString(hash) + " of " + teamSize;
    }
}
