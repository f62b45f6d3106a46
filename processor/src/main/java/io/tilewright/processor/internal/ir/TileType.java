package io.tilewright.processor.internal.ir;

import java.util.Locale;

/** A {@code Tile}, {@code IntTile} or {@code Mask}, with its axis kinds. Sizes are separate int values. */
public record TileType(Element element, Axis rows, Axis cols) implements Type {
    public enum Element {
        FLOAT(Scalar.FLOAT),
        INT(Scalar.INT),
        MASK(Scalar.BOOLEAN);

        private final Scalar scalar;

        Element(Scalar scalar) {
            this.scalar = scalar;
        }

        /** The type of one element, and so of a scalar operand beside such a tile. */
        public Scalar scalar() {
            return scalar;
        }
    }

    public enum Axis {
        RANGE,
        UNIT,
        /** Left to shape inference. */
        UNKNOWN;

        /** Whether both are known, and differ. */
        public boolean contradicts(Axis other) {
            return this != other && this != UNKNOWN && other != UNKNOWN;
        }

        /** The kind of an elementwise result whose operands have this kind and the other. */
        public Axis broadcast(Axis other) {
            return this == UNIT || other == RANGE ? other : this;
        }
    }

    /** The type that the front end gives every tile but those from loads, constants and indices. */
    public static TileType unknown(Element element) {
        return new TileType(element, Axis.UNKNOWN, Axis.UNKNOWN);
    }

    public TileType withAxes(Axis newRows, Axis newCols) {
        return new TileType(element, newRows, newCols);
    }

    public boolean hasAxesOf(TileType other) {
        return rows == other.rows && cols == other.cols;
    }

    public boolean contradictsAxesOf(TileType other) {
        return rows.contradicts(other.rows) || cols.contradicts(other.cols);
    }

    @Override
    public String toString() {
        return (element + "[" + rows + ", " + cols + "]").toLowerCase(Locale.ROOT);
    }
}
