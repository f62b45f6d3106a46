package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.loops.RowLoop;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.List;

/** Writes the call of a fused loop's method. */
final class FusedCallWriter {
    /** So many still compile in a heap of 256 MiB. */
    private static final int MAX_LOOP_WEIGHT = 40_000;

    private final Values values;
    private final LoopClasses loops;

    FusedCallWriter(Values values, LoopClasses loops) {
        this.values = values;
        this.loops = loops;
    }

    void write(Op op, RowLoop loop, Code code) {
        List<Value> targets = Into.targetsOf(op);
        FusedLoop fused = TileOperation.as(FusedLoop.class, op);
        List<Value> operands = new ArrayList<>(fused.inputs());
        operands.addAll(targets);
        if (loop.hasRows()) {
            operands.add(fused.size().rows());
        }
        operands.add(loop.isColumn() ? fused.size().rows() : fused.size().cols());
        if (loop.countsPositions()) {
            operands.add(Value.ZERO);
        }
        CodeBlock arguments =
                operands.stream().map(operand -> values.code(operand, code)).collect(CodeBlock.joining(",$W"));
        CodeBlock call = CodeBlock.of("$L($L)", loops.methodFor(loop), arguments);
        TooWide.check(loops.kernelWeight(), MAX_LOOP_WEIGHT, "vector operations in loops that differ");

        if (loop.returnsTotal()) {
            values.newVariable(op.result(), loop.steps().getLast(), code).initialize(call);
        } else {
            code.statement("$L", call);
        }
    }
}
