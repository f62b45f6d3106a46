package io.tilewright.loops.ir;

/** How an element lies in memory. A load widens a narrow integer to its lane, and a store keeps the lane's low bits. */
public enum Format {
    F32(Lane.F32, "float", 4),
    F64(Lane.F64, "double", 8),
    I32(Lane.I32, "int", 4),
    I64(Lane.I64, "long", 8),
    I16(Lane.I32, "short", 2),
    I8(Lane.I32, "byte", 1);

    private final Lane lane;
    private final String keyword;
    private final int bytes;

    Format(Lane lane, String keyword, int bytes) {
        this.lane = lane;
        this.keyword = keyword;
        this.bytes = bytes;
    }

    public static Format of(Lane lane) {
        return valueOf(lane.name());
    }

    public Lane lane() {
        return lane;
    }

    public String keyword() {
        return keyword;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isNarrow() {
        return bytes < lane.bytes();
    }
}
