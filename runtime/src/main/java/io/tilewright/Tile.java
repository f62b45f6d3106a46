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
 * An immutable 2-D value of floats. A loaded tile does not change when its tensor does.
 *
 * <p>Each axis is a <i>range axis</i> or a <i>unit axis</i>, which comes from an {@code int} index, a reduction, a load
 * from a vector, {@code fullRow} or {@code fullColumn}. In an elementwise operation two range axes must have equal
 * sizes, and a unit axis broadcasts; a range axis that happens to have length 1 does not.
 *
 * <p>Elementwise arithmetic and comparisons are exactly Java's on floats, and a scalar operand is first rounded to
 * float. The functions treat NaN and infinities as {@link Math} does, and lie within 4 ulp of the exact result ({@code
 * erf} and {@code erfc}: 8). Sums, products, their scans and {@link #matmul} may be taken in any order, so their
 * last bits may differ between the plain and the compiled run. A sum of any length is within 1e-4 of the exact one,
 * relative to the sum of its terms' magnitudes.
 */
public final class Tile {
    private final PlainTile elements;

    Tile(PlainTile elements) {
        this.elements = elements;
    }

    /** Returns this tile plus {@code other}. */
    public Tile add(Tile other) {
        return combine(BinaryOperation.ADD, other);
    }

    /** Returns this tile plus {@code value}. */
    public Tile add(double value) {
        return add(scalar(value));
    }

    /** Returns this tile minus {@code other}. */
    public Tile sub(Tile other) {
        return combine(BinaryOperation.SUB, other);
    }

    /** Returns this tile minus {@code value}. */
    public Tile sub(double value) {
        return sub(scalar(value));
    }

    /** Returns this tile times {@code other}, element by element. */
    public Tile mul(Tile other) {
        return combine(BinaryOperation.MUL, other);
    }

    /** Returns this tile times {@code value}, element by element. */
    public Tile mul(double value) {
        return mul(scalar(value));
    }

    /** Returns this tile divided by {@code other}. */
    public Tile div(Tile other) {
        return combine(BinaryOperation.DIV, other);
    }

    /** Returns this tile divided by {@code value}. */
    public Tile div(double value) {
        return div(scalar(value));
    }

    /** Returns the lesser of each element and {@code other}, as {@code Math.min} does. */
    public Tile min(Tile other) {
        return combine(BinaryOperation.MIN, other);
    }

    /** Returns the lesser of each element and {@code value}, as {@code Math.min} does. */
    public Tile min(double value) {
        return min(scalar(value));
    }

    /** Returns the greater of each element and {@code other}, as {@code Math.max} does. */
    public Tile max(Tile other) {
        return combine(BinaryOperation.MAX, other);
    }

    /** Returns the greater of each element and {@code value}, as {@code Math.max} does. */
    public Tile max(double value) {
        return max(scalar(value));
    }

    /** Returns each element to the power of {@code other}, with the special values of {@code Math.pow}. */
    public Tile pow(Tile other) {
        return combine(BinaryOperation.POW, other);
    }

    /** Returns each element to the power of {@code value}, with the special values of {@code Math.pow}. */
    public Tile pow(double value) {
        return pow(scalar(value));
    }

    /** Returns where this tile is less than {@code other}. */
    public Mask lt(Tile other) {
        return compare(Comparison.LT, other);
    }

    /** Returns where this tile is less than {@code value}. */
    public Mask lt(double value) {
        return lt(scalar(value));
    }

    /** Returns where this tile is at most {@code other}. */
    public Mask le(Tile other) {
        return compare(Comparison.LE, other);
    }

    /** Returns where this tile is at most {@code value}. */
    public Mask le(double value) {
        return le(scalar(value));
    }

    /** Returns where this tile is greater than {@code other}. */
    public Mask gt(Tile other) {
        return compare(Comparison.GT, other);
    }

    /** Returns where this tile is greater than {@code value}. */
    public Mask gt(double value) {
        return gt(scalar(value));
    }

    /** Returns where this tile is at least {@code other}. */
    public Mask ge(Tile other) {
        return compare(Comparison.GE, other);
    }

    /** Returns where this tile is at least {@code value}. */
    public Mask ge(double value) {
        return ge(scalar(value));
    }

    /** Returns where this tile is equal to {@code other}. */
    public Mask eq(Tile other) {
        return compare(Comparison.EQ, other);
    }

    /** Returns where this tile is equal to {@code value}. */
    public Mask eq(double value) {
        return eq(scalar(value));
    }

    /** Returns where this tile is not equal to {@code other}. */
    public Mask ne(Tile other) {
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
    public Tile neg() {
        return new Tile(elements.map(UnaryOperation.NEG));
    }

    /** Returns the absolute value of each element. */
    public Tile abs() {
        return new Tile(elements.map(UnaryOperation.ABS));
    }

    /** Returns the correctly rounded square root of each element. */
    public Tile sqrt() {
        return new Tile(elements.map(UnaryOperation.SQRT));
    }

    /** Returns {@code 1 / sqrt(x)} of each element. */
    public Tile rsqrt() {
        return new Tile(elements.map(UnaryOperation.RSQRT));
    }

    /** Returns the correctly rounded {@code 1 / x} of each element. */
    public Tile reciprocal() {
        return new Tile(elements.map(UnaryOperation.RECIPROCAL));
    }

    /** Returns the exponential of each element. */
    public Tile exp() {
        return new Tile(elements.map(UnaryOperation.EXP));
    }

    /** Returns {@code exp(x) - 1}, accurate near 0, of each element. */
    public Tile expm1() {
        return new Tile(elements.map(UnaryOperation.EXPM1));
    }

    /** Returns the natural logarithm of each element. */
    public Tile log() {
        return new Tile(elements.map(UnaryOperation.LOG));
    }

    /** Returns {@code log(1 + x)}, accurate near 0, of each element. */
    public Tile log1p() {
        return new Tile(elements.map(UnaryOperation.LOG1P));
    }

    /** Returns the hyperbolic tangent of each element. */
    public Tile tanh() {
        return new Tile(elements.map(UnaryOperation.TANH));
    }

    /** Returns {@code 1 / (1 + exp(-x))} of each element. */
    public Tile sigmoid() {
        return new Tile(elements.map(UnaryOperation.SIGMOID));
    }

    /** Returns the error function of each element. */
    public Tile erf() {
        return new Tile(elements.map(UnaryOperation.ERF));
    }

    /** Returns {@code 1 - erf(x)}, accurate for large x, of each element. */
    public Tile erfc() {
        return new Tile(elements.map(UnaryOperation.ERFC));
    }

    /** Returns the sine, in radians, of each element. */
    public Tile sin() {
        return new Tile(elements.map(UnaryOperation.SIN));
    }

    /** Returns the cosine, in radians, of each element. */
    public Tile cos() {
        return new Tile(elements.map(UnaryOperation.COS));
    }

    /** Returns the floor of each element. */
    public Tile floor() {
        return new Tile(elements.map(UnaryOperation.FLOOR));
    }

    /** Returns the ceiling of each element. */
    public Tile ceil() {
        return new Tile(elements.map(UnaryOperation.CEIL));
    }

    /** Returns the nearest whole number, ties to even, of each element. */
    public Tile rint() {
        return new Tile(elements.map(UnaryOperation.RINT));
    }

    /** Returns each element as Java's cast to {@code int} gives it: rounded toward zero, saturated, and 0 for NaN. */
    public IntTile toInt() {
        return new IntTile(elements.cast(ValueType.INT));
    }

    /** Returns each element as a double, exactly. */
    public DoubleTile toDouble() {
        return new DoubleTile(elements.cast(ValueType.DOUBLE));
    }

    /** Returns the raw bits of each element. */
    public IntTile toBits() {
        return new IntTile(elements.reinterpret(ValueType.INT));
    }

    /** Returns the column of each row's sum, which is 0 for an empty row. */
    public Tile rowSum() {
        return new Tile(Aggregate.SUM.ofRows(elements));
    }

    /** Returns the column of each row's maximum, which is negative infinity for an empty row. */
    public Tile rowMax() {
        return new Tile(Aggregate.MAX.ofRows(elements));
    }

    /** Returns the column of each row's minimum, which is positive infinity for an empty row. */
    public Tile rowMin() {
        return new Tile(Aggregate.MIN.ofRows(elements));
    }

    /** Returns the column of each row's product, which is 1 for an empty row. */
    public Tile rowProd() {
        return new Tile(Aggregate.PRODUCT.ofRows(elements));
    }

    /** Returns the row of each column's sum, which is 0 for an empty column. */
    public Tile colSum() {
        return new Tile(Aggregate.SUM.ofColumns(elements));
    }

    /** Returns the row of each column's maximum, which is negative infinity for an empty column. */
    public Tile colMax() {
        return new Tile(Aggregate.MAX.ofColumns(elements));
    }

    /** Returns the row of each column's minimum, which is positive infinity for an empty column. */
    public Tile colMin() {
        return new Tile(Aggregate.MIN.ofColumns(elements));
    }

    /** Returns the row of each column's product, which is 1 for an empty column. */
    public Tile colProd() {
        return new Tile(Aggregate.PRODUCT.ofColumns(elements));
    }

    /** Returns the sum of all elements, which is 0 for an empty tile. */
    public float sum() {
        return (float) Aggregate.SUM.ofAll(elements);
    }

    /** Returns the maximum of all elements, which is negative infinity for an empty tile. */
    public float max() {
        return (float) Aggregate.MAX.ofAll(elements);
    }

    /** Returns the minimum of all elements, which is positive infinity for an empty tile. */
    public float min() {
        return (float) Aggregate.MIN.ofAll(elements);
    }

    /** Returns the running sums along each row, each of which includes its own element. */
    public Tile rowCumSum() {
        return new Tile(Aggregate.SUM.scanRows(elements));
    }

    /** Returns the running products along each row, each of which includes its own element. */
    public Tile rowCumProd() {
        return new Tile(Aggregate.PRODUCT.scanRows(elements));
    }

    /** Returns the running sums down each column, each of which includes its own element. */
    public Tile colCumSum() {
        return new Tile(Aggregate.SUM.scanColumns(elements));
    }

    /** Returns the running products down each column, each of which includes its own element. */
    public Tile colCumProd() {
        return new Tile(Aggregate.PRODUCT.scanColumns(elements));
    }

    /**
     * Returns the column of the index in {@code cols} of each row's first NaN, or else of its first maximum (-0 equals
     * +0); -1 for an empty row. {@code cols} has as many indices as this tile has columns.
     */
    public IntTile rowArgMax(Range cols) {
        return new IntTile(Ranking.LARGEST_FIRST.firstIndices("rowArgMax", elements, Range.extent(cols, "cols")));
    }

    /**
     * Returns the column of the index in {@code cols} of each row's first NaN, or else of its first minimum (-0 equals
     * +0); -1 for an empty row. {@code cols} has as many indices as this tile has columns.
     */
    public IntTile rowArgMin(Range cols) {
        return new IntTile(Ranking.SMALLEST_FIRST.firstIndices("rowArgMin", elements, Range.extent(cols, "cols")));
    }

    /**
     * Returns each row's {@code k} largest elements, largest first, along a range axis. NaN comes first, ties go to the
     * lower position, and -0 equals +0. Negative infinity fills what lies past the row's length. Fails if {@code k} is
     * negative.
     */
    public Tile rowTop(int k) {
        return new Tile(Ranking.top(elements, k));
    }

    /**
     * Returns the indices in {@code cols} of the elements that {@link #rowTop} gives, and -1 past the row's length.
     * {@code cols} has as many indices as this tile has columns.
     */
    public IntTile rowArgTop(Range cols, int k) {
        return new IntTile(Ranking.topIndices(elements, Range.extent(cols, "cols"), k));
    }

    /** Returns this tile with its axes, and their kinds, exchanged. */
    public Tile transpose() {
        return new Tile(elements.transpose());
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
    public Tile slice(Range rows, Range cols) {
        return new Tile(elements.slice(Range.extent(rows, "rows"), Range.extent(cols, "cols")));
    }

    /**
     * Returns the tile whose element (i, j) is this one's (i, positions(i, j)), counted from 0. The row axes broadcast
     * either way, and the column axis is that of {@code positions}. Fails if a position is outside this tile.
     */
    public Tile takeCols(IntTile positions) {
        return new Tile(elements.takeCols(IntTile.elements(positions, "positions")));
    }

    /**
     * Returns the matrix product. This tile has as many columns as {@code other} has rows, and the outer axes keep
     * their kinds. An inner size of 0 gives zeros. Only a cube kernel may call this.
     */
    public Tile matmul(Tile other) {
        return new Tile(MatrixProduct.of(elements, elements(other, "other")));
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return elements.toString();
    }

    static PlainTile elements(Tile argument, String name) {
        return required(argument, name).elements;
    }

    static Tile scalar(double value) {
        return new Tile(PlainTile.scalar(ValueType.FLOAT, value));
    }

    private Tile combine(BinaryOperation operation, Tile other) {
        return new Tile(elements.combine(operation, elements(other, "other")));
    }

    private Mask compare(Comparison comparison, Tile other) {
        return new Mask(elements.compare(comparison, elements(other, "other")));
    }
}
