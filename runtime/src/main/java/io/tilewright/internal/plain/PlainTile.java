package io.tilewright.internal.plain;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;

/** The immutable elements behind every kind of tile, and behind masks. They are held as bits, in row-major order. */
public final class PlainTile {
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};

    /** Gives each element's value, which is then cast to the tile's type. */
    public interface Values {
        double at(int i, int j);
    }

    interface Bits {
        long at(int i, int j);
    }

    private final ValueType type;
    private final TileShape shape;
    private final int[] narrow;
    private final long[] wide;

    /** Asks for the elements in row-major order. */
    PlainTile(ValueType type, TileShape shape, Bits bits) {
        this.type = type;
        this.shape = shape;
        int width = shape.width();
        if (type == ValueType.DOUBLE) {
            long[] elements = shape.allocate(long[]::new);
            shape.forEach((i, j) -> elements[i * width + j] = bits.at(i, j));
            narrow = NO_INTS;
            wide = elements;
        } else {
            int[] elements = shape.allocate(int[]::new);
            shape.forEach((i, j) -> elements[i * width + j] = (int) bits.at(i, j));
            narrow = elements;
            wide = NO_LONGS;
        }
    }

    /** Asks for the values in row-major order. */
    public static PlainTile of(ValueType type, TileShape shape, Values values) {
        return new PlainTile(type, shape, (i, j) -> type.encode(values.at(i, j)));
    }

    /** A tile of two unit axes, which broadcasts to any shape. */
    public static PlainTile scalar(ValueType type, double value) {
        return of(type, TileShape.SCALAR, (_, _) -> value);
    }

    public static PlainTile where(PlainTile mask, PlainTile a, PlainTile b) {
        TileShape shape = mask.shape.broadcast(a.shape, "where").broadcast(b.shape, "where");
        return new PlainTile(a.type, shape, (i, j) -> (mask.bits(i, j) != 0 ? a : b).bits(i, j));
    }

    public TileShape shape() {
        return shape;
    }

    public PlainTile map(UnaryOperation operation) {
        return type == ValueType.INT
                ? new PlainTile(type, shape, (i, j) -> operation.ofInt(intAt(i, j)))
                : of(type, shape, (i, j) -> operation.ofReal(at(i, j)));
    }

    /** A double has over twice a float's digits, so float arithmetic that is done in doubles gives Java's bits. */
    public PlainTile combine(BinaryOperation operation, PlainTile other) {
        TileShape result = shape.broadcast(other.shape, operation.method());
        return type == ValueType.INT || type == ValueType.MASK
                ? new PlainTile(type, result, (i, j) -> operation.ofInts(intAt(i, j), other.intAt(i, j)))
                : of(type, result, (i, j) -> operation.ofReals(at(i, j), other.at(i, j)));
    }

    public PlainTile compare(Comparison comparison, PlainTile other) {
        TileShape result = shape.broadcast(other.shape, comparison.method());
        return new PlainTile(ValueType.MASK, result, (i, j) -> comparison.holds(at(i, j), other.at(i, j)) ? 1 : 0);
    }

    public PlainTile cast(ValueType to) {
        return of(to, shape, this::at);
    }

    /** The same bits, as another type of their width. */
    public PlainTile reinterpret(ValueType to) {
        return new PlainTile(to, shape, this::bits);
    }

    public PlainTile transpose() {
        return new PlainTile(type, new TileShape(shape.cols(), shape.rows()), (i, j) -> bits(j, i));
    }

    public PlainTile slice(Extent rows, Extent cols) {
        TileShape sliced = new TileShape(slice(shape.rows(), rows, "rows"), slice(shape.cols(), cols, "cols"));
        return new PlainTile(type, sliced, (i, j) -> bits(rows.start() + i, cols.start() + j));
    }

    public PlainTile takeCols(PlainTile positions) {
        Axis rows = shape.rows().broadcast(positions.shape.rows(), "row", "takeCols");
        positions.shape.forEach((i, j) -> {
            int position = positions.intAt(i, j);
            if (position < 0 || position >= shape.width()) {
                throw Fault.at(null, "position " + position + " of takeCols is outside a tile of " + shape);
            }
        });
        return new PlainTile(
                type, new TileShape(rows, positions.shape.cols()), (i, j) -> bits(i, positions.intAt(i, j)));
    }

    /** The shape and the first few rows and columns, for a debugger. */
    @Override
    public String toString() {
        return shape.show(type.className(), index -> type.box(bits(index)));
    }

    ValueType type() {
        return type;
    }

    double at(int i, int j) {
        return type.decode(bits(i, j));
    }

    int intAt(int i, int j) {
        return narrow[shape.index(i, j)];
    }

    long bits(int i, int j) {
        return bits(shape.index(i, j));
    }

    private long bits(int index) {
        return type == ValueType.DOUBLE ? wide[index] : narrow[index];
    }

    private Axis slice(Axis axis, Extent range, String name) {
        if (!Ranges.isInside(range.start(), range.size(), axis.size())) {
            throw Fault.at(null, "the slice's " + name + " " + range + " are outside a tile of " + shape);
        }
        if (axis.unit() && range.size() != 1) {
            throw Fault.at(null, "a unit axis is sliced only by [0, 1), but the slice's " + name + " are " + range);
        }
        return new Axis(range.size(), axis.unit());
    }
}
