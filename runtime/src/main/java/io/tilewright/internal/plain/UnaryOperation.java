package io.tilewright.internal.plain;

/** The elementwise operations on one tile. Floats are computed as doubles, and rounded once. */
public enum UnaryOperation {
    NEG,
    ABS,
    SQRT,
    RSQRT,
    RECIPROCAL,
    EXP,
    EXPM1,
    LOG,
    LOG1P,
    TANH,
    SIGMOID,
    ERF,
    ERFC,
    SIN,
    COS,
    FLOOR,
    CEIL,
    RINT,
    NOT,
    BIT_COUNT;

    double ofReal(double x) {
        return switch (this) {
            case NEG -> -x;
            case ABS -> Math.abs(x);
            case SQRT -> Math.sqrt(x);
            case RSQRT -> 1 / Math.sqrt(x);
            case RECIPROCAL -> 1 / x;
            case EXP -> StrictMath.exp(x);
            case EXPM1 -> StrictMath.expm1(x);
            case LOG -> StrictMath.log(x);
            case LOG1P -> StrictMath.log1p(x);
            case TANH -> StrictMath.tanh(x);
            case SIGMOID -> sigmoid(x);
            case ERF -> ErrorFunction.erf(x);
            case ERFC -> ErrorFunction.erfc(x);
            case SIN -> StrictMath.sin(x);
            case COS -> StrictMath.cos(x);
            case FLOOR -> Math.floor(x);
            case CEIL -> Math.ceil(x);
            case RINT -> Math.rint(x);
            case NOT, BIT_COUNT -> throw new IllegalStateException(this + " is only for ints");
        };
    }

    int ofInt(int x) {
        return switch (this) {
            case NEG -> -x;
            case ABS -> Math.abs(x);
            case NOT -> ~x;
            case BIT_COUNT -> Integer.bitCount(x);
            default -> throw new IllegalStateException(this + " is not for ints");
        };
    }

    /** The exponential never overflows, so the smallest results are not lost. */
    private static double sigmoid(double x) {
        double small = StrictMath.exp(-Math.abs(x));
        return (x < 0 ? small : 1) / (1 + small);
    }
}
