package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.plain.Aggregate;
import io.tilewright.internal.plain.BinaryOperation;
import io.tilewright.internal.plain.Comparison;
import io.tilewright.internal.plain.MatrixProduct;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.Ranking;
import io.tilewright.internal.plain.UnaryOperation;
import io.tilewright.internal.plain.ValueType;

/**
 * An immutable 2-D value of doubles. It follows the rules of {@link Tile}, in ulps of a double; its scalar operands are
 * not rounded, and its sums are within 1e-12. Tiles of different types mix only through their conversions.
 *
 * <p>{@code zeros(rows, cols).toDouble().add(value)} makes a constant one. {@link Kernels#full} rounds to float first.
 */
public final class DoubleTile {
    private final PlainTile elements;

    DoubleTile(PlainTile elements) {
        this.elements = elements;
    }

    /** Returns this tile plus {@code other}. */
    public DoubleTile add(DoubleTile other) {
        return combine(BinaryOperation.ADD, other);
    }

    /** Returns this tile plus {@code value}. */
    public DoubleTile add(double value) {
        return add(scalar(value));
    }

    /** Returns this tile minus {@code other}. */
    public DoubleTile sub(DoubleTile other) {
        return combine(BinaryOperation.SUB, other);
    }

    /** Returns this tile minus {@code value}. */
    public DoubleTile sub(double value) {
        return sub(scalar(value));
    }

    /** Returns this tile times {@code other}, element by element. */
    public DoubleTile mul(DoubleTile other) {
        return combine(BinaryOperation.MUL, other);
    }

    /** Returns this tile times {@code value}, element by element. */
    public DoubleTile mul(double value) {
        return mul(scalar(value));
    }

    /** Returns this tile divided by {@code other}. */
    public DoubleTile div(DoubleTile other) {
        return combine(BinaryOperation.DIV, other);
    }

    /** Returns this tile divided by {@code value}. */
    public DoubleTile div(double value) {
        return div(scalar(value));
    }

    /** Returns the lesser of each element and {@code other}, as {@code Math.min} does. */
    public DoubleTile min(DoubleTile other) {
        return combine(BinaryOperation.MIN, other);
    }

    /** Returns the lesser of each element and {@code value}, as {@code Math.min} does. */
    public DoubleTile min(double value) {
        return min(scalar(value));
    }

    /** Returns the greater of each element and {@code other}, as {@code Math.max} does. */
    public DoubleTile max(DoubleTile other) {
        return combine(BinaryOperation.MAX, other);
    }

    /** Returns the greater of each element and {@code value}, as {@code Math.max} does. */
    public DoubleTile max(double value) {
        return max(scalar(value));
    }

    /** Returns each element to the power of {@code other}, with the special values of {@code Math.pow}. */
    public DoubleTile pow(DoubleTile other) {
        return combine(BinaryOperation.POW, other);
    }

    /** Returns each element to the power of {@code value}, with the special values of {@code Math.pow}. */
    public DoubleTile pow(double value) {
        return pow(scalar(value));
    }

    /** Returns where this tile is less than {@code other}. */
    public Mask lt(DoubleTile other) {
        return compare(Comparison.LT, other);
    }

    /** Returns where this tile is less than {@code value}. */
    public Mask lt(double value) {
        return lt(scalar(value));
    }

    /** Returns where this tile is at most {@code other}. */
    public Mask le(DoubleTile other) {
        return compare(Comparison.LE, other);
    }

    /** Returns where this tile is at most {@code value}. */
    public Mask le(double value) {
        return le(scalar(value));
    }

    /** Returns where this tile is greater than {@code other}. */
    public Mask gt(DoubleTile other) {
        return compare(Comparison.GT, other);
    }

    /** Returns where this tile is greater than {@code value}. */
    public Mask gt(double value) {
        return gt(scalar(value));
    }

    /** Returns where this tile is at least {@code other}. */
    public Mask ge(DoubleTile other) {
        return compare(Comparison.GE, other);
    }

    /** Returns where this tile is at least {@code value}. */
    public Mask ge(double value) {
        return ge(scalar(value));
    }

    /** Returns where this tile is equal to {@code other}. */
    public Mask eq(DoubleTile other) {
        return compare(Comparison.EQ, other);
    }

    /** Returns where this tile is equal to {@code value}. */
    public Mask eq(double value) {
        return eq(scalar(value));
    }

    /** Returns where this tile is not equal to {@code other}. */
    public Mask ne(DoubleTile other) {
        return compare(Comparison.NE, other);
    }

