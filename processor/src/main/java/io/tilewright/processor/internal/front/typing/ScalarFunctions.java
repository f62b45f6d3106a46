package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** The JDK's functions that a kernel may call: those that take and give only primitives, and always the same ones. */
final class ScalarFunctions {
    private static final Set<String> OWNERS = Set.of(
            "java.lang.Math",
            "java.lang.StrictMath",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Short",
            "java.lang.Byte",
            "java.lang.Float",
            "java.lang.Double");

    private static final Pattern THROWING =
            Pattern.compile(".*Exact|(floor|ceil)(Div|Mod)|clamp|(divide|remainder)Unsigned");

    private ScalarFunctions() {}

    static boolean includes(ExecutableElement method) {
        return OWNERS.contains(ClassNames.owner(method).getQualifiedName().toString())
                && method.getModifiers().contains(Modifier.STATIC)
                && !method.getSimpleName().contentEquals("random")
                && method.getReturnType().getKind().isPrimitive()
                && method.getParameters().stream()
                        .allMatch(parameter -> parameter.asType().getKind().isPrimitive());
    }

    static MathCall operation(ExecutableElement method) {
        String name = method.getSimpleName().toString();
        return new MathCall(
                ClassNames.owner(method).getSimpleName().toString(),
                name,
                THROWING.matcher(name).matches());
    }
}
