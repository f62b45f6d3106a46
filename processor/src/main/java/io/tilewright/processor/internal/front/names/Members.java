package io.tilewright.processor.internal.front.names;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The members of classes, inherited ones included, and who may reach them. */
final class Members {
    private final Elements elements;
    private final Types types;
    private final Map<TypeElement, Map<String, List<Element>>> byClass = new HashMap<>();
    private final Set<TypeElement> incomplete = new HashSet<>();

    Members(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    /** The fields, methods and classes of that name. */
    List<Element> named(TypeElement type, String name) {
        return all(type).getOrDefault(name, List.of());
    }

    /** Whether it inherits from a class that does not exist, or not yet. */
    boolean isIncomplete(TypeElement type) {
        all(type);
        return incomplete.contains(type);
    }

    boolean isAccessible(Element member, TypeElement from) {
        Set<Modifier> modifiers = member.getModifiers();
        if (modifiers.contains(Modifier.PUBLIC)) {
            return true;
        }
        if (modifiers.contains(Modifier.PRIVATE)) {
            return elements.getOutermostTypeElement(member).equals(elements.getOutermostTypeElement(from));
        }
        return inOnePackage(member, from) || (modifiers.contains(Modifier.PROTECTED) && liesInSubclass(from, member));
    }

    private boolean liesInSubclass(TypeElement from, Element member) {
        TypeMirror owner = types.erasure(ClassNames.owner(member).asType());
        for (Element around = from; around instanceof TypeElement; around = around.getEnclosingElement()) {
            if (types.isSubtype(types.erasure(around.asType()), owner)) {
                return true;
            }
        }
        return false;
    }

    private boolean inOnePackage(Element first, Element second) {
        return elements.getPackageOf(first).equals(elements.getPackageOf(second));
    }

    private Map<String, List<Element>> all(TypeElement type) {
        Map<String, List<Element>> known = byClass.get(type);
        if (known != null) {
            return known;
        }
        Map<String, List<Element>> members = new LinkedHashMap<>();
        byClass.put(type, members);
        type.getEnclosedElements().forEach(member -> namesakes(members, member).add(member));
        List<TypeMirror> parents = new ArrayList<>(List.of(type.getSuperclass()));
        parents.addAll(type.getInterfaces());
        for (TypeMirror parent : parents) {
            if (parent.getKind() == TypeKind.DECLARED) {
                all((TypeElement) types.asElement(parent)).values().forEach(group -> inherit(group, type, members));
            }
            if (parent.getKind() == TypeKind.ERROR || incomplete.contains(types.asElement(parent))) {
                incomplete.add(type);
            }
        }
        return members;
    }

    private void inherit(List<Element> group, TypeElement heir, Map<String, List<Element>> members) {
        for (Element member : group) {
            if (isInherited(member, heir) && namesakes(members, member).stream().noneMatch(own -> hides(own, member))) {
                namesakes(members, member).add(member);
            }
        }
    }

    private static List<Element> namesakes(Map<String, List<Element>> members, Element member) {
        return members.computeIfAbsent(member.getSimpleName().toString(), _ -> new ArrayList<>());
    }

    private boolean isInherited(Element member, TypeElement heir) {
        Set<Modifier> modifiers = member.getModifiers();
        boolean staticOfInterface = member.getKind() == ElementKind.METHOD
                && modifiers.contains(Modifier.STATIC)
                && ClassNames.owner(member).getKind().isInterface();
        if (staticOfInterface || modifiers.contains(Modifier.PRIVATE) || member.getKind() == ElementKind.CONSTRUCTOR) {
            return false;
        }
        return modifiers.contains(Modifier.PUBLIC)
                || modifiers.contains(Modifier.PROTECTED)
                || inOnePackage(member, heir);
    }

    private boolean hides(Element own, Element inherited) {
        if (own instanceof ExecutableElement first && inherited instanceof ExecutableElement second) {
            int count = first.getParameters().size();
            return count == second.getParameters().size()
                    && IntStream.range(0, count).allMatch(i -> types.isSameType(erased(first, i), erased(second, i)));
        }
        return (own instanceof VariableElement && inherited instanceof VariableElement)
                || (own instanceof TypeElement && inherited instanceof TypeElement);
    }

    private TypeMirror erased(ExecutableElement method, int parameter) {
        return types.erasure(method.getParameters().get(parameter).asType());
    }
}
