package io.tilewright.processor.internal.ir.scalar;

import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates operations at compile time, with Java's meaning. What would throw is left to run time. */
public final class Folding {
    private Folding() {}

    /** A value that exists and equals the operation's one result, or null. */
    public static @Nullable Value fold(Operation kind, Type type, List<Value> operands) {
        if (kind == TensorOp.IS_NULL && operands.getFirst().isUndefined()) {
            return Value.TRUE;
        }
        if (!(kind instanceof ScalarOp || kind instanceof RangeOp || kind instanceof MathCall)) {
            return null;
        }
        List<Object> constants =
                operands.stream().map(Value::constant).filter(Objects::nonNull).toList();
        if (constants.size() < operands.size()) {
            return kind instanceof ScalarOp op ? identity(op, type, operands) : rangeIdentity(kind, operands);
        }
        Object result = switch (kind) {
            case ScalarOp op -> ScalarEvaluator.evaluate(op, type, constants);
            case MathCall call -> ScalarEvaluator.evaluate(call, operands);
            default -> range((RangeOp) kind, constants);
        };
        return result == null ? null : Value.constant(type, result);
    }

    /** Whether this is an assertion that provably holds. */
    public static boolean passes(Operation kind, List<Value> operands) {
        return (kind == RangeOp.SAME && operands.get(0).equals(operands.get(1)))
                || (kind == RangeOp.REQUIRE && operands.get(0).equals(Value.TRUE));
    }

    /** Only identities that hold for every value: none on floats. */
    private static @Nullable Value identity(ScalarOp op, Type type, List<Value> operands) {
        Value first = operands.getFirst();
        Value last = operands.getLast();
        return switch (op) {
            case ADD -> withNeutral(first, last, Value.ZERO);
            case SUB -> last.equals(Value.ZERO) ? first : null;
            case MUL -> withNeutral(first, last, Value.ONE);
            case AND -> operands.contains(Value.FALSE) ? Value.FALSE : withNeutral(first, last, Value.TRUE);
            case OR -> operands.contains(Value.TRUE) ? Value.TRUE : withNeutral(first, last, Value.FALSE);
            case CAST -> first.type().equals(type) ? first : null;
            case SELECT -> select(first, operands.get(1), last);
            default -> null;
        };
    }

    private static @Nullable Value withNeutral(Value left, Value right, Value neutral) {
        return right.equals(neutral) ? left : left.equals(neutral) ? right : null;
    }

    private static @Nullable Value select(Value condition, Value yes, Value no) {
        if (condition.equals(Value.TRUE) || yes.equals(no) || no.isUndefined()) {
            return yes;
        }
        if (condition.equals(Value.FALSE) || yes.isUndefined()) {
            return no;
        }
        return yes.equals(Value.TRUE) && no.equals(Value.FALSE) ? condition : null;
    }

    private static @Nullable Value rangeIdentity(Operation kind, List<Value> operands) {
        return kind == RangeOp.SHIFT && operands.getLast().equals(Value.ZERO) ? operands.getFirst() : null;
    }

    private static @Nullable Integer range(RangeOp op, List<Object> constants) {
        long[] n = constants.stream()
                .mapToLong(c -> c instanceof Integer i ? i : 0)
                .toArray();
        return switch (op) {
            case SIZE -> n[1] >= n[0] ? asInt(n[1] - n[0]) : null;
            case SHIFT -> asInt(n[0] + n[1] + n[2]) == null ? null : asInt(n[0] + n[2]);
            case PART_OFFSET ->
                n[1] >= 0 && n[1] < n[2] ? asInt(n[0] / n[2] * n[1] + Math.min(n[1], n[0] % n[2])) : null;
            case PART_SIZE -> n[1] >= 0 && n[1] < n[2] ? asInt(n[0] / n[2] + (n[1] < n[0] % n[2] ? 1 : 0)) : null;
            case COUNT -> n[1] > 0 ? asInt(Math.ceilDiv(n[0], n[1])) : null;
            case INDEX_OF, SAME, REQUIRE -> null;
        };
    }

    private static @Nullable Integer asInt(long value) {
        return value == (int) value ? Integer.valueOf((int) value) : null;
    }
}
