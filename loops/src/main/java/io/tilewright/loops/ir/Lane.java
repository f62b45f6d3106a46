package io.tilewright.loops.ir;

/** The type of one element in a register. */
public enum Lane {
    F32("float", 4),
    F64("double", 8),
    I32("int", 4),
    I64("long", 8);

    private final String keyword;
    private final int bytes;

    Lane(String keyword, int bytes) {
        this.keyword = keyword;
        this.bytes = bytes;
    }

    public String keyword() {
        return keyword;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isInteger() {
        return this == I32 || this == I64;
    }

    /** The other lane of the same size, which holds this one's bits. */
    public Lane reinterpreted() {
        return switch (this) {
            case F32 -> I32;
            case F64 -> I64;
            case I32 -> F32;
            case I64 -> F64;
        };
    }
}
