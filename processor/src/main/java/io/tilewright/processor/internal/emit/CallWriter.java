package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.Settled;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileKind;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the operations that are one statement each. */
final class CallWriter {
    private static final ClassName TEMPORARY = Syntax.runtime("launch.Temporary");

    private static final ClassName ELEMENTS_BY_TYPE = Syntax.runtime("memory.ElementsByType");

    private final Values values;
    private final Set<Value> returnedTensors;
    private final Map<FifoDeclaration, String> channels = new HashMap<>();

    CallWriter(Values values, Set<Value> returnedTensors) {
        this.values = values;
        this.returnedTensors = returnedTensors;
    }

    void write(Op op, Code code) {
        switch (Into.kindOf(op)) {
            case ScalarOp _, MathCall _ ->
                define(op, ScalarNames.ofArithmetic(op), values.spell(op, code).code(), code);
            case Builtin builtin -> builtin(op, builtin.call(), code);
            case TileKind _ -> tile(op, code);
            case Settled step -> settled(op, step, code);
            case FifoOp fifo -> fifo(op, fifo, code);
            case KernelCall call -> new KernelCallWriter(values).write(op, call, code);
            default -> throw notLowered(op);
        }
    }

    private void tile(Op op, Code code) {
        switch (TileOperation.of(op)) {
            case Matmul matmul -> matmul(Into.targetsOf(op).getFirst(), matmul, code);
            case Apply splat
            when splat.kind() == Elementwise.SPLAT ->
                code.statement(
                        "$L.fill($L)", values.list(Into.targetsOf(op), code), values.list(splat.arguments(), code));
            case Extent extent ->
                define(
                        op,
                        "size",
                        CodeBlock.of("$L.$L", values.code(extent.tile(), code), extent.countsRows() ? "rows" : "cols"),
                        code);
            case null, default -> throw notLowered(op);
        }
    }

    private static CompilerBug notLowered(Op op) {
        return new CompilerBug(
                op.kind().mnemonic() + " was not lowered at " + op.location().place());
    }

    private void settled(Op op, Settled step, Code code) {
        List<CodeBlock> operands = op.operands().stream()
                .map(operand -> values.code(operand, code))
                .toList();
        switch (step) {
            case ELEMENTS -> {
                String name = values.name(op.result(), "elements");
                String byType = code.frame()
                        .addResource(ELEMENTS_BY_TYPE, name + "ByType", CodeBlock.of("new $T()", ELEMENTS_BY_TYPE));
                define(
                        op,
                        name,
                        CodeBlock.of(
                                "$L.settle($L, $S)",
                                byType,
                                operands.getFirst(),
                                op.location().place()),
                        code);
            }
            case LENGTH -> define(op, "length", CodeBlock.of("$L.length", operands.getFirst()), code);
            case READ -> define(op, "element", CodeBlock.of("$L[$L]", operands.toArray()), code);
            case WRITE -> code.statement("$L[$L] = $L", operands.toArray());
        }
    }

    private void builtin(Op op, RuntimeCall call, Code code) {
        List<CodeBlock> arguments = new ArrayList<>();
        if (call.extras().contains(RuntimeCall.Extra.FRAME)) {
            arguments.add(CodeBlock.of("this"));
        }
        boolean givesTensor = !op.results().isEmpty() && op.result().type() == Handle.TENSOR;
        if (givesTensor) {
            boolean allocates = op.kind().effects().contains(Effect.ALLOCATES);
            String viewed =
                    allocates || op.operands().isEmpty() ? null : op.operand(0).name();
            String name = values.name(op.result(), viewed == null ? call.method() : viewed + "View");
            if (allocates) {
                arguments.add(memoryFor(op.result(), name, code.frame()));
            }
            arguments.add(CodeBlock.of("$L", values.newView(op.result(), name, code.frame())));
        }
        int listed = Into.targetsOf(op).size() + call.operands().size();
        op.operands().subList(0, listed).forEach(operand -> arguments.add(values.code(operand, code)));
        if (call.extras().contains(RuntimeCall.Extra.SHAPE)) {
            arguments.add(shape(op.operandsFrom(listed), op.location(), code));
        }
        if (call.takesPlace()) {
            arguments.add(CodeBlock.of("$S", op.location().place()));
        }
        CodeBlock receiver =
                call.owner() == null ? arguments.removeFirst() : CodeBlock.of("$T", Syntax.runtime(call.owner()));
        CodeBlock invocation = CodeBlock.of("$L.$L($L)", receiver, call.method(), CodeBlock.join(arguments, ", "));
        if (op.results().isEmpty() || givesTensor) {
            code.statement("$L", invocation);
        } else {
            define(op, ScalarNames.ofCall(op, call.method()), invocation, code);
        }
    }

