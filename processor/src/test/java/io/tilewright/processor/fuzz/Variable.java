package io.tilewright.processor.fuzz;

import java.util.Collections;
import java.util.Set;

/** What the generator knows of a name in the program that it is writing. */
sealed interface Variable {
    /** The Java expression that reads it. */
    String name();

    String type();

    default boolean mutable() {
        return false;
    }

    /** The same value as a parameter or a copy that is never assigned. */
    default Variable frozen(String newName) {
        return this;
    }

    /** A Range that lies inside {@code parent}. Ranges with the same {@code size} label are equally long. */
    record Axis(String name, String size, Axis parent) implements Variable {
        static final Axis UNIT = new Axis("range(1)", "unit", null);

        @Override
        public String type() {
            return "Range";
        }

        boolean unit() {
            return equals(UNIT);
        }

        /** Whether it lies in the long range, and so must not meet another such axis in one tile. */
        boolean isLong() {
            return within(Signature.LONG);
        }

        Axis root() {
            return isLong() ? Signature.LONG : Signature.ALL;
        }

        int mostIndices() {
            return isLong() ? Signature.MOST_LENGTH : Signature.MOST_EXTENT;
        }

        boolean within(Axis other) {
            return equals(other) || (parent != null && parent.within(other));
        }
    }

    /** A Range that is reassigned, always to one inside {@code parent}. */
    record Cursor(String name, Axis parent) implements Variable {
        @Override
        public String type() {
            return "Range";
        }

        @Override
        public boolean mutable() {
            return true;
        }

        @Override
        public Variable frozen(String newName) {
            return new Axis(newName, newName, parent);
        }
    }

    /** An int inside {@code range}, which is therefore not empty. */
    record Index(String name, Axis range) implements Variable {
        @Override
        public String type() {
            return "int";
        }

        @Override
        public Variable frozen(String newName) {
            return new Index(newName, range);
        }
    }

    record Scalar(String name, String type, boolean mutable) implements Variable {
        @Override
        public Variable frozen(String newName) {
            return new Scalar(newName, type, false);
        }
    }

    /** A name that is only ever passed on, such as a record or a FIFO's end; a call passes {@code argument}. */
    record Opaque(String name, String type, String argument) implements Variable {}

    record Shape(Axis rows, Axis cols) {
        Shape transposed() {
            return new Shape(cols, rows);
        }

        int mostElements() {
            return rows.mostIndices() * cols.mostIndices();
        }

        boolean sameSizes(Shape other) {
            return rows.size().equals(other.rows.size()) && cols.size().equals(other.cols.size());
        }

        boolean sameKinds(Shape other) {
            return rows.unit() == other.rows.unit() && cols.unit() == other.cols.unit();
        }
    }

    /** A tile of any type, or a Mask. Of a {@code resizable} one's shape only the axis kinds last. */
    record TileVariable(
            String name, String type, Shape shape, double bound, boolean product, boolean mutable, boolean resizable)
            implements Variable {
        @Override
        public Variable frozen(String newName) {
            return new TileVariable(newName, type, shape, bound, product, false, resizable);
        }

        Value value() {
            return new Value(name, Real.of(type), bound, product);
        }
    }

    enum Elements {
        FLOATS,
        INTS,
        /** Ints that are never bytes. */
        COUNTS,
        LONGS,
        DOUBLES
    }

    enum Access {
        WRITABLE,
        READ_ONLY,
        /** Packed or quantized, so that it has no views. */
        PACKED
    }

    /** How a tensor's size relates to the ranges that may index it. */
    enum Fit {
        EXACT,
        /** Longer by at least {@link Signature#SLACK} on each axis. */
        SLACK,
        /** Nothing outside the ranges may be touched. */
        PART
    }

    /** What a tensor holds, and labels for all the memory that it may refer to. */
    record Contents(Elements elements, double bound, Set<String> memory) {
        boolean overlaps(Contents other) {
            return !Collections.disjoint(memory, other.memory);
        }
    }

    /** A matrix or, if its shape's columns are the unit axis, a vector. */
    record TensorVariable(String name, Shape shape, Contents contents, Access access, Fit fit, boolean mutable)
            implements Variable {
        @Override
        public String type() {
            return "Tensor";
        }

        @Override
        public TensorVariable frozen(String newName) {
            return new TensorVariable(newName, shape, contents, access, fit, false);
        }

        TensorVariable limitedTo(Shape part) {
            return new TensorVariable(name, part, contents, access, Fit.PART, mutable);
        }

        TensorVariable readOnly() {
            return writable() ? new TensorVariable(name, shape, contents, Access.READ_ONLY, fit, mutable) : this;
        }

        boolean vector() {
            return shape.cols().unit();
        }

        boolean writable() {
            return access == Access.WRITABLE;
        }

        boolean holds(Elements elements) {
            return contents.elements() == elements || (elements == Elements.INTS && holds(Elements.COUNTS));
        }

        double bound() {
            return contents.bound();
        }
    }
}
