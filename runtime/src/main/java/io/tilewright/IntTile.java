package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import java.util.function.IntBinaryOperator;

/**
 * An immutable 2-D value of ints, for indices and the masks made from them. Its axes broadcast as a {@link Tile}'s do.
 * Arithmetic is Java's: it wraps around, and dividing an element by zero throws {@link ArithmeticException}.
 */
public final class IntTile {
    private final TileShape shape;
    private final int[] values;

    private IntTile(TileShape shape, int[] values) {
        this.shape = shape;
        this.values = values;
    }

    /** Returns this tile plus {@code other}. */
    public IntTile add(IntTile other) {
        return combine("add", other, (a, b) -> a + b);
    }

    /** Returns this tile plus {@code value}. */
    public IntTile add(int value) {
        return add(scalar(value));
    }

    /** Returns this tile minus {@code other}. */
    public IntTile sub(IntTile other) {
        return combine("sub", other, (a, b) -> a - b);
    }

    /** Returns this tile minus {@code value}. */
    public IntTile sub(int value) {
        return sub(scalar(value));
    }

    /** Returns this tile times {@code other}, element by element. */
    public IntTile mul(IntTile other) {
        return combine("mul", other, (a, b) -> a * b);
    }

    /** Returns this tile times {@code value}, element by element. */
    public IntTile mul(int value) {
        return mul(scalar(value));
    }

    /** Returns this tile divided by {@code other}, rounded toward zero. */
    public IntTile div(IntTile other) {
        return combine("div", other, (a, b) -> a / b);
    }

    /** Returns this tile divided by {@code value}, rounded toward zero. */
    public IntTile div(int value) {
        return div(scalar(value));
    }

    /** Returns the remainder of this tile divided by {@code other}, with the dividend's sign. */
    public IntTile rem(IntTile other) {
        return combine("rem", other, (a, b) -> a % b);
    }

    /** Returns the remainder of this tile divided by {@code value}, with the dividend's sign. */
    public IntTile rem(int value) {
        return rem(scalar(value));
    }

    /** Returns the lesser of each element and {@code other}, as {@code Math.min} does. */
    public IntTile min(IntTile other) {
        return combine("min", other, Math::min);
    }

    /** Returns the lesser of each element and {@code value}, as {@code Math.min} does. */
    public IntTile min(int value) {
        return min(scalar(value));
    }

    /** Returns the greater of each element and {@code other}, as {@code Math.max} does. */
    public IntTile max(IntTile other) {
        return combine("max", other, Math::max);
    }

    /** Returns the greater of each element and {@code value}, as {@code Math.max} does. */
    public IntTile max(int value) {
        return max(scalar(value));
    }

    /** Returns where this tile is less than {@code other}. */
    public Mask lt(IntTile other) {
        return compare("lt", other, (a, b) -> a < b);
    }

    /** Returns where this tile is less than {@code value}. */
    public Mask lt(int value) {
        return lt(scalar(value));
    }

    /** Returns where this tile is at most {@code other}. */
    public Mask le(IntTile other) {
        return compare("le", other, (a, b) -> a <= b);
    }

    /** Returns where this tile is at most {@code value}. */
    public Mask le(int value) {
        return le(scalar(value));
    }

    /** Returns where this tile is greater than {@code other}. */
    public Mask gt(IntTile other) {
        return compare("gt", other, (a, b) -> a > b);
    }

    /** Returns where this tile is greater than {@code value}. */
    public Mask gt(int value) {
        return gt(scalar(value));
    }

    /** Returns where this tile is at least {@code other}. */
    public Mask ge(IntTile other) {
        return compare("ge", other, (a, b) -> a >= b);
    }

    /** Returns where this tile is at least {@code value}. */
    public Mask ge(int value) {
        return ge(scalar(value));
    }

    /** Returns where this tile is equal to {@code other}. */
    public Mask eq(IntTile other) {
        return compare("eq", other, (a, b) -> a == b);
    }

    /** Returns where this tile is equal to {@code value}. */
    public Mask eq(int value) {
        return eq(scalar(value));
    }

    /** Returns where this tile is not equal to {@code other}. */
    public Mask ne(IntTile other) {
        return compare("ne", other, (a, b) -> a != b);
    }

    /** Returns where this tile is not equal to {@code value}. */
    public Mask ne(int value) {
        return ne(scalar(value));
    }

    /** Returns each element as the nearest float. */
    public Tile toFloat() {
        return Tile.generate(shape, (i, j) -> (float) at(i, j));
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return shape.show("IntTile", index -> values[index]);
    }

    static IntTile generate(TileShape shape, IntBinaryOperator elements) {
        int[] values = shape.allocate(int[]::new);
        shape.forEach((i, j) -> values[shape.index(i, j)] = elements.applyAsInt(i, j));
        return new IntTile(shape, values);
    }

    static IntTile scalar(int value) {
        return new IntTile(TileShape.SCALAR, new int[] {value});
    }

    TileShape shape() {
        return shape;
    }

    int at(int i, int j) {
        return values[shape.index(i, j)];
    }

    private IntTile combine(String operation, IntTile other, IntBinaryOperator operator) {
        TileShape result = shape.broadcast(required(other, "other").shape, operation);
        return generate(result, (i, j) -> operator.applyAsInt(at(i, j), other.at(i, j)));
    }

    private Mask compare(String operation, IntTile other, Comparison comparison) {
        TileShape result = shape.broadcast(required(other, "other").shape, operation);
        return Mask.generate(result, (i, j) -> comparison.holds(at(i, j), other.at(i, j)));
    }

    private interface Comparison {
        boolean holds(int a, int b);
    }
}
