package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Writes the body of a kernel's static method, which opens a launch and runs the kernel's frame in it. */
final class EntryWriter {
    static final ClassName TENSORS = Syntax.runtime("bridge.Tensors");
    private static final ClassName LAUNCH = Syntax.runtime("launch.Launch");

    private final Kernel kernel;
    private final MethodSpec.Builder entry;
    private final List<ParameterSpec> parameters;
    private final RecordViews records;
    private final Names locals;
    private final String launch;

    EntryWriter(Kernel kernel, MethodSpec.Builder entry, RecordViews records) {
        this.records = records;
        this.kernel = kernel;
        this.entry = entry;
        parameters = entry.build().parameters();
        locals = new Names(parameters.stream().map(ParameterSpec::name).toArray(String[]::new));
        launch = locals.fresh("launch");
    }

    static CodeBlock versionCheck(String version, ClassName within) {
        return CodeBlock.of(
                "$T.requireVersion($S, $S)",
                LAUNCH,
                version,
                within.topLevelClassName().simpleName());
    }

    MethodSpec write(ClassName frameClass, String version) {
        String frame = locals.fresh("frame");
        entry.addStatement(versionCheck(version, frameClass))
                .beginControlFlow("try ($1T $2L = $1T.open($3S))", LAUNCH, launch, kernel.name())
                .addStatement("$1T $2L = $3L.frame($1T.class, $1T::new)", frameClass, frame, launch);
        List<CodeBlock> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            JavaType.Parameter parameter = kernel.parameters().get(i);
            CodeBlock argument = CodeBlock.of("$N", parameters.get(i));
            if (parameter.type() instanceof JavaType.OfRecord record) {
                String take =
                        records.method(record, parameter.name(), method -> fill(method, record, parameter.name()));
                arguments.add(
                        CodeBlock.of("$L.$L.$L($L, $L)", frame, RecordViews.argumentField(i), take, launch, argument));
            } else {
                arguments.addAll(valuesOf(launch, parameter.type(), argument, parameter.name()));
            }
        }
        CodeBlock call = CodeBlock.of("$L.run($L)", frame, CodeBlock.join(arguments, ", "));
        if (kernel.body().yields().isEmpty()) {
            entry.addStatement(call).addStatement("$L.succeeded()", launch);
        } else {
            boolean isTensor = kernel.body().yields().getFirst().type() == Handle.TENSOR;
            String result = locals.fresh("result");
            entry.addStatement(
                            "$T $L = $L",
                            entry.build().returnType(),
                            result,
                            isTensor ? CodeBlock.of("$T.of($L)", TENSORS, call) : call)
                    .addStatement("$L.succeeded()", launch)
                    .addStatement("return $L", result);
        }
        return entry.endControlFlow().build();
    }

    /** Writes the method of a record's views that copies an argument into them. Its messages use the parameter's name. */
    private static void fill(MethodSpec.Builder method, JavaType.OfRecord record, String parameter) {
        String argument = new Names("launch").fresh(parameter);
        method.addParameter(LAUNCH, "launch").addParameter(Syntax.className(record.name()), argument);
        fill(method, "this", record, CodeBlock.of("$L", argument), parameter);
        method.addStatement("return this");
    }

    /** {@code path} is the record's name in messages, like {@code layer.norm}. */
    private static void fill(
            MethodSpec.Builder method, String views, JavaType.OfRecord record, CodeBlock argument, String path) {
        method.addStatement(required(argument, path));
        Deque<RecordViews.Field> fields = new ArrayDeque<>(RecordViews.fieldsOf(record));
        for (JavaType.Parameter component : record.components()) {
            CodeBlock read = CodeBlock.of("$L.$L()", argument, component.name());
            String name = path + "." + component.name();
            if (component.type() instanceof JavaType.OfRecord inner) {
                fill(method, views + "." + fields.pop().name(), inner, read, name);
            } else {
                valuesOf("launch", component.type(), read, name)
                        .forEach(value -> method.addStatement(
                                "$L.$L = $L", views, fields.pop().name(), value));
            }
        }
    }

    /** What a frame takes for an argument that is no record. */
    private static List<CodeBlock> valuesOf(String launch, JavaType type, CodeBlock argument, String path) {
        if (type instanceof JavaType.OfRange) {
            return List.of(CodeBlock.of("$L.start()", required(argument, path)), CodeBlock.of("$L.size()", argument));
        }
        Type single = type.flattened().getFirst();
        if (single == Handle.TENSOR) {
            return List.of(CodeBlock.of("$L.argument($L, $S)", launch, argument, path));
        }
        return List.of(single instanceof Scalar ? argument : required(argument, path));
    }

    private static CodeBlock required(CodeBlock argument, String path) {
        return CodeBlock.of("$T.required($L, $S)", LAUNCH, argument, path);
    }
}
