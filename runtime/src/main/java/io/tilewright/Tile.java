package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.memory.Ranges;
import java.util.function.DoubleUnaryOperator;

/**
 * An immutable 2-D value of floats. A loaded tile does not change when its tensor does.
 *
 * <p>Each axis is a <i>range axis</i> or a <i>unit axis</i>, which comes from an {@code int} index, a reduction, a load
 * from a vector, {@code fullRow} or {@code fullColumn}. In an elementwise operation two range axes must have equal
 * sizes, and a unit axis broadcasts; a range axis that happens to have length 1 does not.
 *
 * <p>Elementwise arithmetic and comparisons are exactly Java's on floats, and a scalar operand is first rounded to
 * float. The functions treat NaN and infinities as {@link Math} does, and lie within 4 ulp of the exact result ({@code
 * erf} and {@code erfc}: 8). Sums, products and {@link #matmul} may be taken in any order, so their last bits may
 * differ between the plain and the compiled run.
 */
public final class Tile {
    private final TileShape shape;
    private final float[] values;

    Tile(TileShape shape, float[] values) {
        this.shape = shape;
        this.values = values;
    }

    /** Returns this tile plus {@code other}. */
    public Tile add(Tile other) {
        return combine("add", other, (a, b) -> a + b);
    }

    /** Returns this tile plus {@code value}. */
    public Tile add(double value) {
        return add(scalar(value));
    }

    /** Returns this tile minus {@code other}. */
    public Tile sub(Tile other) {
        return combine("sub", other, (a, b) -> a - b);
    }

    /** Returns this tile minus {@code value}. */
    public Tile sub(double value) {
        return sub(scalar(value));
    }

    /** Returns this tile times {@code other}, element by element. */
    public Tile mul(Tile other) {
        return combine("mul", other, (a, b) -> a * b);
    }

    /** Returns this tile times {@code value}, element by element. */
    public Tile mul(double value) {
        return mul(scalar(value));
    }

    /** Returns this tile divided by {@code other}. */
    public Tile div(Tile other) {
        return combine("div", other, (a, b) -> a / b);
    }

    /** Returns this tile divided by {@code value}. */
    public Tile div(double value) {
        return div(scalar(value));
    }

    /** Returns the lesser of each element and {@code other}, as {@code Math.min} does. */
    public Tile min(Tile other) {
        return combine("min", other, Math::min);
    }

    /** Returns the lesser of each element and {@code value}, as {@code Math.min} does. */
    public Tile min(double value) {
        return min(scalar(value));
    }

    /** Returns the greater of each element and {@code other}, as {@code Math.max} does. */
    public Tile max(Tile other) {
        return combine("max", other, Math::max);
    }

    /** Returns the greater of each element and {@code value}, as {@code Math.max} does. */
    public Tile max(double value) {
        return max(scalar(value));
    }

    /** Returns where this tile is less than {@code other}. */
    public Mask lt(Tile other) {
        return compare("lt", other, (a, b) -> a < b);
    }

    /** Returns where this tile is less than {@code value}. */
    public Mask lt(double value) {
        return lt(scalar(value));
    }

    /** Returns where this tile is at most {@code other}. */
    public Mask le(Tile other) {
        return compare("le", other, (a, b) -> a <= b);
    }

    /** Returns where this tile is at most {@code value}. */
    public Mask le(double value) {
        return le(scalar(value));
    }

    /** Returns where this tile is greater than {@code other}. */
    public Mask gt(Tile other) {
        return compare("gt", other, (a, b) -> a > b);
    }

    /** Returns where this tile is greater than {@code value}. */
    public Mask gt(double value) {
        return gt(scalar(value));
    }

    /** Returns where this tile is at least {@code other}. */
    public Mask ge(Tile other) {
        return compare("ge", other, (a, b) -> a >= b);
    }

    /** Returns where this tile is at least {@code value}. */
    public Mask ge(double value) {
        return ge(scalar(value));
    }

    /** Returns where this tile is equal to {@code other}. */
    public Mask eq(Tile other) {
        return compare("eq", other, (a, b) -> a == b);
    }

    /** Returns where this tile is equal to {@code value}. */
    public Mask eq(double value) {
        return eq(scalar(value));
    }

