package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.loops.RowLoop;
import io.tilewright.processor.internal.ir.ArrayType;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tensor.ArrayOp;
import io.tilewright.processor.internal.ir.tensor.Settled;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes regions as structured Java, moving runs of operations into methods of their own where one would be too long. */
final class BodyWriter {
    /** In statements, roughly. HotSpot never compiles a method of more than 8,000 bytes. */
    static final int MAX_WEIGHT = 120;

    final Values values;
    final Merges merges;
    private final BufferWriter buffers;
    private final CallWriter calls;
    private final FusedCallWriter fusedCalls;
    private final TaskWriter tasks;

    BodyWriter(Kernel kernel, LoopClasses loops) {
        values = new Values(kernel.body());
        merges = new Merges(values);
        buffers = new BufferWriter(values, kernel.body());
        calls = new CallWriter(values, Escapes.returnedTensors(kernel.body()));
        fusedCalls = new FusedCallWriter(values, loops, kernel.body());
        tasks = new TaskWriter(
                this, calls, kernel.name().substring(kernel.name().lastIndexOf('.') + 1));
    }

    static int weight(List<Op> ops) {
        return ops.stream().mapToInt(BodyWriter::weight).sum();
    }

    private static int weight(Op op) {
        if (op.kind() instanceof Declare) {
            return 0;
        }
        if (op.is(Control.IF) || LoopOp.is(op)) {
            return 1
                    + 2 * op.results().size()
                    + op.regions().stream()
                            .mapToInt(region -> weight(region.ops()))
                            .sum();
        }
        return Into.kindOf(op) instanceof Fused ? op.operands().size() : 1;
    }

    void write(List<Op> ops, Code code) {
        if (weight(ops) <= MAX_WEIGHT) {
            ops.forEach(op -> write(op, code));
            return;
        }
        int first = 0;
        while (first < ops.size()) {
            int end = first + 1;
            int room = MAX_WEIGHT - weight(ops.get(first));
            while (end < ops.size() && weight(ops.get(end)) <= room) {
                room -= weight(ops.get(end++));
            }
            List<Op> run = ops.subList(first, end);
            Code part = code.outline(nameFor(run));
            run.forEach(op -> write(op, part));
            first = end;
        }
    }

    /** Like {@code lines20To48}, {@code loopAtLine49} or, where the run ends in another helper, {@code fromLine50}. */
    private static String nameFor(List<Op> run) {
        Location first = run.getFirst().location();
        Location last = run.getLast().location().seenFrom(first);
        if (run.size() == 1 && !run.getFirst().regions().isEmpty()) {
            return (LoopOp.is(run.getFirst()) ? "loop" : "branch") + "AtLine" + first.line();
        }
        return last.file().equals(first.file()) && last.line() > first.line()
                ? "lines" + first.line() + "To" + last.line()
                : "fromLine" + first.line();
    }

    private void write(Op op, Code code) {
        if (op.kind() instanceof Declare) {
            buffers.declare(op, code);
            return;
        }
        code.frame().countConstants(op);
        if (Expression.isScalar(op) && values.inline(op)) {
            return;
        }
        code.from(op.location());
        switch (Into.kindOf(op)) {
            case Control control when control == Control.IF -> branch(op, code);
            case Control control when control == Control.GRID -> tasks.grid(op, code);
            case Control control when control == Control.CONCURRENTLY -> tasks.concurrently(op, code);
            case Control control when control == Control.FOR || control == Control.WHILE -> loop(new LoopOp(op), code);
            case Fused shape -> fusedCalls.write(op, new RowLoop(shape, op.body()), code);
            default -> calls.write(op, code);
        }
    }