    /** Returns where this tile is not equal to {@code value}. */
    public Mask ne(double value) {
        return ne(scalar(value));
    }

    /** Returns where this tile is NaN. */
    public Mask isNaN() {
        return ne(this);
    }

    /** Returns {@code -x} of each element. */
    public DoubleTile neg() {
        return new DoubleTile(elements.map(UnaryOperation.NEG));
    }

    /** Returns the absolute value of each element. */
    public DoubleTile abs() {
        return new DoubleTile(elements.map(UnaryOperation.ABS));
    }

    /** Returns the correctly rounded square root of each element. */
    public DoubleTile sqrt() {
        return new DoubleTile(elements.map(UnaryOperation.SQRT));
    }

    /** Returns {@code 1 / sqrt(x)} of each element. */
    public DoubleTile rsqrt() {
        return new DoubleTile(elements.map(UnaryOperation.RSQRT));
    }

    /** Returns the correctly rounded {@code 1 / x} of each element. */
    public DoubleTile reciprocal() {
        return new DoubleTile(elements.map(UnaryOperation.RECIPROCAL));
    }

    /** Returns the exponential of each element. */
    public DoubleTile exp() {
        return new DoubleTile(elements.map(UnaryOperation.EXP));
    }

    /** Returns {@code exp(x) - 1}, accurate near 0, of each element. */
    public DoubleTile expm1() {
        return new DoubleTile(elements.map(UnaryOperation.EXPM1));
    }

    /** Returns the natural logarithm of each element. */
    public DoubleTile log() {
        return new DoubleTile(elements.map(UnaryOperation.LOG));
    }

    /** Returns {@code log(1 + x)}, accurate near 0, of each element. */
    public DoubleTile log1p() {
        return new DoubleTile(elements.map(UnaryOperation.LOG1P));
    }

    /** Returns the hyperbolic tangent of each element. */
    public DoubleTile tanh() {
        return new DoubleTile(elements.map(UnaryOperation.TANH));
    }

    /** Returns {@code 1 / (1 + exp(-x))} of each element. */
    public DoubleTile sigmoid() {
        return new DoubleTile(elements.map(UnaryOperation.SIGMOID));
    }

    /** Returns the error function of each element. */
    public DoubleTile erf() {
        return new DoubleTile(elements.map(UnaryOperation.ERF));
    }

    /** Returns {@code 1 - erf(x)}, accurate for large x, of each element. */
    public DoubleTile erfc() {
        return new DoubleTile(elements.map(UnaryOperation.ERFC));
    }

    /** Returns the sine, in radians, of each element. */
    public DoubleTile sin() {
        return new DoubleTile(elements.map(UnaryOperation.SIN));
    }

    /** Returns the cosine, in radians, of each element. */
    public DoubleTile cos() {
        return new DoubleTile(elements.map(UnaryOperation.COS));
    }

    /** Returns the floor of each element. */
    public DoubleTile floor() {
        return new DoubleTile(elements.map(UnaryOperation.FLOOR));
    }

    /** Returns the ceiling of each element. */
    public DoubleTile ceil() {
        return new DoubleTile(elements.map(UnaryOperation.CEIL));
    }

    /** Returns the nearest whole number, ties to even, of each element. */
    public DoubleTile rint() {
        return new DoubleTile(elements.map(UnaryOperation.RINT));
    }

    /** Returns each element as Java's cast to {@code int} gives it: rounded toward zero, saturated, and 0 for NaN. */
    public IntTile toInt() {
        return new IntTile(elements.cast(ValueType.INT));
    }

    /** Returns each element as the nearest float. */
    public Tile toFloat() {
        return new Tile(elements.cast(ValueType.FLOAT));
    }

    /** Returns the column of each row's sum, which is 0 for an empty row. */
    public DoubleTile rowSum() {
        return new DoubleTile(Aggregate.SUM.ofRows(elements));
    }

    /** Returns the column of each row's maximum, which is negative infinity for an empty row. */
    public DoubleTile rowMax() {
        return new DoubleTile(Aggregate.MAX.ofRows(elements));
    }

    /** Returns the column of each row's minimum, which is positive infinity for an empty row. */
    public DoubleTile rowMin() {
        return new DoubleTile(Aggregate.MIN.ofRows(elements));
    }

    /** Returns the column of each row's product, which is 1 for an empty row. */
    public DoubleTile rowProd() {
        return new DoubleTile(Aggregate.PRODUCT.ofRows(elements));
    }

