package io.tilewright.processor.internal.emit;

import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import org.jspecify.annotations.Nullable;

/** Suggests names for the scalars that the user left nameless: from their operands, or else one word for their kind. */
final class ScalarNames {
    private static final int LONGEST = 28;

    private ScalarNames() {}

    /** Like {@code colsSizeAsFloat}, {@code headsTimes3} or {@code quotient}. */
    static String ofArithmetic(Op op) {
        if (op.kind() instanceof MathCall call) {
            return call.method();
        }
        return switch ((ScalarOp) op.kind()) {
            case CAST ->
                after(op.operand(0), "As" + Names.capitalized(op.result().type().toString()), "converted");
            case ADD -> between(op, "Plus", "sum");
            case SUB -> between(op, "Minus", "difference");
            case MUL -> between(op, "Times", "product");
            case DIV, CHECKED_DIV -> between(op, "Over", "quotient");
            case REM, CHECKED_REM -> between(op, "Mod", "remainder");
            case SELECT -> "chosen";
            case NEG -> after(op.operand(0), "Negated", "negated");
            default -> op.result().type() == Scalar.BOOLEAN ? "condition" : "bits";
        };
    }

    /** Like {@code startsElement} or {@code outType}, for the result of this method of the runtime. */
    static String ofCall(Op op, String method) {
        if (op.kind() instanceof ElementAccess) {
            return after(op.operand(0), "Element", "element");
        }
        if (op.is(RangeOp.COUNT)) {
            return after(op.operand(0), "Blocks", "blocks");
        }
        if (op.is(GridOp.LENGTH)) {
            return after(op.operand(0), "Length" + op.operand(1), "length");
        }
        return op.kind() instanceof TensorOp && !op.operands().isEmpty()
                ? after(op.operand(0), Names.capitalized(method), method)
                : method;
    }

    private static String between(Op op, String operator, String otherwise) {
        boolean turned = !op.operand(0).isVariable() && (op.is(ScalarOp.ADD) || op.is(ScalarOp.MUL));
        String second = word(op.operand(turned ? 0 : 1));
        return second == null ? otherwise : after(op.operand(turned ? 1 : 0), operator + second, otherwise);
    }

    private static @Nullable String word(Value operand) {
        if (operand.constant() instanceof Number number) {
            return number.intValue() > 0 && number.intValue() == number.doubleValue()
                    ? Integer.toString(number.intValue())
                    : null;
        }
        return operand.name() == null ? null : Names.capitalized(operand.name());
    }

    private static String after(Value operand, String suffix, String otherwise) {
        String name = operand.name();
        return name == null || name.length() + suffix.length() > LONGEST ? otherwise : name + suffix;
    }
}
