package io.tilewright.processor.internal.front.names;

import io.tilewright.processor.internal.ir.JavaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** The names of users' classes, and of the classes generated for them. */
public final class ClassNames {
    public static final String GENERATED_PREFIX = "Compiled";

    private ClassNames() {}

    public static JavaType.Name of(TypeElement type) {
        List<String> simpleNames = new ArrayList<>();
        Element around = type;
        for (; around instanceof TypeElement; around = Objects.requireNonNull(around.getEnclosingElement())) {
            simpleNames.addFirst(around.getSimpleName().toString());
        }
        return new JavaType.Name(((PackageElement) around).getQualifiedName().toString(), List.copyOf(simpleNames));
    }

    public static JavaType.Name generatedFor(TypeElement type) {
        JavaType.Name own = of(type);
        return new JavaType.Name(own.packageName(), List.of(GENERATED_PREFIX + String.join("_", own.simpleNames())));
    }

    /** The class that carries the source of a top-level class. Jars of every release are read by this name. */
    public static JavaType.Name carrierOf(TypeElement topLevel) {
        return new JavaType.Name(of(topLevel).packageName(), List.of("KernelSourceOf" + topLevel.getSimpleName()));
    }

    public static String qualified(JavaType.Name name) {
        return (name.packageName().isEmpty() ? "" : name.packageName() + ".") + String.join(".", name.simpleNames());
    }

    /** The class that declares a field or a method. */
    public static TypeElement owner(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    /** Like {@code Math.random}. */
    public static String ofMember(Element member) {
        return owner(member).getSimpleName() + "." + member.getSimpleName();
    }
}
