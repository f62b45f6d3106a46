package io.tilewright.loops.ir;

/** Something that a procedure loads from or stores to, equal by identity. */
public final class Memory {
    public enum Kind {
        /** A parameter: an array of the format. Starts count elements. */
        ARRAY,
        /** A parameter: a segment, which for the vector form must be native. Starts count bytes, in longs. */
        SEGMENT,
        /** A parameter: a tile's buffer, whose rows lie in an array of the format. */
        TILE,
        /** A parameter: a tile's buffer, whose rows lie in an array or in native memory. Starts count bytes, in longs. */
        ANY_TILE,
        /** An array of the calling thread, in which the scalar form keeps what would be the lanes of a fold. */
        PARTIALS;

        public boolean isTile() {
            return this == TILE || this == ANY_TILE;
        }

        /** The lane of its starts. */
        public Lane start() {
            return this == SEGMENT || this == ANY_TILE ? Lane.I64 : Lane.I32;
        }
    }

    private final String name;
    private final Format format;
    private final Kind kind;

    public Memory(String name, Format format, Kind kind) {
        this.name = name;
        this.format = format;
        this.kind = kind;
    }

    public String name() {
        return name;
    }

    public Format format() {
        return format;
    }

    public Kind kind() {
        return kind;
    }

    /** One element. */
    public Place at(Expr start) {
        return at(start, Expr.of(0));
    }

    /** The element that lies {@code position} elements after {@code start}. With a run's position, they vary. */
    public Place at(Expr start, Expr position) {
        return new Place(this, format, start, position);
    }

    /** The start that lies so many elements after another. */
    public Expr advance(Expr start, Expr elements) {
        return at(start).plus(elements).start();
    }
}
