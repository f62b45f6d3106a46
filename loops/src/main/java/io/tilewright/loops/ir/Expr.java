package io.tilewright.loops.ir;

import io.tilewright.loops.ir.Operators.Comparison;
import java.util.List;

/** A tree of operations that gives one value. It varies if any operand does, and has no effects. */
public sealed interface Expr extends Arithmetic {
    /** The elements in a vector: half as many in a procedure that has varying 64-bit lanes. */
    @SuppressWarnings("ClassInitializationDeadlock") // Only this line makes a LaneCount.
    Expr LANES = new LaneCount();

    Type type();

    @Override
    default Expr self() {
        return this;
    }

    static Expr of(int value) {
        return Constant.of(Lane.I32, value);
    }

    private static Type joined(Type type, List<Expr> operands) {
        for (Expr operand : operands) {
            if (operand.type().varying()) {
                return type.withVarying(true);
            }
        }
        return type;
    }

    /** The value is a Float, Double, Integer or Long, as the lane demands. */
    record Constant(Lane lane, Number value) implements Expr {
        public static Constant of(Lane lane, Number value) {
            return new Constant(
                    lane,
                    switch (lane) {
                        case F32 -> (Number) value.floatValue();
                        case F64 -> (Number) value.doubleValue();
                        case I32 -> (Number) value.intValue();
                        case I64 -> (Number) value.longValue();
                    });
        }

        @Override
        public Type type() {
            return Type.uniform(lane);
        }
    }

    /** A parameter or a local variable, equal by identity. Its name is a suggestion to the printer. */
    final class Variable implements Expr {
        private final String name;
        private final Type type;

        public Variable(String name, Type type) {
            this.name = name;
            this.type = type;
        }

        public String name() {
            return name;
        }

        @Override
        public Type type() {
            return type;
        }
    }

    record LaneCount() implements Expr {
        @Override
        public Type type() {
            return Type.uniform(Lane.I32);
        }
    }

    /** Where a row of a tile starts in its memory. */
    record RowStart(Memory tile, Expr row) implements Expr {
        @Override
        public Type type() {
            return Type.uniform(tile.kind().start());
        }
    }

    record Load(Place place) implements Expr {
        @Override
        public Type type() {
            return new Type(place.format().lane(), false, place.isVarying());
        }
    }

    /**
     * Of the vector's worth of elements from {@code first} on, the one with the number {@code (lane & mask) + offset}. The
     * pattern is a constant, since C2 may box a shuffle that is computed.
     */
    record Pick(Place first, Expr lane, int mask, int offset) implements Expr {
        @Override
        public Type type() {
            return lane.type().withLane(first.format().lane());
        }

        public Expr index() {
            return lane.and(mask).add(offset);
        }
    }

    record Unary(Operators.Unary operator, Expr operand) implements Expr {
        @Override
        public Type type() {
            boolean converts = operator == Operators.Unary.FROM_HALF || operator == Operators.Unary.TO_HALF;
            Type type = operand.type();
            return converts ? type.withLane(type.lane().reinterpreted()) : type;
        }
    }

    record Binary(Operators.Binary operator, Expr left, Expr right, Type type) implements Expr {
        public Binary(Operators.Binary operator, Expr left, Expr right) {
            this(operator, left, right, joined(left.type(), List.of(right)));
        }
    }

    /** {@code left * right + addend}, rounded once. */
    record Fma(Expr left, Expr right, Expr addend, Type type) implements Expr {
        public Fma(Expr left, Expr right, Expr addend) {
            this(left, right, addend, joined(left.type(), List.of(right, addend)));
        }
    }

    record Compare(Comparison operator, Expr left, Expr right) implements Expr {
        @Override
        public Type type() {
            return joined(new Type(left.type().lane(), true, false), List.of(left, right));
        }
    }

    /** The mask may be of any lane. */
    record Select(Expr mask, Expr yes, Expr no, Type type) implements Expr {
        public Select(Expr mask, Expr yes, Expr no) {
            this(mask, yes, no, joined(yes.type(), List.of(mask, no)));
        }
    }

    /** Java's cast. Before AVX-512, C2 has no vector conversion between I64 and the floating-point lanes. */
    record Convert(Lane lane, Expr operand) implements Expr {
        @Override
        public Type type() {
            return operand.type().withLane(lane);
        }
    }

    /** The same bits in the other lane of their size. */
    record Reinterpret(Expr operand) implements Expr {
        @Override
        public Type type() {
            Type type = operand.type();
            return type.withLane(type.lane().reinterpreted());
        }
    }

    /** The vector form pastes the function in. The scalar form calls a method that is printed from it. */
    record Call(LaneFunction function, List<Expr> arguments) implements Expr {
        @Override
        public Type type() {
            return joined(Type.uniform(arguments.getFirst().type().lane()), arguments);
        }
    }

    /**
     * {@code usual}, but where the mask holds, which must be rare, the result of a static method of the runtime.
     *
     * @param owner the class's full name. It has the method for a scalar, and for an array and a count, in place
     */
    record Patch(Expr usual, Expr mask, String owner, String method, Expr argument) implements Expr {
        @Override
        public Type type() {
            return usual.type();
        }
    }

    /** What only the vector form has: operations that see a value's lanes side by side. */
    sealed interface AcrossLanes extends Expr {}

    /** 0, 1, 2 and so on. */
    record LaneIndex() implements AcrossLanes {
        @Override
        public Type type() {
            return Type.varying(Lane.I32);
        }
    }

    /** The lanes whose number has the bit {@code distance} set. */
    record UpperLanes(Lane lane, int distance) implements AcrossLanes {
        @Override
        public Type type() {
            return new Type(lane, true, true);
        }
    }

    /** Trades the lanes whose numbers differ in the bit {@code distance}. */
    record Swap(Expr operand, int distance) implements AcrossLanes {
        @Override
        public Type type() {
            return operand.type();
        }
    }

    /** Interleaves the lower halves of two vectors, or their upper halves. */
    record Zip(Expr even, Expr odd, boolean upper) implements AcrossLanes {
        @Override
        public Type type() {
            return even.type();
        }
    }

    record FirstLane(Expr operand) implements AcrossLanes {
        @Override
        public Type type() {
            return operand.type().withVarying(false);
        }
    }

    /** Folds integer lanes. On floats it would give other bits once compiled. */
    record Reduce(Operators.Binary operator, Expr operand) implements AcrossLanes {
        @Override
        public Type type() {
            return operand.type().withVarying(false);
        }
    }
}
