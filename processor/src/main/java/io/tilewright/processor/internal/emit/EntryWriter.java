package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes one kernel's static method, and the launch class that it runs. */
final class EntryWriter {
    static final ClassName TENSORS = Syntax.runtime("bridge.Tensors");
    private static final ClassName LAUNCH = Syntax.runtime("launch.Launch");

    private final Kernel kernel;
    private final BodyWriter body;
    private final FrameClass launch;
    private final Code take;
    private final Deque<Value> unbound;

    /** {@code launchName} is that of a class nested in the generated class. */
    EntryWriter(Kernel kernel, ClassName launchName, LoopClasses loops) {
        this.kernel = kernel;
        // The names that frames inherit, or that generated code gives a meaning of its own.
        Names names = new Names("state", "row", "joined", "parent", launchName.simpleName());
        body = new BodyWriter(kernel, loops);
        launch = new FrameClass(
                launchName,
                "Launch",
                "One call of " + kernel.name() + " (" + kernel.location().place() + ").",
                names);
        take = new Code(launch);
        unbound = new ArrayDeque<>(kernel.body().params());
    }

    /** Gives {@code entry} its body, and returns the launch class. */
    TypeSpec write(MethodSpec.Builder entry, String version) {
        MethodSpec signature = entry.build();
        launch.addMethod(MethodSpec.constructorBuilder()
                .addStatement("super($S)", kernel.name())
                .build());
        launch.addMethod(MethodSpec.methodBuilder("take").addParameters(signature.parameters()), take::render);
        for (int i = 0; i < kernel.parameters().size(); i++) {
            JavaType.Parameter parameter = kernel.parameters().get(i);
            bind(parameter.type(), CodeBlock.of("$N", signature.parameters().get(i)), parameter.name());
        }

        Code run = new Code(launch);
        launch.addMethod(MethodSpec.methodBuilder("run").returns(signature.returnType()), run::render);
        body.write(kernel.body().ops(), run);
        run.statement("succeeded()");
        for (Value result : kernel.body().yields()) {
            CodeBlock value = body.values.code(result, run);
            run.statement(
                    "return $L", result.type() == Handle.TENSOR ? CodeBlock.of("$T.of($L)", TENSORS, value) : value);
        }

        List<String> arguments =
                signature.parameters().stream().map(ParameterSpec::name).toList();
        Names locals = new Names(arguments.toArray(String[]::new));
        String local = locals.fresh("launch");
        entry.addStatement(
                        "$T.requireVersion($S, $S)",
                        LAUNCH,
                        version,
                        launch.name().topLevelClassName().simpleName())
                .beginControlFlow("try ($1T $2L = new $1T())", launch.name(), local)
                .addStatement("$L.take($L)", local, String.join(", ", arguments))
                .addStatement("$L$L.run()", kernel.body().yields().isEmpty() ? "" : "return ", local)
                .endControlFlow();
        return launch.build().addModifiers(Modifier.STATIC).build();
    }

    /** Copies an argument into fields. {@code path} is its name in messages, like {@code layer.gain}. */
    private void bind(JavaType type, CodeBlock argument, String path) {
        CodeBlock required = CodeBlock.of("required($L, $S)", argument, path);
        switch (type) {
            case JavaType.Single single
            when single.type() == Handle.TENSOR ->
                take.statement("bind(this.$L, $L, $S)", body.values.newView(unbound.pop(), launch), argument, path);
            case JavaType.Single single -> field(single.type() instanceof Scalar ? argument : required);
            case JavaType.OfRange _ -> {
                field(CodeBlock.of("$L.start()", required));
                field(CodeBlock.of("$L.size()", argument));
            }
            case JavaType.OfRecord record -> {
                take.statement("$L", required);
                for (JavaType.Parameter component : record.components()) {
                    bind(
                            component.type(),
                            CodeBlock.of("$L.$L()", argument, component.name()),
                            path + "." + component.name());
                }
            }
        }
    }

    private void field(CodeBlock value) {
        // Made in a scope of its own, it is a field as soon as anything uses it.
        Variable variable = body.values.newVariable(unbound.pop(), "argument", new Code(launch));
        take.statement("this.$L = $L", variable.in(take), value);
    }
}