    private void branch(Op op, Code code) {
        merges.declareResults(op, code);
        List<Region> sides = op.regions().stream()
                .filter(side -> !side.ops().isEmpty() || !side.yields().isEmpty())
                .toList();
        Expression condition = values.expression(op.operand(0), code);
        boolean onlyElse = op.body().ops().isEmpty() && op.results().isEmpty();
        code.open(
                "if ($L)", onlyElse ? CodeBlock.of("!$L", condition.above(Expression.Level.PREFIX)) : condition.code());
        for (int i = 0; i < sides.size(); i++) {
            if (i > 0) {
                code.otherwise();
            }
            Region side = sides.get(i);
            String form = formOfElementLoop(side);
            Code scope = form == null ? code : code.outline(form, values.variablesReadBy(side));
            write(side.ops(), scope);
            merges.assign(op.results(), side.yields(), scope);
        }
        code.close();
    }

    /**
     * Names a branch that is one form of a loop over elements. Each needs a method of its own: C2 may compile a method
     * after a few calls, and the forms that it has not seen by then would stay slow.
     */
    private static @Nullable String formOfElementLoop(Region side) {
        List<Op> ops = side.ops();
        if (ops.size() < 2 || !LoopOp.is(ops.getLast())) {
            return null;
        }
        if (ops.getFirst().kind() instanceof ArrayOp && ops.getFirst().result().type() instanceof ArrayType) {
            return "overArrays";
        }
        return ops.getFirst().is(Settled.ELEMENTS) ? "overAnyTensors" : null;
    }

    private void loop(LoopOp loop, Code code) {
        Value more = merges.enter(loop, code);
        // A checkpoint in each iteration would keep the JIT compiler from unrolling and vectorizing.
        boolean tight = loop.op().is(Control.FOR)
                && loop.isScalar()
                && !loop.op().body().contains(LoopOp::is);
        if (tight && !loop.isBoundedByATensor()) {
            inLaps(loop, more, code);
            return;
        }
        if (loop.op().is(Control.FOR)) {
            CodeBlock start = values.code(loop.op().operand(0), code);
            Variable index = values.newVariable(loop.ownParams().getFirst(), "index", code);
            CodeBlock test = test(loop, more, code);
            String name = index.in(code);
            code.later(out -> out.beginControlFlow("for ($L = $L; $L; $L++)", index.declared(), start, test, name));
        } else {
            code.open("while ($L)", test(loop, more, code));
        }
        write(loop.op().body().ops(), code);
        merges.repeat(loop, more, code);
        if (!tight) {
            code.statement("checkpoint()");
        }
        code.close();
    }

    /** Runs a loop in stretches, with a checkpoint between them. */
    private void inLaps(LoopOp loop, @Nullable Value more, Code code) {
        CodeBlock start = values.code(loop.op().operand(0), code);
        CodeBlock end = values.code(loop.op().operand(1), code);
        Variable index = values.newVariable(loop.ownParams().getFirst(), "index", code);
        CodeBlock test = test(loop, more, code);
        String name = index.in(code);
        String lapEnd = code.frame().names.fresh("lapEnd");
        code.later(out -> out.beginControlFlow("for ($L = $L; $L; )", index.declared(), start, test));
        CodeBlock going = more == null ? CodeBlock.of("") : CodeBlock.of("$L && ", values.code(more, code));
        code.open("for (int $1L = lap($2L, $3L); $4L$2L < $1L; $2L++)", lapEnd, name, end, going);
        write(loop.op().body().ops(), code);
        merges.repeat(loop, more, code);
        code.close();
        code.close();
    }

    /** Whether the loop runs another iteration. */
    CodeBlock test(LoopOp loop, @Nullable Value more, Code code) {
        List<CodeBlock> conditions = new ArrayList<>();
        if (more != null) {
            conditions.add(values.code(more, code));
        }
        if (loop.op().is(Control.FOR)) {
            conditions.add(CodeBlock.of(
                    "$L < $L",
                    values.code(loop.ownParams().getFirst(), code),
                    values.code(loop.op().operand(1), code)));
        }
        return CodeBlock.join(conditions, " && ");
    }
}
