package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The imports of one file, as seen by one class in it. */
final class Imports {
    private record Single(String owner, String name, boolean isStatic) {}

    private final Program program;
    private final TypeElement from;
    private final List<Single> singles = new ArrayList<>();
    private final List<String> onDemand = new ArrayList<>(List.of("java.lang"));
    private final List<String> staticOnDemand = new ArrayList<>();
    private final Set<String> modulePackages = new LinkedHashSet<>();

    Imports(Program program, TypeElement from, CompilationUnitTree unit) {
        this.program = program;
        this.from = from;
        for (ImportTree declaration : unit.getImports()) {
            if (declaration.isModule()) {
                addModule(program.elements()
                        .getModuleElement(declaration.getQualifiedIdentifier().toString()));
            } else if (declaration.getQualifiedIdentifier() instanceof MemberSelectTree select) {
                String owner = select.getExpression().toString();
                if (select.getIdentifier().contentEquals("*")) {
                    (declaration.isStatic() ? staticOnDemand : onDemand).add(owner);
                } else {
                    singles.add(new Single(owner, select.getIdentifier().toString(), declaration.isStatic()));
                }
            }
        }
    }

    private void addModule(@Nullable ModuleElement module) {
        if (module == null) {
            return;
        }
        for (ModuleElement.ExportsDirective exports : ElementFilter.exportsIn(module.getDirectives())) {
            List<? extends ModuleElement> targets = exports.getTargetModules();
            if (targets == null || targets.contains(program.elements().getModuleOf(from))) {
                modulePackages.add(exports.getPackage().getQualifiedName().toString());
            }
        }
        ElementFilter.requiresIn(module.getDirectives()).stream()
                .filter(ModuleElement.RequiresDirective::isTransitive)
                .forEach(requires -> addModule(requires.getDependency()));
    }

    /** The imported static members of that name and sort. Single imports shadow those on demand. */
    <E extends Element> List<E> staticMembers(String name, Class<E> sort) {
        List<E> single = singleStatic(name, sort);
        return single.isEmpty() ? staticMembersOf(staticOnDemand, name, sort) : single;
    }

    /** Whether a static import names a class that does not exist, or not yet, or one that inherits from such a class. */
    boolean isIncomplete() {
        return Stream.concat(
                        staticOnDemand.stream(),
                        singles.stream().filter(Single::isStatic).map(Single::owner))
                .map(owner -> program.type(from, owner))
                .anyMatch(type -> type == null || program.members().isIncomplete(type));
    }

    /** The class that a simple name means outside all classes. */
    @Nullable
    TypeElement type(String name) {
        List<String> singleOwners = singleOwners(name, false);
        String ownPackage =
                program.elements().getPackageOf(from).getQualifiedName().toString();
        Stream<Supplier<List<TypeElement>>> byPrecedence = Stream.of(
                () -> typesIn(singleOwners, name),
                () -> singleStatic(name, TypeElement.class),
                () -> typesIn(List.of(ownPackage), name),
                () -> typesIn(onDemand, name),
                () -> staticMembersOf(staticOnDemand, name, TypeElement.class),
                () -> typesIn(modulePackages, name));
        return byPrecedence.flatMap(level -> level.get().stream()).findFirst().orElse(null);
    }

    private List<String> singleOwners(String name, boolean isStatic) {
        return singles.stream()
                .filter(single -> single.isStatic == isStatic && single.name.equals(name))
                .map(Single::owner)
                .toList();
    }

    private <E extends Element> List<E> singleStatic(String name, Class<E> sort) {
        return staticMembersOf(singleOwners(name, true), name, sort);
    }

    private List<TypeElement> typesIn(Collection<String> owners, String name) {
        List<TypeElement> found = new ArrayList<>();
        for (String owner : owners) {
            TypeElement type = program.type(from, owner.isEmpty() ? name : owner + "." + name);
            if (type != null && program.members().isAccessible(type, from)) {
                found.add(type);
            }
        }
        return found;
    }

    private <E extends Element> List<E> staticMembersOf(List<String> owners, String name, Class<E> sort) {
        return owners.stream()
                .flatMap(owner -> Stream.ofNullable(program.type(from, owner)))
                .flatMap(type -> program.members().named(type, name).stream())
                .filter(member -> sort.isInstance(member) && isImportable(member))
                .map(sort::cast)
                .distinct()
                .toList();
    }

    /** An import lies outside every class, so it never reaches a private member. */
    private boolean isImportable(Element member) {
        Set<Modifier> modifiers = member.getModifiers();
        return modifiers.contains(Modifier.STATIC)
                && !modifiers.contains(Modifier.PRIVATE)
                && program.members().isAccessible(member, from);
    }
}
