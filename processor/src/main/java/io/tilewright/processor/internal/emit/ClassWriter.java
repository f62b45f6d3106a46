package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.SourceLayout;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.FrameNames;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.annotation.processing.Generated;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Writes the generated class for one class of kernels. Its signatures come from the declarations alone. */
public final class ClassWriter {

    private final KernelClass source;
    private final String version;
    private final Diagnostics diagnostics;
    private final ClassName name;
    private final TypeSpec.Builder type;
    private final LoopClasses loops;
    private final Names classNames;
    private final RecordViews records;
    private final Map<ExecutableElement, String> frameNames = new HashMap<>();
    private final List<String> summary = new ArrayList<>();
    /** javac's warnings that this class could get though its source has none. It documents no parameter. */
    private final Set<String> suppressed = new TreeSet<>(Set.of("doclint"));

    /** {@code version} names this release, and the interface of the runtime that the class calls. */
    public ClassWriter(KernelClass source, LoopClasses loops, String version, Diagnostics diagnostics) {
        this.loops = loops;
        this.source = source;
        this.version = version;
        this.diagnostics = diagnostics;
        name = Syntax.className(source.generatedName());
        // A nested class would hide a parameter's class, and one in the unnamed package has no longer name.
        classNames = new Names(source.members().stream()
                .flatMap(member -> member.method().getParameters().stream())
                .map(parameter -> TypeName.get(parameter.asType()))
                .filter(ClassName.class::isInstance)
                .map(used -> ((ClassName) used).topLevelClassName().simpleName())
                .toArray(String[]::new));
        source.members().forEach(member -> frameNames.put(member.method(), FrameNames.of(member.method())));
        frameNames.values().forEach(classNames::freshClass);
        classNames.freshClass(name.simpleName());
        records = new RecordViews(name, classNames);
        type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        if (isPublic(source.type())) {
            type.addModifiers(Modifier.PUBLIC);
        }
    }

    /** Marks the class for tools that skip generated code. Only where its module can name that annotation. */
    public void markGenerated(String generator) {
        type.addAnnotation(generatedBy(generator));
    }

    static AnnotationSpec generatedBy(String generator) {
        return AnnotationSpec.builder(Generated.class)
                .addMember("value", "$S", generator)
                .build();
    }

