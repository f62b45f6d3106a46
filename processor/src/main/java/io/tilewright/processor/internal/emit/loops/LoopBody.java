package io.tilewright.processor.internal.emit.loops;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One pass over a loop's operations, for one element or one vector. All reads come before all writes. */
abstract class LoopBody {
    final RowLoop loop;
    final LoopFrame frame;
    final CodeBlock.Builder code = CodeBlock.builder();

    /** The variable or literal that holds each value. */
    private final Map<Value, CodeBlock> held = new HashMap<>();

    LoopBody(RowLoop loop, LoopFrame frame) {
        this.loop = loop;
        this.frame = frame;
    }

    /** Declares a variable with the input's elements, and returns its name. */
    abstract String read(Value input, LoopFrame.Run run);

    /** Declares a variable with the operation's result, and returns its name. */
    abstract String compute(Op op, Elementwise function);

    abstract void write(Value value, LoopFrame.Run run);

    abstract void foldAlong(Reduction.Fold fold, Value value);

    abstract void foldAcross(Reduction.Fold fold, Value value, LoopFrame.Run run);

    /** With {@code comments}, each of the user's lines is quoted before its operations. */
    final CodeBlock build(boolean comments) {
        for (Value input : loop.body().params()) {
            LoopFrame.Run run = frame.runs.get(input);
            held.put(input, CodeBlock.of("$L", run == null ? frame.scalars.get(input) : read(input, run)));
        }
        String place = "";
        for (Op op : loop.body().ops()) {
            if (comments && !op.location().place().equals(place)) {
                place = op.location().place();
                code.add(Syntax.comment(op.location()));
            }
            if (op.kind() instanceof Elementwise function) {
                held.put(op.result(), CodeBlock.of("$L", compute(op, function)));
            } else if (loop.foldAlong() == null) {
                foldAcross(((Reduction) op.kind()).fold(), op.operand(0), frame.outputs.getLast());
            } else {
                foldAlong(((Reduction) op.kind()).fold(), op.operand(0));
            }
        }
        for (int i = 0; i < loop.outputs().size() - (loop.foldAcross() == null ? 0 : 1); i++) {
            write(loop.outputs().get(i), frame.outputs.get(i));
        }
        return code.build();
    }

    /** The variable or literal that holds {@code value}. */
    final CodeBlock held(Value value) {
        return value.isVariable() ? Objects.requireNonNull(held.get(value)) : Syntax.literal(value);
    }

    /** Whether the value is one scalar for the whole run. */
    final boolean isScalar(Value value) {
        return !value.isVariable() || frame.scalars.containsKey(value);
    }

    /** A name for the result of an operation that the user did not name. */
    static String suggestion(Op op, Elementwise function) {
        return LoopFrame.nameOf(
                op.result(),
                switch (function) {
                    case ADD -> "sum";
                    case SUB -> "difference";
                    case MUL -> "product";
                    case DIV, INT_DIV -> "quotient";
                    case SPLAT -> "constant";
                    case WHERE -> "chosen";
                    case LT, LE, GT, GE, EQ, NE, AND, OR, NOT -> "mask";
                    default -> function.methodName();
                });
    }
}
