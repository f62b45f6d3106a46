package io.tilewright.internal.plain;

/** The elementwise operations on two tiles of one type. */
public enum BinaryOperation {
    ADD("add"),
    SUB("sub"),
    MUL("mul"),
    DIV("div"),
    MIN("min"),
    MAX("max"),
    POW("pow"),
    REM("rem"),
    AND("and"),
    OR("or"),
    XOR("xor"),
    SHIFT_LEFT("shiftLeft"),
    SHIFT_RIGHT("shiftRight"),
    SHIFT_RIGHT_UNSIGNED("shiftRightUnsigned");

    private final String method;

    BinaryOperation(String method) {
        this.method = method;
    }

    String method() {
        return method;
    }

    double ofReals(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case POW -> StrictMath.pow(a, b);
            default -> throw new IllegalStateException(this + " is only for ints");
        };
    }

    int ofInts(int a, int b) {
        return switch (this) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case REM -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >> b;
            case SHIFT_RIGHT_UNSIGNED -> a >>> b;
            case POW -> throw new IllegalStateException(this + " is not for ints");
        };
    }
}