    /** Returns the row of each column's sum, which is 0 for an empty column. */
    public DoubleTile colSum() {
        return new DoubleTile(Aggregate.SUM.ofColumns(elements));
    }

    /** Returns the row of each column's maximum, which is negative infinity for an empty column. */
    public DoubleTile colMax() {
        return new DoubleTile(Aggregate.MAX.ofColumns(elements));
    }

    /** Returns the row of each column's minimum, which is positive infinity for an empty column. */
    public DoubleTile colMin() {
        return new DoubleTile(Aggregate.MIN.ofColumns(elements));
    }

    /** Returns the row of each column's product, which is 1 for an empty column. */
    public DoubleTile colProd() {
        return new DoubleTile(Aggregate.PRODUCT.ofColumns(elements));
    }

    /** Returns the sum of all elements, which is 0 for an empty tile. */
    public double sum() {
        return Aggregate.SUM.ofAll(elements);
    }

    /** Returns the maximum of all elements, which is negative infinity for an empty tile. */
    public double max() {
        return Aggregate.MAX.ofAll(elements);
    }

    /** Returns the minimum of all elements, which is positive infinity for an empty tile. */
    public double min() {
        return Aggregate.MIN.ofAll(elements);
    }

    /** Returns the running sums along each row, each of which includes its own element. */
    public DoubleTile rowCumSum() {
        return new DoubleTile(Aggregate.SUM.scanRows(elements));
    }

    /** Returns the running products along each row, each of which includes its own element. */
    public DoubleTile rowCumProd() {
        return new DoubleTile(Aggregate.PRODUCT.scanRows(elements));
    }

    /** Returns the running sums down each column, each of which includes its own element. */
    public DoubleTile colCumSum() {
        return new DoubleTile(Aggregate.SUM.scanColumns(elements));
    }

    /** Returns the running products down each column, each of which includes its own element. */
    public DoubleTile colCumProd() {
        return new DoubleTile(Aggregate.PRODUCT.scanColumns(elements));
    }

    /** Does for doubles what {@link Tile#rowArgMax} does for floats. */
    public IntTile rowArgMax(Range cols) {
        return new IntTile(Ranking.LARGEST_FIRST.firstIndices("rowArgMax", elements, Range.extent(cols, "cols")));
    }

    /** Does for doubles what {@link Tile#rowArgMin} does for floats. */
    public IntTile rowArgMin(Range cols) {
        return new IntTile(Ranking.SMALLEST_FIRST.firstIndices("rowArgMin", elements, Range.extent(cols, "cols")));
    }

    /** Does for doubles what {@link Tile#rowTop} does for floats. */
    public DoubleTile rowTop(int k) {
        return new DoubleTile(Ranking.top(elements, k));
    }

    /** Does for doubles what {@link Tile#rowArgTop} does for floats. */
    public IntTile rowArgTop(Range cols, int k) {
        return new IntTile(Ranking.topIndices(elements, Range.extent(cols, "cols"), k));
    }

    /** Returns this tile with its axes, and their kinds, exchanged. */
    public DoubleTile transpose() {
        return new DoubleTile(elements.transpose());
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
    public DoubleTile slice(Range rows, Range cols) {
        return new DoubleTile(elements.slice(Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /**
     * Returns the tile whose element (i, j) is this one's (i, positions(i, j)), counted from 0. The row axes broadcast
     * either way, and the column axis is that of {@code positions}. Fails if a position is outside this tile.
     */
    public DoubleTile takeCols(IntTile positions) {
        return new DoubleTile(elements.takeCols(IntTile.elements(positions, "positions")));
    }

    /** Does for doubles what {@link Tile#matmul} does for floats. */
    public DoubleTile matmul(DoubleTile other) {
        return new DoubleTile(MatrixProduct.of(elements, elements(other, "other")));
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return elements.toString();
    }

    static PlainTile elements(DoubleTile argument, String name) {
        return required(argument, name).elements;
    }

    static DoubleTile scalar(double value) {
        return new DoubleTile(PlainTile.scalar(ValueType.DOUBLE, value));
    }

    private DoubleTile combine(BinaryOperation operation, DoubleTile other) {
        return new DoubleTile(elements.combine(operation, elements(other, "other")));
    }

    private Mask compare(Comparison comparison, DoubleTile other) {
        return new Mask(elements.compare(comparison, elements(other, "other")));
    }
}