    /** Returns where this tile is not equal to {@code other}. */
    public Mask ne(Tile other) {
        return compare("ne", other, (a, b) -> a != b);
    }

    /** Returns where this tile is not equal to {@code value}. */
    public Mask ne(double value) {
        return ne(scalar(value));
    }

    /** Returns {@code -x} of each element. */
    public Tile neg() {
        return map(x -> -x);
    }

    /** Returns the absolute value of each element. */
    public Tile abs() {
        return map(Math::abs);
    }

    /** Returns the correctly rounded square root of each element. */
    public Tile sqrt() {
        return map(Math::sqrt);
    }

    /** Returns {@code 1 / sqrt(x)} of each element. */
    public Tile rsqrt() {
        return map(x -> 1 / Math.sqrt(x));
    }

    /** Returns the correctly rounded {@code 1 / x} of each element. */
    public Tile reciprocal() {
        return map(x -> 1 / x);
    }

    /** Returns the exponential of each element. */
    public Tile exp() {
        return map(StrictMath::exp);
    }

    /** Returns the natural logarithm of each element. */
    public Tile log() {
        return map(StrictMath::log);
    }

    /** Returns {@code log(1 + x)}, accurate near 0, of each element. */
    public Tile log1p() {
        return map(StrictMath::log1p);
    }

    /** Returns the hyperbolic tangent of each element. */
    public Tile tanh() {
        return map(StrictMath::tanh);
    }

    /** Returns {@code 1 / (1 + exp(-x))} of each element. */
    public Tile sigmoid() {
        return map(x -> 1 / (1 + StrictMath.exp(-x)));
    }

    /** Returns the error function of each element. */
    public Tile erf() {
        return map(ErrorFunction::erf);
    }

    /** Returns {@code 1 - erf(x)}, accurate for large x, of each element. */
    public Tile erfc() {
        return map(ErrorFunction::erfc);
    }

    /** Returns the sine, in radians, of each element. */
    public Tile sin() {
        return map(StrictMath::sin);
    }

    /** Returns the cosine, in radians, of each element. */
    public Tile cos() {
        return map(StrictMath::cos);
    }

    /** Returns the floor of each element. */
    public Tile floor() {
        return map(Math::floor);
    }

    /** Returns the nearest whole number, ties to even, of each element. */
    public Tile rint() {
        return map(Math::rint);
    }

    /** Returns each element as Java's cast to {@code int} gives it: rounded toward zero, saturated, and 0 for NaN. */
    public IntTile toInt() {
        return IntTile.generate(shape, (i, j) -> (int) at(i, j));
    }

    /** Returns the column of each row's sum, which is 0 for an empty row. */
    public Tile rowSum() {
        return Reduction.SUM.ofRows(this);
    }

    /** Returns the column of each row's maximum, which is negative infinity for an empty row. */
    public Tile rowMax() {
        return Reduction.MAX.ofRows(this);
    }

    /** Returns the column of each row's minimum, which is positive infinity for an empty row. */
    public Tile rowMin() {
        return Reduction.MIN.ofRows(this);
    }

    /** Returns the column of each row's product, which is 1 for an empty row. */
    public Tile rowProd() {
        return Reduction.PRODUCT.ofRows(this);
    }

    /**
     * Returns the column of the index in {@code cols} of each row's first NaN, or else of its first maximum (-0 equals
     * +0); -1 for an empty row. {@code cols} has as many indices as this tile has columns.
     */
    public IntTile rowArgMax(Range cols) {
        return Reduction.firstExtremes("rowArgMax", this, cols, (a, b) -> a > b);
    }

    /**
     * Returns the column of the index in {@code cols} of each row's first NaN, or else of its first minimum (-0 equals
     * +0); -1 for an empty row. {@code cols} has as many indices as this tile has columns.
     */
    public IntTile rowArgMin(Range cols) {
        return Reduction.firstExtremes("rowArgMin", this, cols, (a, b) -> a < b);
    }

    /** Returns the row of each column's sum, which is 0 for an empty column. */
    public Tile colSum() {
        return Reduction.SUM.ofColumns(this);
    }

    /** Returns the row of each column's maximum, which is negative infinity for an empty column. */
    public Tile colMax() {
        return Reduction.MAX.ofColumns(this);
    }

