package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.plain.Aggregate;
import io.tilewright.internal.plain.BinaryOperation;
import io.tilewright.internal.plain.Comparison;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.ValueType;

/**
 * An immutable 2-D value of booleans, from a comparison. It broadcasts as a {@link Tile} does, and chooses between tiles
 * of any type in {@code where}.
 */
public final class Mask {
    private final PlainTile elements;

    Mask(PlainTile elements) {
        this.elements = elements;
    }

    /** Returns where both masks hold. */
    public Mask and(Mask other) {
        return new Mask(elements.combine(BinaryOperation.AND, elements(other, "other")));
    }

    /** Returns where either mask holds. */
    public Mask or(Mask other) {
        return new Mask(elements.combine(BinaryOperation.OR, elements(other, "other")));
    }

    /** Returns where this mask does not hold. Because of NaN, {@code a.lt(b).not()} is not {@code a.ge(b)}. */
    public Mask not() {
        return new Mask(elements.compare(Comparison.EQ, PlainTile.scalar(ValueType.MASK, 0)));
    }

    /** Returns whether this mask holds anywhere. */
    public boolean any() {
        return count() > 0;
    }

    /** Returns whether this mask holds everywhere, which an empty one does. */
    public boolean all() {
        return !not().any();
    }

    /** Returns the number of elements that hold. A unit axis counts once. */
    public int count() {
        return (int) Aggregate.SUM.ofAll(elements);
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return elements.toString();
    }

    static PlainTile elements(Mask argument, String name) {
        return required(argument, name).elements;
    }
}
