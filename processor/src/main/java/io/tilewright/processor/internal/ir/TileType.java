package io.tilewright.processor.internal.ir;

import io.tilewright.loops.ir.Lane;
import java.util.Locale;

/** A tile of any type or a {@code Mask}, with its axis kinds. Sizes are separate int values. */
public record TileType(Element element, Axis rows, Axis cols) implements Type {
    public enum Element {
        FLOAT(Scalar.FLOAT, Lane.F32),
        DOUBLE(Scalar.DOUBLE, Lane.F64),
        INT(Scalar.INT, Lane.I32),
        MASK(Scalar.BOOLEAN, Lane.I32);

        private final Scalar scalar;
        private final Lane lane;

        Element(Scalar scalar, Lane lane) {
            this.scalar = scalar;
            this.lane = lane;
        }

        /** What a tile or a buffer holds, or what a scalar stands for beside one. */
        public static Element of(Value value) {
            for (Element element : values()) {
                if (value.type() == element.scalar) {
                    return element;
                }
            }
            return value.element();
        }

        /** What it is in the loop IR, and in a buffer. */
        public Lane lane() {
            return lane;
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
