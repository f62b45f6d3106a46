package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.plain.Aggregate;
import io.tilewright.internal.plain.BinaryOperation;
import io.tilewright.internal.plain.Comparison;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.UnaryOperation;
import io.tilewright.internal.plain.ValueType;

/**
 * An immutable 2-D value of ints, for indices, counts and bits. Its axes broadcast as a {@link Tile}'s do. Arithmetic is
 * Java's: it wraps around, in sums too, and dividing an element by zero throws {@link ArithmeticException}.
 */
public final class IntTile {
    private final PlainTile elements;

    IntTile(PlainTile elements) {
        this.elements = elements;
    }

    /** Returns this tile plus {@code other}. */
    public IntTile add(IntTile other) {
        return combine(BinaryOperation.ADD, other);
    }

    /** Returns this tile plus {@code value}. */
    public IntTile add(int value) {
        return add(scalar(value));
    }

    /** Returns this tile minus {@code other}. */
    public IntTile sub(IntTile other) {
        return combine(BinaryOperation.SUB, other);
    }

    /** Returns this tile minus {@code value}. */
    public IntTile sub(int value) {
        return sub(scalar(value));
    }

    /** Returns this tile times {@code other}, element by element. */
    public IntTile mul(IntTile other) {
        return combine(BinaryOperation.MUL, other);
    }

    /** Returns this tile times {@code value}, element by element. */
    public IntTile mul(int value) {
        return mul(scalar(value));
    }

    /** Returns this tile divided by {@code other}, rounded toward zero. */
    public IntTile div(IntTile other) {
        return combine(BinaryOperation.DIV, other);
    }

    /** Returns this tile divided by {@code value}, rounded toward zero. */
    public IntTile div(int value) {
        return div(scalar(value));
    }

    /** Returns the lesser of each element and {@code other}, as {@code Math.min} does. */
    public IntTile min(IntTile other) {
        return combine(BinaryOperation.MIN, other);
    }

    /** Returns the lesser of each element and {@code value}, as {@code Math.min} does. */
    public IntTile min(int value) {
        return min(scalar(value));
    }

    /** Returns the greater of each element and {@code other}, as {@code Math.max} does. */
    public IntTile max(IntTile other) {
        return combine(BinaryOperation.MAX, other);
    }

    /** Returns the greater of each element and {@code value}, as {@code Math.max} does. */
    public IntTile max(int value) {
        return max(scalar(value));
    }

    /** Returns the remainder of this tile divided by {@code other}, with the dividend's sign. */
    public IntTile rem(IntTile other) {
        return combine(BinaryOperation.REM, other);
    }

    /** Returns the remainder of this tile divided by {@code value}, with the dividend's sign. */
    public IntTile rem(int value) {
        return rem(scalar(value));
    }

    /** Returns the bitwise and of each element and {@code other}. */
    public IntTile and(IntTile other) {
        return combine(BinaryOperation.AND, other);
    }

    /** Returns the bitwise and of each element and {@code value}. */
    public IntTile and(int value) {
        return and(scalar(value));
    }

    /** Returns the bitwise or of each element and {@code other}. */
    public IntTile or(IntTile other) {
        return combine(BinaryOperation.OR, other);
    }

    /** Returns the bitwise or of each element and {@code value}. */
    public IntTile or(int value) {
        return or(scalar(value));
    }

    /** Returns the bitwise exclusive or of each element and {@code other}. */
    public IntTile xor(IntTile other) {
        return combine(BinaryOperation.XOR, other);
    }

    /** Returns the bitwise exclusive or of each element and {@code value}. */
    public IntTile xor(int value) {
        return xor(scalar(value));
    }

    /** Returns each element shifted left by the low five bits of {@code other}. */
    public IntTile shiftLeft(IntTile other) {
        return combine(BinaryOperation.SHIFT_LEFT, other);
    }

    /** Returns each element shifted left by the low five bits of {@code value}. */
    public IntTile shiftLeft(int value) {
        return shiftLeft(scalar(value));
    }

    /** Returns each element shifted right by the low five bits of {@code other}, keeping its sign. */
    public IntTile shiftRight(IntTile other) {
        return combine(BinaryOperation.SHIFT_RIGHT, other);
    }

    /** Returns each element shifted right by the low five bits of {@code value}, keeping its sign. */
    public IntTile shiftRight(int value) {
        return shiftRight(scalar(value));
    }

    /** Returns each element shifted right by the low five bits of {@code other}, with zeros coming in. */
    public IntTile shiftRightUnsigned(IntTile other) {
        return combine(BinaryOperation.SHIFT_RIGHT_UNSIGNED, other);
    }

    /** Returns each element shifted right by the low five bits of {@code value}, with zeros coming in. */
    public IntTile shiftRightUnsigned(int value) {
        return shiftRightUnsigned(scalar(value));
    }

    /** Returns where this tile is less than {@code other}. */
    public Mask lt(IntTile other) {
        return compare(Comparison.LT, other);
    }

    /** Returns where this tile is less than {@code value}. */
    public Mask lt(int value) {
        return lt(scalar(value));
    }

    /** Returns where this tile is at most {@code other}. */
    public Mask le(IntTile other) {
        return compare(Comparison.LE, other);
    }

    /** Returns where this tile is at most {@code value}. */
    public Mask le(int value) {
        return le(scalar(value));
    }

    /** Returns where this tile is greater than {@code other}. */
    public Mask gt(IntTile other) {
        return compare(Comparison.GT, other);
    }

    /** Returns where this tile is greater than {@code value}. */
    public Mask gt(int value) {
        return gt(scalar(value));
    }

