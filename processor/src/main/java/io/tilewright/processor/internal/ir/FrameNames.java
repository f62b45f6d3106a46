package io.tilewright.processor.internal.ir;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/** The names of kernels' frame classes. Other compilations link to them, so they follow from the declarations alone. */
public final class FrameNames {
    private FrameNames() {}

    /** Like {@code ForwardFrame}. Overloads are numbered in their order, the public ones first. */
    public static String of(ExecutableElement kernel) {
        Element owner = Objects.requireNonNull(kernel.getEnclosingElement());
        List<ExecutableElement> methods = ElementFilter.methodsIn(owner.getEnclosedElements());
        String stem = stem(kernel);
        int position = methods.stream()
                .filter(method -> hasStemOf(method, kernel))
                .sorted(Comparator.comparing(method -> !method.getModifiers().contains(Modifier.PUBLIC)))
                .toList()
                .indexOf(kernel);
        StringBuilder name = new StringBuilder(stem + "Frame" + (position > 0 ? position + 1 : ""));
        while (isTaken(name.toString(), owner, methods)) {
            name.append('_');
        }
        return name.toString();
    }

    private static boolean hasStemOf(ExecutableElement method, ExecutableElement kernel) {
        return method.getSimpleName().length() == kernel.getSimpleName().length()
                && stem(method).equals(stem(kernel));
    }

    private static String stem(ExecutableElement method) {
        String name = method.getSimpleName().toString();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** A nested class cannot have its outer class's name, and would hide a class of the unnamed package for good. */
    private static boolean isTaken(String name, Element owner, List<ExecutableElement> methods) {
        if (name.startsWith("Compiled") && name.endsWith(owner.getSimpleName().toString())) {
            return true;
        }
        return methods.stream()
                .flatMap(method -> method.getParameters().stream())
                .anyMatch(parameter -> parameter.asType() instanceof DeclaredType type
                        && outermost(type.asElement()).getSimpleName().contentEquals(name));
    }

    private static Element outermost(Element type) {
        return type.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : type;
    }
}
