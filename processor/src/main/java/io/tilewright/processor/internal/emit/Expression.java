package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.ArrayOp;
import java.util.List;
import java.util.Objects;

/** A scalar Java expression, with how tightly it binds, so that it gets only the parentheses it needs. */
record Expression(CodeBlock code, Level level) {
    /** From loosest to tightest. Mixed bit operators all get parentheses: few readers know their order. */
    enum Level {
        CHOICE,
        EITHER,
        BOTH,
        BITS,
        COMPARISON,
        SUM,
        PRODUCT,
        PREFIX,
        ATOM
    }

    static boolean isScalar(Op op) {
        return op.kind() instanceof ScalarOp
                || op.kind() instanceof MathCall
                || (op.kind() instanceof ArrayOp
                        && !op.results().isEmpty()
                        && op.result().type() == Scalar.BOOLEAN);
    }

    static boolean isPure(Op op) {
        return isScalar(op) && op.kind().effects().isEmpty();
    }

    static Expression atom(CodeBlock code) {
        return new Expression(code, Level.ATOM);
    }

    static Expression literal(Value constant) {
        CodeBlock code = Syntax.literal(constant);
        return new Expression(code, code.toString().matches("[-(].*") ? Level.PREFIX : Level.ATOM);
    }

    static Expression of(Op op, List<Expression> operands) {
        if (op.kind() instanceof MathCall call) {
            CodeBlock arguments = operands.stream().map(Expression::code).collect(CodeBlock.joining(", "));
            return atom(CodeBlock.of("$T.$L($L)", ClassName.get("java.lang", call.owner()), call.method(), arguments));
        }
        if (op.kind() instanceof ArrayOp test) {
            CodeBlock arguments = operands.stream().map(Expression::code).collect(CodeBlock.joining(", "));
            return atom(CodeBlock.of(
                    "$T.$L($L)",
                    Syntax.runtime(Objects.requireNonNull(test.call().owner())),
                    test.call().method(),
                    arguments));
        }
        ScalarOp kind = (ScalarOp) op.kind();
        Expression first = operands.getFirst();
        Expression last = operands.getLast();
        return switch (kind) {
            case NEG, NOT, COMPLEMENT ->
                new Expression(CodeBlock.of("$L$L", kind.symbol(), first.above(Level.PREFIX)), Level.PREFIX);
            case CAST ->
                new Expression(CodeBlock.of("($L) $L", op.result().type(), first.above(Level.PRODUCT)), Level.PREFIX);
            case SELECT ->
                new Expression(
                        CodeBlock.of(
                                "$L ? $L : $L",
                                first.above(Level.CHOICE),
                                operands.get(1).above(Level.CHOICE),
                                last.above(Level.CHOICE)),
                        Level.CHOICE);
            case ADD, SUB -> infix(first.above(Level.COMPARISON), kind.symbol(), last, Level.SUM);
            case MUL, DIV, REM, CHECKED_DIV, CHECKED_REM ->
                infix(first.above(Level.SUM), kind.symbol(), last, Level.PRODUCT);
            case LT, LE, GT, GE, EQ, NE -> infix(first.above(Level.COMPARISON), kind.symbol(), last, Level.COMPARISON);
            case AND, OR, XOR, SHL, SHR, USHR ->
                op.result().type() == Scalar.BOOLEAN && kind != ScalarOp.XOR
                        ? logic(first, kind, last)
                        : new Expression(
                                CodeBlock.of(
                                        "$L $L $L",
                                        first.above(Level.PRODUCT),
                                        kind.symbol(),
                                        last.above(Level.PRODUCT)),
                                Level.BITS);
        };
    }

    /** Only a mix of the two operators gets parentheses. */
    private static Expression logic(Expression left, ScalarOp kind, Expression right) {
        Level level = kind == ScalarOp.AND ? Level.BOTH : Level.EITHER;
        CodeBlock first = left.level == level ? left.code : left.above(Level.BOTH);
        return new Expression(CodeBlock.of("$1L $2L$2L $3L", first, kind.symbol(), right.above(Level.BOTH)), level);
    }

    private static Expression infix(CodeBlock left, String symbol, Expression right, Level level) {
        return new Expression(CodeBlock.of("$L $L $L", left, symbol, right.above(level)), level);
    }

    /** The code, in parentheses unless it binds tighter than {@code context}. */
    CodeBlock above(Level context) {
        return level.compareTo(context) > 0 ? code : CodeBlock.of("($L)", code);
    }
}
