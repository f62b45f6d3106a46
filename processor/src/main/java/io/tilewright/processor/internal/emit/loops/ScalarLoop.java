package io.tilewright.processor.internal.emit.loops;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduction;

/** Writes a loop in plain scalar code. Buffers hold an int as its bits, and a mask as 1 or 0. */
final class ScalarLoop extends LoopBody {
    private static final ClassName SCALAR_MATH = Syntax.runtime("math.ScalarMath");

    private final String total;

    private ScalarLoop(RowLoop loop, LoopFrame frame) {
        super(loop, frame);
        total = frame.names.fresh("folded");
    }

    static MethodSpec.Builder method(String name, RowLoop loop) {
        ScalarLoop writer = new ScalarLoop(loop, new LoopFrame(name, loop));
        CodeBlock.Builder run = CodeBlock.builder();
        Reduction.Fold fold = loop.foldAlong();
        if (fold != null) {
            run.addStatement("float $L = $L", writer.total, Syntax.literal(Value.of(fold.identity())));
        }
        run.beginControlFlow("for (int i = 0; i < length; i++)")
                .add(writer.build(true))
                .endControlFlow();
        return writer.frame.method(
                CodeBlock.of(""), run.build(), fold == null ? null : CodeBlock.of("$L", writer.total));
    }

    /** The expression that folds two floats. */
    static CodeBlock fold(Reduction.Fold fold, Object first, Object second) {
        return switch (fold) {
            case SUM -> CodeBlock.of("$L + $L", first, second);
            case PROD -> CodeBlock.of("$L * $L", first, second);
            case MAX -> CodeBlock.of("$T.max($L, $L)", Math.class, first, second);
            case MIN -> CodeBlock.of("$T.min($L, $L)", Math.class, first, second);
        };
    }

    @Override
    String read(Value input, LoopFrame.Run run) {
        CodeBlock element = element(run);
        return declare(
                input,
                LoopFrame.inputName(input),
                switch (LoopFrame.elementOf(input)) {
                    case FLOAT -> element;
                    case INT -> CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, element);
                    case MASK -> CodeBlock.of("$L != 0", element);
                });
    }

    @Override
    String compute(Op op, Elementwise function) {
        CodeBlock a = operand(op.operand(0));
        CodeBlock b = operand(op.operand(Math.min(1, function.arity() - 1)));
        CodeBlock expression = switch (function) {
            case SPLAT -> a;
            case INDICES -> CodeBlock.of("$L + i", a);
            case ADD -> infix(a, "+", b);
            case SUB -> infix(a, "-", b);
            case MUL -> infix(a, "*", b);
            case DIV, INT_DIV -> infix(a, "/", b);
            case INT_REM -> infix(a, "%", b);
            case LT -> infix(a, "<", b);
            case LE -> infix(a, "<=", b);
            case GT -> infix(a, ">", b);
            case GE -> infix(a, ">=", b);
            case EQ -> infix(a, "==", b);
            case NE -> infix(a, "!=", b);
            case AND -> infix(a, "&&", b);
            case OR -> infix(a, "||", b);
            case NOT -> CodeBlock.of("!$L", a);
            case WHERE -> CodeBlock.of("$L ? $L : $L", a, b, operand(op.operand(2)));
            case TO_INT -> CodeBlock.of("(int) $L", a);
            case TO_FLOAT -> CodeBlock.of("(float) $L", a);
            case NEG -> CodeBlock.of("-$L", a);
            case MIN, MAX -> CodeBlock.of("$T.$L($L, $L)", Math.class, function.methodName(), a, b);
            case ABS -> CodeBlock.of("$T.abs($L)", Math.class, a);
            case SQRT -> CodeBlock.of("(float) $T.sqrt($L)", Math.class, a);
            case RECIPROCAL -> CodeBlock.of("1 / $L", a);
            default -> CodeBlock.of("$T.$L($L)", SCALAR_MATH, function.methodName(), a);
        };
        return declare(op.result(), suggestion(op, function), expression);
    }

    @Override
    void write(Value value, LoopFrame.Run run) {
        code.addStatement(
                "$L = $L",
                element(run),
                switch (LoopFrame.elementOf(value)) {
                    case FLOAT -> held(value);
                    case INT -> CodeBlock.of("$T.intBitsToFloat($L)", Float.class, held(value));
                    case MASK -> CodeBlock.of("$L ? 1 : 0", held(value));
                });
    }

    @Override
    void foldAlong(Reduction.Fold fold, Value value) {
        code.addStatement("$L = $L", total, fold(fold, total, held(value)));
    }

    @Override
    void foldAcross(Reduction.Fold fold, Value value, LoopFrame.Run run) {
        code.addStatement("$L = $L", element(run), fold(fold, element(run), held(value)));
    }

    private CodeBlock operand(Value value) {
        boolean scalarMask = isScalar(value) && LoopFrame.elementOf(value) == TileType.Element.MASK;
        return scalarMask ? CodeBlock.of("($L != 0)", held(value)) : held(value);
    }

    private String declare(Value value, String suggestion, CodeBlock expression) {
        String name = frame.names.fresh(suggestion);
        String type = switch (LoopFrame.elementOf(value)) {
            case FLOAT -> "float";
            case INT -> "int";
            case MASK -> "boolean";
        };
        code.addStatement("$L $L = $L", type, name, expression);
        return name;
    }

    private static CodeBlock element(LoopFrame.Run run) {
        return CodeBlock.of("$L[$L + i]", run.array(), run.start());
    }

    private static CodeBlock infix(CodeBlock left, String operator, CodeBlock right) {
        return CodeBlock.of("$L $L $L", left, operator, right);
    }
}
