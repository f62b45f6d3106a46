package io.tilewright.processor.internal.emit.loops;

import static io.tilewright.processor.internal.emit.loops.VectorApi.FLOATS;
import static io.tilewright.processor.internal.emit.loops.VectorApi.INTS;
import static io.tilewright.processor.internal.emit.loops.VectorApi.LANES;
import static io.tilewright.processor.internal.emit.loops.VectorApi.MASK;
import static io.tilewright.processor.internal.emit.loops.VectorApi.OPERATORS;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.tilewright.processor.internal.emit.functions.VectorFunctions;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A loop's operations on one vector: a whole one, or the masked head of a run. Masks always have the float species. */
final class VectorBody extends LoopBody {
    private final @Nullable LaneFold along;
    private final boolean masked;

    /** The names that the first body chose, by suggestion and repeat, so that the second reads the same. */
    private final Map<String, String> locals;

    private final Map<String, Integer> repeats = new HashMap<>();

    VectorBody(RowLoop loop, LoopFrame frame, @Nullable LaneFold along, Map<String, String> locals, boolean masked) {
        super(loop, frame);
        this.along = along;
        this.locals = locals;
        this.masked = masked;
    }

    @Override
    String read(Value input, LoopFrame.Run run) {
        return declare(
                input,
                LoopFrame.inputName(input),
                switch (LoopFrame.elementOf(input)) {
                    case FLOAT -> load(run);
                    case INT -> CodeBlock.of("$L.reinterpretAsInts()", load(run));
                    case MASK -> CodeBlock.of("$L.compare($T.NE, 0f)", load(run), OPERATORS);
                });
    }

    @Override
    String compute(Op op, Elementwise function) {
        CodeBlock a = vector(op.operand(0));
        Value second = op.operand(Math.min(1, function.arity() - 1));
        CodeBlock expression = switch (function) {
            case SPLAT -> a;
            case INDICES -> CodeBlock.of("$T.INDICES.add($L)", LANES, index(held(op.operand(0))));
            case ADD, SUB, MUL, DIV, MIN, MAX -> CodeBlock.of("$L.$L($L)", a, function.methodName(), held(second));
            case AND, OR -> CodeBlock.of("$L.$L($L)", a, function.methodName(), vector(second));
            case LT, LE, GT, GE, EQ, NE ->
                CodeBlock.of(
                        "$L.compare($T.$L, $L)$L",
                        a,
                        OPERATORS,
                        function.name(),
                        held(second),
                        LoopFrame.isInt(second) ? ".cast(SPECIES)" : "");
            case WHERE -> {
                CodeBlock mask = LoopFrame.isInt(op.result()) ? CodeBlock.of("$L.cast($T.INTS)", a, LANES) : a;
                yield CodeBlock.of("$L.blend($L, $L)", vector(op.operand(2)), held(second), mask);
            }
            case TO_INT -> CodeBlock.of("($T) $L.convert($T.F2I, 0)", INTS, a, OPERATORS);
            case TO_FLOAT -> CodeBlock.of("($T) $L.convert($T.I2F, 0)", FLOATS, a, OPERATORS);
            case NOT, NEG, ABS, SQRT -> CodeBlock.of("$L.$L()", a, function.methodName());
            case RECIPROCAL -> CodeBlock.of("$T.broadcast(SPECIES, 1f).div($L)", FLOATS, a);
            default -> null;
        };
        if (expression != null) {
            return declare(op.result(), suggestion(op, function), expression);
        }
        String result = local(suggestion(op, function));
        VectorFunctions.emit(code, function.methodName(), a.toString(), result, this::local);
        return result;
    }

    @Override
    void write(Value value, LoopFrame.Run run) {
        store(
                run,
                switch (LoopFrame.elementOf(value)) {
                    case FLOAT -> held(value);
                    case INT -> CodeBlock.of("$L.reinterpretAsFloats()", held(value));
                    case MASK -> CodeBlock.of("$T.zero(SPECIES).blend(1f, $L)", FLOATS, held(value));
                });
    }

    @Override
    void foldAlong(Reduction.Fold fold, Value value) {
        Objects.requireNonNull(along).step(code, held(value), masked);
    }

    @Override
    void foldAcross(Reduction.Fold fold, Value value, LoopFrame.Run run) {
        store(run, CodeBlock.of("$L.$L($L)", load(run), LaneFold.methodOf(fold), held(value)));
    }

    /** The value as a vector or mask, even if it is the same in all lanes. */
    private CodeBlock vector(Value value) {
        if (!isScalar(value)) {
            return held(value);
        }
        return switch (LoopFrame.elementOf(value)) {
            case FLOAT -> CodeBlock.of("$T.broadcast(SPECIES, $L)", FLOATS, held(value));
            case INT -> CodeBlock.of("$T.broadcast($T.INTS, $L)", INTS, LANES, held(value));
            case MASK -> CodeBlock.of("$T.broadcast(SPECIES, $L).compare($T.NE, 0f)", FLOATS, held(value), OPERATORS);
        };
    }

    private CodeBlock load(LoopFrame.Run run) {
        return CodeBlock.of(
                "$T.fromArray(SPECIES, $L, $L$L)", FLOATS, run.array(), index(run.start()), masked ? ", head" : "");
    }

    private void store(LoopFrame.Run run, CodeBlock vector) {
        if (!masked) {
            code.addStatement("$L.intoArray($L, $L)", vector, run.array(), index(run.start()));
            return;
        }
        code.addStatement("if (masked) $L.intoArray($L, $L, head)", vector, run.array(), run.start())
                .addStatement(
                        "else $1T.fromArray(SPECIES, $3L, $4L).blend($2L, head).intoArray($3L, $4L)",
                        FLOATS,
                        vector,
                        run.array(),
                        run.start());
    }

    private String index(Object start) {
        return masked ? start.toString() : start + " + odd + i";
    }

    private String declare(Value value, String suggestion, CodeBlock expression) {
        String name = local(suggestion);
        TypeName type = switch (LoopFrame.elementOf(value)) {
            case FLOAT -> FLOATS;
            case INT -> INTS;
            case MASK -> MASK;
        };
        code.addStatement("$T $L = $L", type, name, expression);
        return name;
    }

    private String local(String suggestion) {
        String key = suggestion + " " + repeats.merge(suggestion, 1, Integer::sum);
        return locals.computeIfAbsent(key, _ -> frame.names.fresh(suggestion));
    }
}