    private CodeBlock shape(List<Value> sizes, Location location, Code code) {
        return sizes.size() == 1 && sizes.getFirst().type() == Handle.TENSOR
                ? CodeBlock.of("shapeOf($L, $S)", values.list(sizes, code), location.place())
                : CodeBlock.of("shape($L)", values.list(sizes, code));
    }

    private CodeBlock memoryFor(Value tensor, String name, FrameClass frame) {
        if (returnedTensors.contains(tensor)) {
            return CodeBlock.of("$T.FRESH", TEMPORARY);
        }
        String kept =
                frame.carriedViews.stream().map(view -> ".keep(" + view + ")").collect(Collectors.joining());

        return CodeBlock.of("$L", frame.addResource(TEMPORARY, name + "Memory", CodeBlock.of("temporary()$L", kept)));
    }

    private void matmul(Value target, Matmul matmul, Code code) {
        FrameClass frame = code.frame();
        if (frame.matmul == null) {
            frame.matmul = frame.addResource(Syntax.runtime("matmul.Matmul"), "matmul", CodeBlock.of("matmul()"));
        }
        code.statement(
                "$L.multiply($L, $L, /* transposed= */ $L,$W$L, /* transposed= */ $L,$W/* accumulate= */ $L)",
                frame.matmul,
                values.code(target, code),
                values.code(matmul.left(), code),
                matmul.kind().transposeLeft(),
                values.code(matmul.right(), code),
                matmul.kind().transposeRight(),
                matmul.kind().accumulates());
    }

    /** Gives the FIFO a field in this frame, and returns its name. */
    String declare(FifoDeclaration fifo, FrameClass frame) {
        ClassName channel = Syntax.runtime("fifo.Channel");
        CodeBlock made = CodeBlock.of(
                "channel($S, /* slots= */ $L, $T.$L, /* lanes= */ $L, $S)",
                fifo.name(),
                fifo.slots(),
                channel.nestedClass("Kind"),
                fifo.layout().name(),
                fifo.lanes(),
                fifo.location().place());
        String name = frame.addResource(channel, fifo.name(), made);
        channels.put(fifo, name);
        return name;
    }

    private void fifo(Op op, FifoOp fifo, Code code) {
        String end = channels.get(fifo.end().fifo())
                + (fifo.end().isWhole() ? "" : ".lane(" + fifo.end().lane() + ")");
        String place = op.location().place();
        switch (fifo.step()) {
            case RESERVE -> code.statement("if (!reserve($L, $S)) return false", end, place);
            case AWAIT -> code.statement("if (!ready($L, $S)) return false", end, place);
            case PUSH -> code.statement("$L.push($L, $S)", end, values.code(op.operand(0), code), place);
            case PUSH_COPY -> code.statement("$L.pushCopy($L, $S)", end, values.code(op.operand(0), code), place);
            case POP -> code.statement("$L.pop($L, $S)", end, values.code(op.operand(0), code), place);
            case FREE -> code.statement("$L.free()", end);
        }
    }

    private void define(Op op, String suggestion, CodeBlock expression, Code code) {
        values.newVariable(op.result(), suggestion, code).initialize(expression);
    }
}