    /** Returns where this tile is at least {@code other}. */
    public Mask ge(IntTile other) {
        return compare(Comparison.GE, other);
    }

    /** Returns where this tile is at least {@code value}. */
    public Mask ge(int value) {
        return ge(scalar(value));
    }

    /** Returns where this tile is equal to {@code other}. */
    public Mask eq(IntTile other) {
        return compare(Comparison.EQ, other);
    }

    /** Returns where this tile is equal to {@code value}. */
    public Mask eq(int value) {
        return eq(scalar(value));
    }

    /** Returns where this tile is not equal to {@code other}. */
    public Mask ne(IntTile other) {
        return compare(Comparison.NE, other);
    }

    /** Returns where this tile is not equal to {@code value}. */
    public Mask ne(int value) {
        return ne(scalar(value));
    }

    /** Returns {@code -x} of each element. */
    public IntTile neg() {
        return new IntTile(elements.map(UnaryOperation.NEG));
    }

    /** Returns the absolute value, as {@code Math.abs} has it, of each element. */
    public IntTile abs() {
        return new IntTile(elements.map(UnaryOperation.ABS));
    }

    /** Returns {@code ~x} of each element. */
    public IntTile not() {
        return new IntTile(elements.map(UnaryOperation.NOT));
    }

    /** Returns the number of one bits of each element. */
    public IntTile bitCount() {
        return new IntTile(elements.map(UnaryOperation.BIT_COUNT));
    }

    /** Returns each element as the nearest float. */
    public Tile toFloat() {
        return new Tile(elements.cast(ValueType.FLOAT));
    }

    /** Returns each element as a double, exactly. */
    public DoubleTile toDouble() {
        return new DoubleTile(elements.cast(ValueType.DOUBLE));
    }

    /** Returns the floats whose raw bits these elements are. */
    public Tile bitsToFloat() {
        return new Tile(elements.reinterpret(ValueType.FLOAT));
    }

    /** Returns the column of each row's sum, which is 0 for an empty row. */
    public IntTile rowSum() {
        return new IntTile(Aggregate.SUM.ofRows(elements));
    }

    /** Returns the column of each row's maximum, which is {@code Integer.MIN_VALUE} for an empty row. */
    public IntTile rowMax() {
        return new IntTile(Aggregate.MAX.ofRows(elements));
    }

    /** Returns the column of each row's minimum, which is {@code Integer.MAX_VALUE} for an empty row. */
    public IntTile rowMin() {
        return new IntTile(Aggregate.MIN.ofRows(elements));
    }

    /** Returns the row of each column's sum, which is 0 for an empty column. */
    public IntTile colSum() {
        return new IntTile(Aggregate.SUM.ofColumns(elements));
    }

    /** Returns the row of each column's maximum, which is {@code Integer.MIN_VALUE} for an empty column. */
    public IntTile colMax() {
        return new IntTile(Aggregate.MAX.ofColumns(elements));
    }

    /** Returns the row of each column's minimum, which is {@code Integer.MAX_VALUE} for an empty column. */
    public IntTile colMin() {
        return new IntTile(Aggregate.MIN.ofColumns(elements));
    }

    /** Returns the sum of all elements, which is 0 for an empty tile. */
    public int sum() {
        return (int) Aggregate.SUM.ofAll(elements);
    }

    /** Returns the maximum of all elements, which is {@code Integer.MIN_VALUE} for an empty tile. */
    public int max() {
        return (int) Aggregate.MAX.ofAll(elements);
    }

    /** Returns the minimum of all elements, which is {@code Integer.MAX_VALUE} for an empty tile. */
    public int min() {
        return (int) Aggregate.MIN.ofAll(elements);
    }

    /** Returns the running sums along each row, each of which includes its own element. */
    public IntTile rowCumSum() {
        return new IntTile(Aggregate.SUM.scanRows(elements));
    }

    /** Returns the running sums down each column, each of which includes its own element. */
    public IntTile colCumSum() {
        return new IntTile(Aggregate.SUM.scanColumns(elements));
    }

    /** Returns this tile with its axes, and their kinds, exchanged. */
    public IntTile transpose() {
        return new IntTile(elements.transpose());
    }

    /** Returns the row positions, from 0. A unit axis has one. */
    public Range rows() {
        return new Range(0, elements.shape().height());
    }

    /** Returns the column positions, from 0. A unit axis has one. */
    public Range cols() {
        return new Range(0, elements.shape().width());
    }

    /** Returns the part at the given positions. A unit axis stays one, and takes exactly {@code range(1)}. */
    public IntTile slice(Range rows, Range cols) {
        return new IntTile(elements.slice(Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /**
     * Returns the tile whose element (i, j) is this one's (i, positions(i, j)), counted from 0. The row axes broadcast
     * either way, and the column axis is that of {@code positions}. Fails if a position is outside this tile.
     */
    public IntTile takeCols(IntTile positions) {
        return new IntTile(elements.takeCols(IntTile.elements(positions, "positions")));
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return elements.toString();
    }

    static PlainTile elements(IntTile argument, String name) {
        return required(argument, name).elements;
    }

    static IntTile scalar(int value) {
        return new IntTile(PlainTile.scalar(ValueType.INT, value));
    }

    private IntTile combine(BinaryOperation operation, IntTile other) {
        return new IntTile(elements.combine(operation, elements(other, "other")));
    }

    private Mask compare(Comparison comparison, IntTile other) {
        return new Mask(elements.compare(comparison, elements(other, "other")));
    }
}
