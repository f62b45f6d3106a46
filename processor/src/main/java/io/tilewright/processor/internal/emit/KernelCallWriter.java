package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Writes a call of another kernel's generated code. */
final class KernelCallWriter {
    private final Values values;

    KernelCallWriter(Values values) {
        this.values = values;
    }

    void write(Op op, KernelCall call, Code code) {
        Deque<Value> operands = new ArrayDeque<>(op.operands());
        String frame = call.frame();
        CodeBlock invocation = frame == null
                // The entry of a class without frames says that it must be rebuilt.
                ? CodeBlock.of(
                        "$T.$L($L)",
                        Syntax.className(call.owner()),
                        call.method(),
                        publicArguments(call.parameters(), operands, code))
                : withinLaunch(call, Syntax.className(call.owner()).nestedClass(frame), operands, code);
        if (op.results().isEmpty()) {
            code.statement("$L", invocation);
        } else if (op.result().type() == Handle.TENSOR) {
            CodeBlock view = frame == null ? CodeBlock.of("$T.view($L)", EntryWriter.TENSORS, invocation) : invocation;
            code.statement(
                    "$L.bind($L, $S)",
                    values.newView(op.result(), call.method() + "Result", code.frame()),
                    view,
                    "the result of " + call.method());
        } else {
            values.newVariable(op.result(), call.method() + "Result", code).initialize(invocation);
        }
    }

    private CodeBlock withinLaunch(KernelCall call, ClassName frameClass, Deque<Value> operands, Code code) {
        String callee = code.frame().callee(frameClass, call.method());
        boolean sharesViews =
                frameClass.topLevelClassName().equals(code.frame().name().topLevelClassName());
        List<CodeBlock> arguments = new ArrayList<>();
        for (int i = 0; i < call.parameters().size(); i++) {
            JavaType type = call.parameters().get(i).type();
            List<Value> parts = Stream.generate(operands::pop)
                    .limit(type.flattened().size())
                    .toList();
            if (type instanceof JavaType.OfRecord record) {
                Values.Part whole = sharesViews ? values.whole(record, parts) : null;
                String field = callee + "." + RecordViews.argumentField(i);
                arguments.add(CodeBlock.of("$L", whole == null ? fill(field, record, parts, code) : whole.in(code)));
            } else {
                parts.forEach(part -> arguments.add(values.code(part, code)));
            }
        }
        return CodeBlock.of("$L.run($L)", callee, CodeBlock.join(arguments, ", "));
    }

    private String fill(String views, JavaType.OfRecord record, List<Value> parts, Code code) {
        List<String> paths = RecordViews.pathsOf(record);
        for (int i = 0; i < paths.size(); i++) {
            code.statement("$L$L = $L", views, paths.get(i), values.code(parts.get(i), code));
        }
        return views;
    }

    private CodeBlock publicArguments(List<JavaType.Parameter> parameters, Deque<Value> operands, Code code) {
        List<CodeBlock> arguments = new ArrayList<>();
        for (JavaType.Parameter parameter : parameters) {
            arguments.add(
                    switch (parameter.type()) {
                        case JavaType.Single single
                        when single.type() == Handle.TENSOR ->
                            CodeBlock.of("$T.of($L)", EntryWriter.TENSORS, values.code(operands.pop(), code));
                        case JavaType.Single single
                        when single.type() instanceof Handle ->
                            // Without its type, a null could fit another overload too.
                            operands.getFirst().isUndefined()
                                    ? CodeBlock.of(
                                            "($T) null",
                                            Syntax.type(operands.pop().type()))
                                    : values.code(operands.pop(), code);
                        case JavaType.Single(EnumType type) ->
                            CodeBlock.of(
                                    "$T.class.cast($L)",
                                    Syntax.className(type.name()),
                                    values.code(operands.pop(), code));
                        case JavaType.Single _ -> values.code(operands.pop(), code);
                        case JavaType.OfRange _ -> {
                            CodeBlock start = values.code(operands.pop(), code);
                            yield CodeBlock.of(
                                    "$T.range($L).shift($L)",
                                    ClassName.get("io.tilewright", "Kernels"),
                                    values.code(operands.pop(), code),
                                    start);
                        }
                        case JavaType.OfRecord record ->
                            CodeBlock.of(
                                    "new $T($L)",
                                    Syntax.className(record.name()),
                                    publicArguments(record.components(), operands, code));
                    });
        }
        return CodeBlock.join(arguments, ", ");
    }
}
