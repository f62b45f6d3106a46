package io.tilewright.processor.internal.front;

import io.tilewright.processor.internal.diagnostics.Anchor;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.Visibility;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.ir.JavaType;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Checks what a generated class needs of the declarations alone: a name of its own, and types that it can name. */
final class Declarations {
    private record ElementAnchor(Messager messager, Element element) implements Anchor {
        @Override
        public void error(String text) {
            messager.printMessage(Diagnostic.Kind.ERROR, text, element);
        }
    }

    private final ProcessingEnvironment env;
    private final Diagnostics diagnostics;
    private final Visibility visibility;

    /** For each class name that is taken, why. */
    private final Map<String, String> taken = new HashMap<>();

    /** The top-level classes that the processor was given. Those that javac only finds on a path get no generated class. */
    private final Set<String> sources = new HashSet<>();

    Declarations(ProcessingEnvironment env, Diagnostics diagnostics, Visibility visibility) {
        this.visibility = visibility;
        this.env = env;
        this.diagnostics = diagnostics;
    }

    void noteSources(Set<? extends Element> roots) {
        for (TypeElement root : ElementFilter.typesIn(roots)) {
            sources.add(root.getQualifiedName().toString());
            taken.putIfAbsent(root.getQualifiedName().toString(), "a source file of this compilation already has");
        }
    }

    /** Whether this compilation writes a frame for {@code kernel} that the class generated for {@code caller} can name. */
    boolean hasFrameFor(ExecutableElement kernel, TypeElement caller) {
        TypeElement owner = ClassNames.owner(kernel);

        Elements elements = env.getElementUtils();
        PackageElement from = elements.getPackageOf(caller);
        boolean visible = elements.getPackageOf(owner).equals(from)
                || (kernel.getModifiers().contains(Modifier.PUBLIC)
                        && visibility.obstacle(owner, from) == null
                        && Objects.equals(elements.getModuleOf(owner), elements.getModuleOf(caller)));
        return visible
                && sources.contains(Objects.requireNonNull(elements.getOutermostTypeElement(owner))
                        .getQualifiedName()
                        .toString());
    }

    /** Takes the name of a class generated for {@code type}, or reports that it cannot. */
    boolean claimName(TypeElement type, JavaType.Name generated) {
        String name = ClassNames.qualified(generated);
        String reason = taken.putIfAbsent(name, "those of " + type + " need too");
        if (reason != null) {
            diagnostics.error(
                    new ElementAnchor(env.getMessager(), type), LanguageMessage.NAME_CLASH, type, name, reason);
        }
        return reason == null;
    }

    /** Whether the signature names a class that does not exist, or not yet. */
    static boolean hasUnknownType(ExecutableElement method) {
        return signature(method).anyMatch(type -> type.getKind() == TypeKind.ERROR);
    }

    private static Stream<DeclaredType> signature(ExecutableElement method) {
        return Stream.of(
                        Stream.of(method.getReturnType()),
                        method.getParameters().stream().map(Element::asType),
                        method.getThrownTypes().stream())
                .<TypeMirror>flatMap(types -> types)
                .flatMap(Declarations::classesIn);
    }

    private static Stream<DeclaredType> classesIn(@Nullable TypeMirror type) {
        return switch (type) {
            case DeclaredType declared ->
                Stream.concat(
                        Stream.of(declared),
                        declared.getTypeArguments().stream().flatMap(Declarations::classesIn));
            case ArrayType array -> classesIn(array.getComponentType());
            case WildcardType any -> Stream.concat(classesIn(any.getExtendsBound()), classesIn(any.getSuperBound()));
            case null, default -> Stream.empty();
        };
    }

    /**
     * Whether the generated class can declare this method and take its records apart. Reports it if not, unless the
     * type is refused anyway.
     */
    boolean isReachable(ExecutableElement method) {
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            return true;
        }
        if (hasUnknownType(method)) {
            return false;
        }
        if (takesFifo(method)) {
            return true;
        }
        PackageElement from = env.getElementUtils().getPackageOf(method);
        boolean reachable =
                signature(method).allMatch(type -> visibility.obstacle((TypeElement) type.asElement(), from) == null);
        for (VariableElement parameter : method.getParameters()) {
            Set<TypeElement> parts = new LinkedHashSet<>();
            collectRecordsAndEnums(parameter.asType(), parts);
            reachable &= areVisible(parts, parameter, "parameter " + parameter.getSimpleName());
        }
        List<TypeElement> thrown = method.getThrownTypes().stream()
                .flatMap(Declarations::classesIn)
                .map(type -> (TypeElement) type.asElement())
                .toList();
        return areVisible(thrown, method, "the throws clause") && reachable;
    }

    private boolean areVisible(Collection<TypeElement> types, Element user, String userName) {
        for (TypeElement type : types) {
            String advice = visibility.obstacle(type, env.getElementUtils().getPackageOf(user));
            if (advice != null) {
                Anchor anchor = new ElementAnchor(env.getMessager(), user);
                diagnostics.error(anchor, LanguageMessage.INACCESSIBLE_TYPE, type.getSimpleName(), userName, advice);
                return false;
            }
        }
        return true;
    }

    private boolean takesFifo(ExecutableElement method) {
        return method.getParameters().stream()
                .anyMatch(parameter -> env.getTypeUtils().asElement(parameter.asType()) instanceof TypeElement type
                        && ApiType.of(type) == ApiType.FIFO);
    }

    private void collectRecordsAndEnums(TypeMirror mirror, Set<TypeElement> found) {
        if (env.getTypeUtils().asElement(mirror) instanceof TypeElement type
                && (type.getKind() == ElementKind.RECORD || type.getKind() == ElementKind.ENUM)
                && found.add(type)) {
            type.getRecordComponents().forEach(component -> collectRecordsAndEnums(component.asType(), found));
        }
    }
}
