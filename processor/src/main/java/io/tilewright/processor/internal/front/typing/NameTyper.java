package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.RecordType;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Decides what a simple or qualified name means: a variable before a class, and a class before a package. */
final class NameTyper {
    /** What stands before a dot. */
    sealed interface Meaning {}

    record OfValue(Expr value) implements Meaning {}

    record OfClass(TypeElement type) implements Meaning {}

    /** Or an unknown name. */
    record OfPackage(String name) implements Meaning {}

    private final Context context;

    NameTyper(Context context) {
        this.context = context;
    }

    Expr value(ExpressionTree name) {
        Meaning meaning = meaning(name);
        return meaning instanceof OfValue(Expr value)
                ? value
                : context.unknown(name, name, mayAppear(name instanceof IdentifierTree ? null : meaning));
    }

    /**
     * Whether a class that is yet to be generated could supply a name that was not found after this qualifier. Waiting
     * for one costs the user a warning from javac, so a misspelt variable is not taken for a class.
     */
    boolean mayAppear(@Nullable Meaning qualifier) {
        return switch (qualifier) {
            case null -> context.scope.hasIncompleteImports();
            case OfPackage(String name) -> !name.matches("[a-z]\\w*") || context.scope.hasIncompleteImports();
            case OfClass _, OfValue _ -> false;
        };
    }

    Meaning meaning(ExpressionTree tree) {
        return switch (tree) {
            case IdentifierTree identifier -> simple(identifier.getName().toString(), tree);
            case MemberSelectTree select
            when select.getIdentifier().contentEquals("class") ->
                new OfValue(context.unsupported(tree, "a class literal", "use it outside the kernel"));
            case MemberSelectTree select ->
                member(meaning(select.getExpression()), select.getIdentifier().toString(), tree);
            default -> new OfValue(context.expressions.type(tree));
        };
    }

    private Meaning simple(String name, Tree tree) {
        Local local = context.variables.find(name);
        if (local != null) {
            return new OfValue(context.variables.read(local, context.at(tree)));
        }
        VariableElement field = context.scope.field(null, name);
        if (field != null) {
            return new OfValue(field(field, tree));
        }
        // Looking a generated class up could load its stale source, which then could not be written again.
        TypeElement type = sourceOfGenerated(name) != null ? null : context.scope.type(null, name);
        return type == null ? new OfPackage(name) : new OfClass(type);
    }

    /** The class in scope whose generated class has this name, if there is one. */
    @Nullable
    TypeElement sourceOfGenerated(String name) {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        if (!simple.startsWith(ClassNames.GENERATED_PREFIX)) {
            return null;
        }
        String[] parts = simple.substring(ClassNames.GENERATED_PREFIX.length()).split("_", -1);
        TypeElement type = null;
        for (String part : parts) {
            type = part.isEmpty() ? null : context.scope.type(type, part);
            if (type == null) {
                return null;
            }
        }
        return type != null
                        && type.getEnclosedElements().stream()
                                .anyMatch(member -> !KernelKind.of(member).isEmpty())
                ? type
                : null;
    }

    private Meaning member(Meaning owner, String name, Tree tree) {
        return switch (owner) {
            case OfPackage(String prefix) -> {
                TypeElement type = context.program.type(context.scope.type(), prefix + "." + name);
                yield type == null ? new OfPackage(prefix + "." + name) : new OfClass(type);
            }
            case OfClass(TypeElement type) -> {
                context.findings.awaitsClass |= context.scope.isIncomplete(type);
                VariableElement field = context.scope.field(type, name);
                if (field != null) {
                    yield new OfValue(field(field, tree));
                }
                TypeElement nested = context.scope.type(type, name);
                yield nested == null
                        ? new OfValue(context.doubt(tree, "cannot find symbol " + name))
                        : new OfClass(nested);
            }
            case OfValue(Expr value) -> new OfValue(value.isInvalid() ? value : fieldOf(value, name, tree));
        };
    }

    private Expr fieldOf(Expr owner, String name, Tree tree) {
        RecordType.Component component = owner.type() instanceof RecordType record ? record.component(name) : null;
        if (component != null) {
            return new Expr.Select(owner, component);
        }
        TypeElement type = context.types.element(owner.type(), context.scope);
        VariableElement field = type == null ? null : context.scope.field(type, name);
        if (field == null) {
            return context.doubt(tree, "cannot find symbol " + name);
        }
        return !field.getModifiers().contains(Modifier.STATIC) || mayIgnore(owner, field, tree)
                ? field(field, tree)
                : Expr.invalid();
    }

    /** Java evaluates what stands before a static member and drops it; here that must have nothing to evaluate. */
    boolean mayIgnore(Expr qualifier, Element member, Tree tree) {
        if (qualifier instanceof Expr.Read || qualifier instanceof Expr.Constant) {
            return true;
        }
        context.unsupported(tree, "an expression before a static member", "write " + ClassNames.ofMember(member));
        return false;
    }

    Expr field(VariableElement field, Tree tree) {
        StaticFields.Known known = context.routines.fields().of(field);
        context.findings.dependOn(known.findings());
        if (field.getConstantValue() == null) {
            context.findings.fields.add(field);
        }
        if (!known.value().isInvalid()) {
            return known.value();
        }
        return context.error(
                tree,
                LanguageMessage.UNSUPPORTED_FIELD,
                ClassNames.ofMember(field),
                context.advice.forField(field, known));
    }
}
