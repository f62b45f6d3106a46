package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.EnumType;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.LibraryCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes the generated class for one class of kernels. Its signatures come from the declarations alone. */
public final class ClassWriter {
    /** JavaPoet leaves an empty line after each field, which spreads a frame over pages. */
    private static final Pattern BETWEEN_FIELDS = Pattern.compile(";\n\n(?= +(final |\\w+ \\w+;))");

    private final KernelClass source;
    private final String version;
    private final Diagnostics diagnostics;
    private final ClassName name;
    private final TypeSpec.Builder type;
    private final LoopClasses loops = new LoopClasses();
    private final Names classNames;
    private final List<String> summary = new ArrayList<>();
    /** javac's warnings that this class could get though its source has none. It documents no parameter. */
    private final Set<String> suppressed = new TreeSet<>(Set.of("doclint"));

    /** {@code version} names this release, and the interface of the runtime that the class calls. */
    public ClassWriter(KernelClass source, String version, Diagnostics diagnostics) {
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
        type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        if (isPublic(source.type())) {
            type.addModifiers(Modifier.PUBLIC);
        }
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
        loops.startKernel();
        try {
            MethodSpec.Builder entry = signature(method);
            ClassName launch = name.nestedClass(classNames.freshClass(method.getSimpleName() + "Launch"));
            type.addType(new EntryWriter(kernel, launch, loops).write(entry, version));
            type.addMethod(entry.build());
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
            addStub(method);
        }
    }

    /** A method that throws, so that a failed kernel causes no further errors where it is called. */
    public void addStub(ExecutableElement method) {
        String problem = source.type().getSimpleName() + "." + method.getSimpleName()
                + " was not compiled; see the compiler's messages";
        type.addMethod(signature(method)
                .addStatement("throw new $T($S)", IllegalStateException.class, problem)
                .build());
    }

    /** The class's source. */
    public String text() {
        loops.addTo(type, name, classNames, source.vectorModule());
        type.addJavadoc("The compiled kernels of {@code $L}.\n", source.type().getQualifiedName());
        type.addAnnotation(suppressions());
        String header = "Generated by Tilewright " + version + " from "
                + source.type().getQualifiedName() + ". Do not edit.\n\n"
                + summary.stream().map(Syntax::inComment).collect(Collectors.joining("\n"));
        JavaFile file = JavaFile.builder(name.packageName(), type.build())
                .addFileComment("$L", header.strip())
                .build();
        return BETWEEN_FIELDS.matcher(file.toString()).replaceAll(";\n");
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
                        .contains(op -> op.kind() instanceof LibraryCall
                                || op.operands().stream().anyMatch(operand -> operand.type() instanceof EnumType));
    }

    private static boolean dividesByZero(Op op) {
        boolean divides = Stream.of(
                        ScalarOp.CHECKED_DIV, ScalarOp.CHECKED_REM, Elementwise.INT_DIV, Elementwise.INT_REM)
                .anyMatch(op::is);
        return divides && op.operand(1).constant() instanceof Number divisor && divisor.longValue() == 0;
    }

    private MethodSpec.Builder signature(ExecutableElement method) {
        MethodSpec.Builder spec = MethodSpec.methodBuilder(
                        method.getSimpleName().toString())
                .addJavadoc(
                        "Runs the compiled form of {@code $L.$L}.\n",
                        source.type().getSimpleName(),
                        method.getSimpleName())
                .addModifiers(method.getModifiers().stream()
                        .filter(m -> m == Modifier.PUBLIC || m == Modifier.PROTECTED)
                        .toList())
                .addModifiers(Modifier.STATIC)
                .returns(TypeName.get(method.getReturnType()));
        Names names = new Names();
        method.getParameters()
                .forEach(p -> spec.addParameter(
                        TypeName.get(p.asType()), names.fresh(p.getSimpleName().toString())));
        method.getTypeParameters().forEach(variable -> spec.addTypeVariable(TypeVariableName.get(variable)));
        method.getThrownTypes().forEach(thrown -> spec.addException(TypeName.get(thrown)));
        return spec.varargs(method.isVarArgs());
    }

    private static boolean isPublic(Element element) {
        return !(element instanceof TypeElement)
                || (element.getModifiers().contains(Modifier.PUBLIC)
                        && isPublic(Objects.requireNonNull(element.getEnclosingElement())));
    }
}