    /** Whether the generated class has a method for this one. */
    public static boolean hasEntry(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.STATIC)
                && !method.getModifiers().contains(Modifier.PRIVATE)
                && method.getParameters().stream()
                        .noneMatch(p -> TypeName.get(p.asType())
                                .withoutAnnotations()
                                .toString()
                                .equals("io.tilewright.Fifo"));
    }

    public void add(ExecutableElement method, LoweredKernel lowered) {
        Kernel kernel = lowered.kernel();
        loops.startKernel(method.getSimpleName().toString());
        try {
            addFrame(frameWriter(method, kernel).write(version));
            type.addMethod(new EntryWriter(kernel, signature(method), records).write(frameOf(method), version));
            summary.addAll(Summary.lines(lowered));
            if (kernel.body().contains(ClassWriter::dividesByZero)) {
                // Inlining can make a divisor a literal zero. That throws at run time, as the source does.
                suppressed.add("divzero");
            }
            if (!method.getThrownTypes().isEmpty() || namesUsersClass(kernel)) {
                // The source may suppress these, or be spared them by where it stands.
                suppressed.addAll(List.of("auxiliaryclass", "deprecation", "exports", "removal"));
            }
        } catch (TooWide tooWide) {
            diagnostics.error(
                    kernel.location(), ShapeMessage.KERNEL_TOO_WIDE, kernel.name(), tooWide.limit, tooWide.what);
            loops.abandonKernel();
            addStub(method, kernel);
        }
    }

    private ClassName frameOf(ExecutableElement method) {
        return name.nestedClass(Objects.requireNonNull(frameNames.get(method)));
    }

    private KernelFrameWriter frameWriter(ExecutableElement method, Kernel kernel) {
        return new KernelFrameWriter(kernel, method, frameOf(method), records, loops);
    }

    private void addFrame(TypeSpec frame) {
        type.addType(frame);
        if (frame.modifiers().contains(Modifier.PUBLIC)) {
            // It names the runtime's classes, which a user's module need not pass on.
            suppressed.add("exports");
        }
    }

    /** A method that throws, so that a failed kernel causes no further errors where it is called. */
    public void addStub(ExecutableElement method, @Nullable Kernel kernel) {
        String problem = source.type().getSimpleName() + "." + method.getSimpleName()
                + " was not compiled; see the compiler's messages";
        CodeBlock throwing = CodeBlock.of("throw new $T($S)", IllegalStateException.class, problem);
        type.addMethod(signature(method).addStatement(throwing).build());
        if (kernel != null) {
            addFrame(frameWriter(method, kernel).writeStub(version, throwing));
        }
    }

    /** The class's source. */
    public String text() {
        records.addTo(type);
        type.addJavadoc("The compiled kernels of {@code $L}.\n", source.type().getQualifiedName());
        type.addAnnotation(suppressions());
        String header = "Generated by Tilewright " + version + " from "
                + source.type().getQualifiedName() + ". Do not edit.\n\n"
                + summary.stream().map(Syntax::inComment).collect(Collectors.joining("\n"));
        JavaFile file = JavaFile.builder(name.packageName(), type.build())
                .addFileComment("$L", header.strip())
                .build();
        return SourceLayout.tidy(file.toString());
    }

    private AnnotationSpec suppressions() {
        CodeBlock keys = suppressed.stream().map(key -> CodeBlock.of("$S", key)).collect(CodeBlock.joining(", "));
        return AnnotationSpec.builder(SuppressWarnings.class)
                .addMember("value", suppressed.size() == 1 ? "$L" : "{$L}", keys)
                .build();
    }

    private static boolean namesUsersClass(Kernel kernel) {
        return kernel.parameters().stream()
                        .anyMatch(parameter -> parameter.type() instanceof JavaType.OfRecord
                                || parameter.type() instanceof JavaType.Single(EnumType _))
                || kernel.body()
                        .contains(op -> op.kind() instanceof KernelCall
                                || op.operands().stream().anyMatch(operand -> operand.type() instanceof EnumType));
    }

    private static boolean dividesByZero(Op op) {
        boolean divides = op.is(ScalarOp.CHECKED_DIV) || op.is(ScalarOp.CHECKED_REM);
        return divides && op.operand(1).constant() instanceof Number divisor && divisor.longValue() == 0;
    }

    private MethodSpec.Builder signature(ExecutableElement method) {
        MethodSpec.Builder spec = MethodSpec.methodBuilder(
                        method.getSimpleName().toString())
                .addJavadoc(
                        "Runs {@code $L.$L}, as compiled into {@code $L}.\n",
                        source.type().getSimpleName(),
                        method.getSimpleName(),
                        frameOf(method).simpleName())
                .addModifiers(method.getModifiers().stream()
                        .filter(m -> m == Modifier.PUBLIC || m == Modifier.PROTECTED)
                        .toList())
                .addModifiers(Modifier.STATIC)
                .returns(TypeName.get(method.getReturnType()));
        Names names = new Names();
        method.getParameters().forEach(p -> spec.addParameter(parameter(p, names)));
        method.getTypeParameters().forEach(variable -> spec.addTypeVariable(TypeVariableName.get(variable)));
        method.getThrownTypes().forEach(thrown -> spec.addException(TypeName.get(thrown)));
        return spec.varargs(method.isVarArgs());
    }

    /** It keeps any {@code @Nullable}, so that a null checker lets callers leave an optional tensor out. */
    private static ParameterSpec parameter(VariableElement parameter, Names names) {
        List<AnnotationSpec> onType = nullable(parameter.asType());
        return ParameterSpec.builder(
                        TypeName.get(parameter.asType()).annotated(onType),
                        names.fresh(parameter.getSimpleName().toString()))
                .addAnnotations(onType.isEmpty() ? nullable(parameter) : List.of())
                .build();
    }

    private static List<AnnotationSpec> nullable(AnnotatedConstruct annotated) {
        return annotated.getAnnotationMirrors().stream()
                .filter(mirror ->
                        mirror.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable")
                                && isPublic(mirror.getAnnotationType().asElement()))
                .map(AnnotationSpec::get)
                .toList();
    }

    private static boolean isPublic(Element element) {
        return !(element instanceof TypeElement)
                || (element.getModifiers().contains(Modifier.PUBLIC)
                        && isPublic(Objects.requireNonNull(element.getEnclosingElement())));
    }
}
