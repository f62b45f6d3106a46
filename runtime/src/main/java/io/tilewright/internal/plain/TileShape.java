package io.tilewright.internal.plain;

import io.tilewright.internal.tile.TileLimit;
import java.util.function.IntFunction;

/** The axes of a tile or a mask, whose elements lie in row-major order. */
public record TileShape(Axis rows, Axis cols) {
    static final TileShape SCALAR = new TileShape(Axis.UNIT, Axis.UNIT);

    private static final int SHOWN = 8;

    public static TileShape of(Extent rows, Extent cols) {
        return new TileShape(rows.axis(), cols.axis());
    }

    public static TileShape row(Axis cols) {
        return new TileShape(Axis.UNIT, cols);
    }

    public static TileShape column(Axis rows) {
        return new TileShape(rows, Axis.UNIT);
    }

    public int height() {
        return rows.size();
    }

    public int width() {
        return cols.size();
    }

    TileShape broadcast(TileShape other, String operation) {
        return new TileShape(
                rows.broadcast(other.rows, "row", operation), cols.broadcast(other.cols, "column", operation));
    }

    /** Where element (i, j) lies; any position on a unit axis means its one element. */
    int index(int i, int j) {
        return (rows.unit() ? 0 : i) * width() + (cols.unit() ? 0 : j);
    }

    /** An array for the elements, unless they are too many. */
    <T> T allocate(IntFunction<T> newArray) {
        try {
            return newArray.apply(TileLimit.count(height(), width(), null));
        } catch (OutOfMemoryError e) {
            throw TileLimit.outOfMemory(height(), width(), e, null);
        }
    }

    /** Visits the elements in row-major order. All work on tiles passes through here, so this is where it is timed. */
    void forEach(Visitor visitor) {
        long start = System.nanoTime();
        for (int i = 0; i < height() && width() > 0; i++) {
            for (int j = 0; j < width(); j++) {
                visitor.visit(i, j);
            }
        }
        SlowRunNotice.INSTANCE.spent(System.nanoTime() - start);
    }

    /** The shape and the first rows and columns, for a debugger. */
    String show(String type, IntFunction<Object> element) {
        StringBuilder text = new StringBuilder(type + " " + this);
        for (int i = 0; i < Math.min(height(), SHOWN); i++) {
            text.append("\n ");
            for (int j = 0; j < Math.min(width(), SHOWN); j++) {
                text.append(' ').append(element.apply(index(i, j)));
            }
            text.append(width() > SHOWN ? " ..." : "");
        }
        return text.append(height() > SHOWN ? "\n  ..." : "").toString();
    }

    @Override
    public String toString() {
        return rows + " x " + cols;
    }

    interface Visitor {
        void visit(int i, int j);
    }
}
