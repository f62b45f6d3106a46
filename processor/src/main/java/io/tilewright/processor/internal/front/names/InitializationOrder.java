package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Follows Java's initialization of classes, to find a field that is read while it still holds 0 or null. */
public final class InitializationOrder {
    private final Program program;
    private final Set<TypeElement> initialized = new HashSet<>();
    private final Set<Element> called = new HashSet<>();

    private InitializationOrder(Program program) {
        this.program = program;
    }

    /** Whether {@code read} has its value when the initializer of {@code reader} runs, whichever class is used first. */
    public static boolean isSetBefore(VariableElement read, VariableElement reader, Program program) {
        TypeElement owner = ClassNames.owner(read);
        // A library carries only fields that have passed this test, and no class from a jar knows of this compilation.
        if (!program.isBeingCompiled(owner) || !program.isBeingCompiled(ClassNames.owner(reader))) {
            return true;
        }
        if (owner.equals(ClassNames.owner(reader))) {
            List<? extends Element> members = owner.getEnclosedElements();
            return members.indexOf(read) < members.indexOf(reader);
        }
        InitializationOrder order = new InitializationOrder(program);
        order.initialize(owner, program.declaration(read));
        return !order.initialized.contains(ClassNames.owner(reader));
    }

    /** Follows the static initializers of a class, up to and with {@code last} if there is one. */
    private void initialize(TypeElement type, @Nullable Tree last) {
        if (!initialized.add(type) || !(program.declaration(type) instanceof ClassTree tree)) {
            return;
        }
        if (program.types().asElement(type.getSuperclass()) instanceof TypeElement parent) {
            initialize(parent, null);
        }
        for (Tree member : tree.getMembers()) {
            if (isInitializer(member, type, true)) {
                new Triggers(program.scope(type)).scan(member, null);
            }
            if (member.equals(last)) {
                return;
            }
        }
    }

    private void construct(TypeElement type) {
        initialize(type, null);
        if (!called.add(type) || !(program.declaration(type) instanceof ClassTree tree)) {
            return;
        }
        if (program.types().asElement(type.getSuperclass()) instanceof TypeElement parent) {
            construct(parent);
        }
        for (Tree member : tree.getMembers()) {
            if (isInitializer(member, type, false)
                    || (member instanceof MethodTree method && method.getReturnType() == null)) {
                new Triggers(program.scope(type)).scan(member, null);
            }
        }
    }

    private static boolean isInitializer(Tree member, TypeElement owner, boolean ofClass) {
        return switch (member) {
            case BlockTree block -> block.isStatic() == ofClass;
            // A lambda that is only stored does not run yet.
            case VariableTree field when field.getInitializer() instanceof LambdaExpressionTree -> false;
            case VariableTree field ->
                ofClass
                        == (owner.getKind().isInterface()
                                || field.getModifiers().getFlags().contains(Modifier.STATIC));
            default -> false;
        };
    }

    private void call(ExecutableElement method) {
        TypeElement owner = ClassNames.owner(method);
        initialize(owner, null);
        if (called.add(method) && program.declaration(method) instanceof MethodTree tree) {
            new Triggers(program.scope(owner)).scan(tree.getBody(), null);
        }
    }

    /** Finds what makes Java initialize a class: a static field that is no constant, a static method, or new. */
    private final class Triggers extends TreeScanner<@Nullable Void, @Nullable Void> {
        private final ClassScope scope;

        Triggers(ClassScope scope) {
            this.scope = scope;
        }

        @Override
        public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
            switch (tree) {
                case IdentifierTree simple ->
                    read(scope.field(null, simple.getName().toString()));
                case MemberSelectTree select ->
                    classNamed(select.getExpression())
                            .ifPresent(owner -> read(
                                    scope.field(owner, select.getIdentifier().toString())));
                case MethodInvocationTree call ->
                    overloads(call.getMethodSelect()).forEach(InitializationOrder.this::call);
                case NewClassTree creation ->
                    classNamed(creation.getIdentifier()).ifPresent(InitializationOrder.this::construct);
                case null, default -> {}
            }
            return tree instanceof ClassTree ? null : super.scan(tree, null);
        }

        private void read(@Nullable VariableElement field) {
            if (field != null && field.getConstantValue() == null) {
                initialize(ClassNames.owner(field), null);
            }
        }

        private List<ExecutableElement> overloads(Tree name) {
            return switch (name) {
                case IdentifierTree simple ->
                    scope.methods(null, simple.getName().toString());
                case MemberSelectTree select ->
                    classNamed(select.getExpression())
                            .map(owner ->
                                    scope.methods(owner, select.getIdentifier().toString()))
                            .orElse(List.of());
                default -> List.of();
            };
        }

        /** Looking a generated class up could load its stale source. */
        private Optional<TypeElement> classNamed(Tree name) {
            return name.toString().contains(ClassNames.GENERATED_PREFIX)
                    ? Optional.empty()
                    : Optional.ofNullable(scope.type(name));
        }
    }
}
