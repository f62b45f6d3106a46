package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Writes a kernel's frame class, whose {@code run} both the kernel's entry and other kernels call. */
final class KernelFrameWriter {
    private final Kernel kernel;

    private final RecordViews records;
    private final FrameClass frame;
    private final BodyWriter body;
    private final Code run;
    private final Deque<Value> unbound;
    private final boolean isPublic;

    /** {@code name} is that of a class nested in the generated class. */
    KernelFrameWriter(Kernel kernel, ExecutableElement method, ClassName name, RecordViews records, LoopClasses loops) {
        this.kernel = kernel;

        this.records = records;
        isPublic = method.getModifiers().contains(Modifier.PUBLIC);
        // The names that frames inherit, or that generated code gives a meaning of its own.
        List<String> reserved = new ArrayList<>(List.of(
                "state", "parent", name.simpleName(), name.topLevelClassName().simpleName()));
        for (int i = 0; i < kernel.parameters().size(); i++) {
            if (kernel.parameters().get(i).type() instanceof JavaType.OfRecord) {
                reserved.add(RecordViews.argumentField(i));
            }
        }
        String javadoc = kernel.name() + " (" + kernel.location().place() + "), as generated code calls it.";
        frame = new FrameClass(name, "Frame", javadoc, new Names(reserved.toArray(String[]::new)));
        body = new BodyWriter(kernel, loops);
        run = new Code(frame);
        unbound = new ArrayDeque<>(kernel.body().params());
    }

    TypeSpec write(String version) {
        begin(version);
        body.write(kernel.body().ops(), run);
        kernel.body().yields().forEach(result -> run.statement("return $L", body.values.code(result, run)));
        return finish();
    }

    /** A frame that throws, so that a failed kernel causes no further errors in those that call it. */
    TypeSpec writeStub(String version, CodeBlock throwing) {
        begin(version);
        run.statement("$L", throwing);
        return finish();
    }

    private void begin(String version) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(access())
                .addParameter(Syntax.runtime("launch.Frame"), "parent");
        if (isPublic) {
            // Its caller may be from another jar, and another release.
            constructor.addStatement(EntryWriter.versionCheck(version, frame.name()));
        }
        frame.addMethod(constructor.addStatement("super(parent)").build());

        MethodSpec.Builder signature = MethodSpec.methodBuilder("run").addModifiers(access());
        kernel.body().yields().forEach(result -> signature.returns(Syntax.type(result.type())));
        for (int i = 0; i < kernel.parameters().size(); i++) {
            JavaType.Parameter parameter = kernel.parameters().get(i);
            if (parameter.type() instanceof JavaType.OfRecord record) {
                signature.addParameter(takeRecord(record, parameter.name(), i).asParameter());
            } else {
                for (int part = 0; part < parameter.type().flattened().size(); part++) {
                    signature.addParameter(body.values
                            .newVariable(unbound.pop(), parameter.name(), run)
                            .asParameter());
                }
            }
        }
        frame.addMethod(signature, run::render);
    }

    private Variable takeRecord(JavaType.OfRecord record, String name, int position) {
        ClassName views = records.classOf(record, isPublic);
        frame.addField(FieldSpec.builder(views, RecordViews.argumentField(position), access())
                .addModifiers(Modifier.FINAL)
                .initializer("new $T()", views)
                .build());
        Variable variable = new Variable(frame.names.fresh(name), views, run);
        body.values.takeApart(record, new Values.Part(variable, ""), unbound);
        return variable;
    }

    private Modifier[] access() {
        return isPublic ? new Modifier[] {Modifier.PUBLIC} : new Modifier[0];
    }

    private TypeSpec finish() {
        TypeSpec.Builder type = frame.build().addModifiers(access()).addModifiers(Modifier.STATIC);
        if (isPublic) {
            type.addJavadoc("$L\n", FrameClass.HIDDEN.strip());
        }
        return type.build();
    }
}
