package io.tilewright.processor.internal.ir.scalar;

import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Java's scalar operators on boxed constants. Null means that the result is left to run time. */
final class ScalarEvaluator {
    private ScalarEvaluator() {}

    static @Nullable Object evaluate(ScalarOp op, Type type, List<Object> operands) {
        Object first = operands.getFirst();
        Object last = operands.getLast();
        if (op == ScalarOp.SELECT) {
            return first.equals(true) ? operands.get(1) : last;
        }
        if (op == ScalarOp.CAST) {
            return first instanceof Boolean ? first : cast(number(first), (Scalar) type);
        }
        Object wide = switch (first) {
            case Boolean a -> logic(op, a, (Boolean) last);
            case String a -> a.equals(last) == (op == ScalarOp.EQ);
            // A double holds more than twice a float's digits, so rounding its result gives the float result.
            case Float a -> real(op, a, number(last).doubleValue());
            case Double a -> real(op, a, number(last).doubleValue());
            default -> whole(op, number(first).longValue(), number(last).longValue(), first instanceof Long);
        };
        return wide instanceof Number number ? cast(number, (Scalar) type) : wide;
    }

    /** Only functions whose results are the same on every JVM. */
    static @Nullable Object evaluate(MathCall call, List<Value> operands) {
        if (!operands.stream().allMatch(operand -> operand.type() == Scalar.INT) || operands.isEmpty()) {
            return null;
        }
        int a = (Integer) Objects.requireNonNull(operands.getFirst().constant());
        int b = (Integer) Objects.requireNonNull(operands.getLast().constant());
        return switch (call.method()) {
            case "min" -> Math.min(a, b);
            case "max" -> Math.max(a, b);
            case "abs" -> Math.abs(a);
            case "floorDiv" -> b == 0 ? null : Math.floorDiv(a, b);
            case "floorMod" -> b == 0 ? null : Math.floorMod(a, b);
            case "ceilDiv" -> b == 0 ? null : Math.ceilDiv(a, b);
            default -> null;
        };
    }

    private static Number number(Object constant) {
        return constant instanceof Character c ? Integer.valueOf(c) : (Number) constant;
    }

    private static @Nullable Object cast(Number value, Scalar type) {
        return switch (type) {
            case BYTE -> Byte.valueOf(value.byteValue());
            case SHORT -> Short.valueOf(value.shortValue());
            case CHAR -> Character.valueOf((char) value.intValue());
            case INT -> Integer.valueOf(value.intValue());
            case LONG -> Long.valueOf(value.longValue());
            case FLOAT -> Float.valueOf(value.floatValue());
            case DOUBLE -> Double.valueOf(value.doubleValue());
            case BOOLEAN -> null;
        };
    }

    private static @Nullable Object logic(ScalarOp op, boolean a, boolean b) {
        return switch (op) {
            case AND -> a && b;
            case OR -> a || b;
            case XOR, NE -> a != b;
            case EQ -> a == b;
            case NOT -> !a;
            default -> null;
        };
    }

    private static @Nullable Object real(ScalarOp op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case REM -> a % b;
            case NEG -> -a;
            case LT -> a < b;
            case LE -> a <= b;
            case GT -> a > b;
            case GE -> a >= b;
            case EQ -> a == b;
            case NE -> a != b;
            default -> null;
        };
    }

    private static @Nullable Object whole(ScalarOp op, long a, long b, boolean isLong) {
        int distance = (int) b & (isLong ? 63 : 31);
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV, CHECKED_DIV -> b == 0 ? null : a / b;
            case REM, CHECKED_REM -> b == 0 ? null : a % b;
            case SHL -> a << distance;
            case SHR -> a >> distance;
            case USHR -> (isLong ? a : a & 0xffff_ffffL) >>> distance;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case NEG -> -a;
            case COMPLEMENT -> ~a;
            case LT -> a < b;
            case LE -> a <= b;
            case GT -> a > b;
            case GE -> a >= b;
            case EQ -> a == b;
            case NE -> a != b;
            default -> null;
        };
    }
}
