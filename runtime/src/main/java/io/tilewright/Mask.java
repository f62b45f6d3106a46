package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

/** An immutable 2-D value of booleans, from a comparison, for {@code where}. It broadcasts as a {@link Tile} does. */
public final class Mask {
    private final TileShape shape;
    private final boolean[] values;

    private Mask(TileShape shape, boolean[] values) {
        this.shape = shape;
        this.values = values;
    }

    /** Returns where both masks hold. */
    public Mask and(Mask other) {
        return generate(shape.broadcast(required(other, "other").shape, "and"), (i, j) -> at(i, j) && other.at(i, j));
    }

    /** Returns where either mask holds. */
    public Mask or(Mask other) {
        return generate(shape.broadcast(required(other, "other").shape, "or"), (i, j) -> at(i, j) || other.at(i, j));
    }

    /** Returns where this mask does not hold. Because of NaN, {@code a.lt(b).not()} is not {@code a.ge(b)}. */
    public Mask not() {
        return generate(shape, (i, j) -> !at(i, j));
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return shape.show("Mask", index -> values[index]);
    }

    static Mask generate(TileShape shape, Elements elements) {
        boolean[] values = shape.allocate(boolean[]::new);
        shape.forEach((i, j) -> values[shape.index(i, j)] = elements.at(i, j));
        return new Mask(shape, values);
    }

    TileShape shape() {
        return shape;
    }

    boolean at(int i, int j) {
        return values[shape.index(i, j)];
    }

    interface Elements {
        boolean at(int i, int j);
    }
}
