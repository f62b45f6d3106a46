package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.loops.RowLoop;
import io.tilewright.processor.internal.emit.loops.Whereabouts;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the call of a fused loop's method. */
final class FusedCallWriter {
    /** So many still compile in a heap of 256 MiB. */
    private static final int MAX_LOOP_WEIGHT = 40_000;

    private final Values values;
    private final LoopClasses loops;

    /** The buffers that only ever hold what loops and products compute, and so never stand for a tensor. */
    private final Set<Value> scratch = new HashSet<>();

    FusedCallWriter(Values values, LoopClasses loops, Region body) {
        this.values = values;
        this.loops = loops;
        Set<Value> others = new HashSet<>();
        body.walk(op -> {
            boolean computes = Into.kindOf(op) instanceof Fused
                    || Into.kindOf(op) instanceof Elementwise
                    || TileOperation.of(op) instanceof Matmul;
            (computes ? scratch : others).addAll(Into.targetsOf(op));
            if (op.is(BufferOp.CLOSE) || op.is(BufferOp.SWAP)) {
                others.addAll(op.operands());
            }
        });
        scratch.removeAll(others);
    }

    void write(Op op, RowLoop loop, Code code) {
        List<Value> targets = Into.targetsOf(op);
        FusedLoop fused = TileOperation.as(FusedLoop.class, op);
        List<Value> operands = new ArrayList<>(fused.inputs());
        for (int i = 0; i < operands.size(); i++) {
            loop.body().params().get(i).named(operands.get(i).name());
        }
        operands.addAll(targets);
        Whereabouts whereabouts = Whereabouts.of(operands, scratch);
        if (loop.hasRows()) {
            operands.add(fused.size().rows());
        }
        operands.add(loop.isColumn() ? fused.size().rows() : fused.size().cols());
        if (loop.countsPositions()) {
            operands.add(Value.ZERO);
        }
        CodeBlock arguments =
                operands.stream().map(operand -> values.code(operand, code)).collect(CodeBlock.joining(",$W"));
        CodeBlock call = CodeBlock.of("$L($L)", loops.methodFor(loop, whereabouts), arguments);
        TooWide.check(loops.kernelWeight(), MAX_LOOP_WEIGHT, "vector operations in loops that differ");

        if (loop.returnsTotal()) {
            values.newVariable(op.result(), loop.steps().getLast(), code).initialize(call);
        } else {
            code.statement("$L", call);
        }
    }
}
