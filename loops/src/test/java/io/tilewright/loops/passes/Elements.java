package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Expr;
import io.tilewright.loops.ir.Lane;
import io.tilewright.loops.ir.Operators;

/** Java's arithmetic on one element: a Float, Double, Integer or Long. A mask is 1 or 0. */
final class Elements {
    private Elements() {}

    static Number cast(Lane lane, Number value) {
        return Expr.Constant.of(lane, value).value();
    }

    /** Doubles are precise enough that rounding their result to a float gives the float's own. */
    static Number binary(Operators.Binary operator, Lane lane, Number left, Number right) {
        if (!lane.isInteger()) {
            double a = left.doubleValue();
            double b = right.doubleValue();
            return cast(
                    lane,
                    switch (operator) {
                        case ADD -> a + b;
                        case SUB -> a - b;
                        case MUL -> a * b;
                        case DIV -> a / b;
                        case MIN -> Math.min(a, b);
                        case MAX -> Math.max(a, b);
                        default -> throw new UnsupportedOperationException(operator.name());
                    });
        }
        long a = left.longValue();
        long b = right.longValue();
        return cast(
                lane,
                switch (operator) {
                    case ADD -> a + b;
                    case SUB -> a - b;
                    case MUL -> a * b;
                    case DIV -> a / b;
                    case MIN -> Math.min(a, b);
                    case MAX -> Math.max(a, b);
                    case AND -> a & b;
                    case OR -> a | b;
                    case XOR -> a ^ b;
                    case SHIFT_LEFT -> a << b;
                    case SHIFT_RIGHT -> a >> b;
                    case SHIFT_RIGHT_UNSIGNED -> (lane == Lane.I32 ? a & 0xffff_ffffL : a) >>> b;
                    default -> throw new UnsupportedOperationException(operator.name());
                });
    }

    static Number unary(Expr.Unary expr, Number operand) {
        Lane lane = expr.type().lane();
        return switch (expr.operator()) {
            case NEG -> binary(Operators.Binary.MUL, lane, operand, -1);
            case NOT -> expr.type().mask() ? 1 - operand.intValue() : cast(lane, ~operand.longValue());
            case BIT_COUNT -> Integer.bitCount(operand.intValue());
            default -> throw new UnsupportedOperationException(expr.operator().name());
        };
    }

    static Number compare(Operators.Comparison operator, Number left, Number right) {
        double a = left instanceof Long whole ? Long.compare(whole, right.longValue()) : left.doubleValue();
        double b = left instanceof Long ? 0 : right.doubleValue();
        boolean holds = switch (operator) {
            case LT -> a < b;
            case LE -> a <= b;
            case GT -> a > b;
            case GE -> a >= b;
            case EQ -> a == b;
            case NE -> a != b;
        };
        return holds ? 1 : 0;
    }

    static Number fma(Number left, Number right, Number addend) {
        return left instanceof Float
                ? (Number) Math.fma(left.floatValue(), right.floatValue(), addend.floatValue())
                : (Number) Math.fma(left.doubleValue(), right.doubleValue(), addend.doubleValue());
    }

    static Number reinterpret(Number value) {
        return switch (value) {
            case Float real -> Float.floatToRawIntBits(real);
            case Double real -> Double.doubleToRawLongBits(real);
            case Long bits -> Double.longBitsToDouble(bits);
            default -> Float.intBitsToFloat(value.intValue());
        };
    }
}
