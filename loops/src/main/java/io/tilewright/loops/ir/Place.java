package io.tilewright.loops.ir;

/**
 * An element in memory.
 *
 * @param start uniform: an index, or a segment's offset in bytes
 * @param position a number of elements after the start: uniform, or the position of the enclosing run
 */
public record Place(Memory memory, Format format, Expr start, Expr position) {
    public boolean isVarying() {
        return position.type().varying();
    }

    public Expr load() {
        return new Expr.Load(this);
    }

    /** The same bytes of a segment, read in another format. */
    public Place as(Format other) {
        return new Place(memory, other, start, position);
    }

    public Place withPosition(Expr other) {
        return new Place(memory, format, start, other);
    }

    /** The place whose start lies so many elements further on. */
    public Place plus(Expr elements) {
        if (elements.equals(Expr.of(0))) {
            return this;
        }
        Expr distance = elements;
        if (memory.kind().start() == Lane.I64) {
            distance = format.bytes() == 1
                    ? elements.to(Lane.I64)
                    : elements.to(Lane.I64).mul(format.bytes());
        }
        return new Place(memory, format, start.equals(Expr.of(0)) ? distance : start.add(distance), position);
    }
}