    /** Returns the row of each column's minimum, which is positive infinity for an empty column. */
    public Tile colMin() {
        return Reduction.MIN.ofColumns(this);
    }

    /** Returns the row of each column's product, which is 1 for an empty column. */
    public Tile colProd() {
        return Reduction.PRODUCT.ofColumns(this);
    }

    /** Returns the sum of all elements, which is 0 for an empty tile. */
    public float sum() {
        return Reduction.SUM.ofAll(this);
    }

    /** Returns the maximum of all elements, which is negative infinity for an empty tile. */
    public float max() {
        return Reduction.MAX.ofAll(this);
    }

    /** Returns the minimum of all elements, which is positive infinity for an empty tile. */
    public float min() {
        return Reduction.MIN.ofAll(this);
    }

    /** Returns this tile with its axes, and their kinds, exchanged. */
    public Tile transpose() {
        return generate(new TileShape(shape.cols(), shape.rows()), (i, j) -> at(j, i));
    }

    /** Returns the row positions, from 0. A unit axis has one. */
    public Range rows() {
        return new Range(0, shape.height());
    }

    /** Returns the column positions, from 0. A unit axis has one. */
    public Range cols() {
        return new Range(0, shape.width());
    }

    /** Returns the part at the given positions. A unit axis stays one, and takes exactly {@code range(1)}. */
    public Tile slice(Range rows, Range cols) {
        TileShape sliced = new TileShape(slice(shape.rows(), rows, "rows"), slice(shape.cols(), cols, "cols"));
        return generate(sliced, (i, j) -> at(rows.start() + i, cols.start() + j));
    }

    private Axis slice(Axis axis, Range range, String name) {
        int size = required(range, name).size();
        if (!Ranges.isInside(range.start(), size, axis.size())) {
            throw Errors.of("the slice's " + name + " " + range + " are outside a tile of " + shape);
        }
        if (axis.unit() && size != 1) {
            throw Errors.of("a unit axis is sliced only by [0, 1), but the slice's " + name + " are " + range);
        }
        return new Axis(size, axis.unit());
    }

    /**
     * Returns the matrix product. This tile has as many columns as {@code other} has rows, and the outer axes keep their
     * kinds. An inner size of 0 gives zeros. Only a cube kernel may call this.
     */
    public Tile matmul(Tile other) {
        int depth = shape.width();
        Errors.requireSame(depth, required(other, "other").shape.height(), "the inner sizes of matmul");
        TileShape result = new TileShape(shape.rows(), other.shape.cols());
        float[] sums = result.allocate(float[]::new);
        int width = result.width();
        shape.forEach((i, k) -> {
            float factor = at(i, k);
            for (int j = 0; j < width; j++) {
                sums[i * width + j] += factor * other.values[k * width + j];
            }
        });
        return new Tile(result, sums);
    }

    /** Returns the shape and the first few rows and columns, for debugging. */
    @Override
    public String toString() {
        return shape.show("Tile", index -> values[index]);
    }

    static Tile generate(TileShape shape, Elements elements) {
        float[] values = shape.allocate(float[]::new);
        shape.forEach((i, j) -> values[shape.index(i, j)] = elements.at(i, j));
        return new Tile(shape, values);
    }

    static Tile scalar(double value) {
        return new Tile(TileShape.SCALAR, new float[] {(float) value});
    }

    TileShape shape() {
        return shape;
    }

    float at(int i, int j) {
        return values[shape.index(i, j)];
    }

    private Tile map(DoubleUnaryOperator function) {
        return generate(shape, (i, j) -> (float) function.applyAsDouble(at(i, j)));
    }

    private Tile combine(String operation, Tile other, Operator operator) {
        TileShape result = shape.broadcast(required(other, "other").shape, operation);
        return generate(result, (i, j) -> operator.apply(at(i, j), other.at(i, j)));
    }

    private Mask compare(String operation, Tile other, Comparison comparison) {
        TileShape result = shape.broadcast(required(other, "other").shape, operation);
        return Mask.generate(result, (i, j) -> comparison.holds(at(i, j), other.at(i, j)));
    }

    interface Elements {
        float at(int i, int j);
    }

    interface Operator {
        float apply(float a, float b);
    }

    interface Comparison {
        boolean holds(float a, float b);
    }
}
