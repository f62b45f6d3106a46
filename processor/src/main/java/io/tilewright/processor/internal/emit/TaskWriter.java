package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.Callees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes grids and pipelines: an inner class for each block and stage, and the call that runs them. */
final class TaskWriter {
    private static final int GRID_AXES = 3;

    private final BodyWriter body;
    private final CallWriter calls;
    private final String kernelName;

    TaskWriter(BodyWriter body, CallWriter calls, String kernelName) {
        this.body = body;
        this.calls = calls;
        this.kernelName = kernelName;
    }

    void grid(Op op, Code code) {
        String place = op.location().place();
        String name = Objects.requireNonNullElse(Callees.first(op), kernelName);
        FrameClass block =
                code.frame().nest(name, "Block", "One block of the grid at " + place + ".", CodeBlock.of(""));
        String grid = code.frame()
                .addResource(Syntax.runtime("launch.Grid"), name + "Grid", CodeBlock.of("grid($T::new)", block.name()));
        for (Value input : op.inputs()) {
            if (input.type() == Handle.TENSOR) {
                code.statement("$L.requireShared($S)", body.values.code(input, code), place);
            }
        }
        List<Value> counts = new ArrayList<>(op.operands());
        MethodSpec.Builder run =
                MethodSpec.methodBuilder("run").addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
        Code inside = new Code(block);
        op.body()
                .params()
                .forEach(index -> run.addParameter(
                        body.values.newVariable(index, "block", inside).asParameter()));
        while (counts.size() < GRID_AXES) {
            counts.add(Value.ONE);
            run.addParameter(TypeName.INT, block.names.fresh("unusedAxis" + counts.size()));
        }
        code.statement("$L.run($L, $S)", grid, body.values.list(counts, code), place);
        block.addMethod(run, inside::render);
        body.write(op.body().ops(), inside);
    }

    void concurrently(Op op, Code code) {
        FrameClass frame = code.frame();
        List<String> channels = Callees.fifos(op).stream()
                .map(fifo -> calls.declare(fifo, frame))
                .toList();
        List<CodeBlock> arguments = new ArrayList<>(List.of(
                CodeBlock.of("$S", op.location().place()),
                CodeBlock.of("new $T[] {$L}", Syntax.runtime("fifo.Channel"), String.join(", ", channels))));
        for (Op stage : op.body().ops()) {
            String name = Callees.stageName(stage);
            String place = stage.location().place();
            FrameClass type = frame.nest(
                    name,
                    "Stage",
                    "The stage at " + place + ". It returns false to wait, and later resumes in the same state.",
                    CodeBlock.of(", $S, $S", name, place));
            new StageWriter(body, type).write(stage.body());
            arguments.add(CodeBlock.of("new $T(this)", type.name()));
        }
        CodeBlock made = CodeBlock.of("pipeline($L)", CodeBlock.join(arguments, ",$W"));
        code.statement("$L.run()", frame.addResource(Syntax.runtime("launch.Pipeline"), "pipeline", made));
    }
}
