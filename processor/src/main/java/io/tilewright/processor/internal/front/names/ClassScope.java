package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** What names mean in one class, local variables aside. */
public final class ClassScope {
    private record Query(@Nullable TypeElement owner, String name, Class<?> sort) {}

    private final Program program;
    private final TypeElement type;
    private final SourceFile file;
    private final Imports imports;
    private final Map<Query, List<? extends Element>> answers = new HashMap<>();

    ClassScope(Program program, TypeElement type, SourceFile file) {
        this.program = program;
        this.type = type;
        this.file = file;
        imports = new Imports(program, type, file.unit());
    }

    public TypeElement type() {
        return type;
    }

    public SourceFile file() {
        return file;
    }

    /** Whether a supertype that is still missing may add members to {@code owner}, or with no owner to this scope. */
    public boolean isIncomplete(@Nullable TypeElement owner) {
        if (owner != null) {
            return program.members().isIncomplete(owner);
        }
        for (Element around = type; around instanceof TypeElement outer; around = around.getEnclosingElement()) {
            if (program.members().isIncomplete(outer)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a class that is still missing may bring more static members into this scope. */
    public boolean hasIncompleteImports() {
        return imports.isIncomplete();
    }

    /** The field of {@code owner}, or with no owner the one that the simple name means. */
    public @Nullable VariableElement field(@Nullable TypeElement owner, String name) {
        return first(find(owner, name, VariableElement.class));
    }

    /** The overloads that a call chooses from. */
    public List<ExecutableElement> methods(@Nullable TypeElement owner, String name) {
        return find(owner, name, ExecutableElement.class);
    }

    public @Nullable TypeElement type(@Nullable TypeElement owner, String name) {
        return first(find(owner, name, TypeElement.class));
    }

    /** The class that a simple or qualified name means, where no variable can be meant. */
    public @Nullable TypeElement type(Tree name) {
        return switch (name) {
            case IdentifierTree simple -> type(null, simple.getName().toString());
            case AnnotatedTypeTree annotated -> type(annotated.getUnderlyingType());
            case MemberSelectTree select -> {
                TypeElement outer = type(select.getExpression());
                String simple = select.getIdentifier().toString();
                yield outer == null ? program.type(type, select.getExpression() + "." + simple) : type(outer, simple);
            }
            default -> null;
        };
    }

    private static <E> @Nullable E first(List<E> found) {
        return found.isEmpty() ? null : found.getFirst();
    }

    @SuppressWarnings("unchecked") // The key holds the sort.
    private <E extends Element> List<E> find(@Nullable TypeElement owner, String name, Class<E> sort) {
        return (List<E>) answers.computeIfAbsent(
                new Query(owner, name, sort), _ -> owner == null ? inScope(name, sort) : membersOf(owner, name, sort));
    }

    /** The innermost class with any member of that name and sort hides all the others. */
    private <E extends Element> List<E> inScope(String name, Class<E> sort) {
        for (Element around = type; around instanceof TypeElement owner; around = around.getEnclosingElement()) {
            List<E> found = membersOf(owner, name, sort);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return sort == TypeElement.class
                ? Stream.ofNullable(imports.type(name)).map(sort::cast).toList()
                : imports.staticMembers(name, sort);
    }

    private <E extends Element> List<E> membersOf(TypeElement owner, String name, Class<E> sort) {
        return program.members().named(owner, name).stream()
                .filter(member -> sort.isInstance(member) && program.members().isAccessible(member, type))
                .map(sort::cast)
                .toList();
    }
}
