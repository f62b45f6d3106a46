package io.tilewright.loops.ir;

/** The operators of {@link Expr}. Each has Java's meaning and is correctly rounded, so both forms agree on its bits. */
public final class Operators {
    private Operators() {}

    public enum Unary {
        NEG,
        ABS,
        SQRT,
        /** Of an integer or a mask. */
        NOT,
        BIT_COUNT,
        /** An int's low bits as an F16, to a float. Uniform only: the Vector API has no such conversion. */
        FROM_HALF,
        /** The reverse of {@link #FROM_HALF}. */
        TO_HALF
    }

    public enum Binary {
        ADD,
        SUB,
        MUL,
        /** Of integers, uniform only. */
        DIV,
        /** Uniform only. */
        REM,
        MIN,
        MAX,
        /** Of integers or masks. */
        AND,
        OR,
        XOR,
        SHIFT_LEFT,
        SHIFT_RIGHT,
        SHIFT_RIGHT_UNSIGNED,
        ROTATE_LEFT;

        public boolean commutes() {
            return switch (this) {
                case ADD, MUL, MIN, MAX, AND, OR, XOR -> true;
                case SUB, DIV, REM, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT -> false;
            };
        }

        public boolean isBitwise() {
            return compareTo(AND) >= 0;
        }
    }

    public enum Comparison {
        LT,
        LE,
        GT,
        GE,
        EQ,
        NE
    }
}
