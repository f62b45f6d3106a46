package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.Constructors;
import io.tilewright.processor.internal.front.names.Overloads;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.Routine;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Types {@code new} of a record: through its implicit constructor, or through one that only calls {@code this(...)}. */
final class CreationTyper {
    private final Context context;

    /** The constructors that a field's initializer has entered to get here. */
    private final Set<ExecutableElement> entered = new HashSet<>();

    CreationTyper(Context context) {
        this.context = context;
    }

    Expr type(NewClassTree tree) {
        TypeElement element = context.scope.type(tree.getIdentifier());
        if (element == null && !(tree.getIdentifier() instanceof ParameterizedTypeTree)) {
            return context.unknown(tree, tree.getIdentifier(), true);
        }
        if (element == null || element.getKind() != ElementKind.RECORD || tree.getClassBody() != null) {
            return context.unsupported(
                    tree, "new " + tree.getIdentifier(), "it can make only records and, with Tensor.zeros, tensors");
        }
        return construct(element, tree.getArguments(), tree);
    }

    /** The record that a constructor of the class in scope makes; it must only call {@code this(...)}. */
    Expr delegate(MethodTree constructor) {
        MethodInvocationTree call = Objects.requireNonNull(Constructors.delegation(constructor));
        return construct(context.scope.type(), call.getArguments(), call);
    }

    private Expr construct(TypeElement element, List<? extends ExpressionTree> written, Tree tree) {
        try {
            RecordType type = (RecordType) context.types.of(element);
            context.findings.dependOn(type);
            List<Expr> given = context.calls.arguments(written);
            if (given.stream().anyMatch(Expr::isInvalid)) {
                return context.failed();
            }
            Overloads.Choice choice = context.calls.choose(accessibleConstructors(element), given);
            if (choice == null) {
                return context.doubt(tree, "no suitable constructor of " + type);
            }
            String advice = "make the record outside and pass it in";
            MethodTree declared = (MethodTree) context.program.declaration(choice.method());
            boolean unseen = context.program.declaration(element) == null;
            if (unseen
                    || choice.method().isVarArgs()
                    || (declared != null && Constructors.delegation(declared) == null)) {
                return context.unsupported(
                        tree,
                        "new " + type + ", whose constructor may run code",
                        unseen ? context.advice.forMissingSource(element, advice) : advice);
            }
            List<Expr> arguments = context.calls.converted(context.calls.site(choice, null, given, written, tree));
            if (arguments == null) {
                return Expr.invalid();
            }
            return declared == null
                    ? new Expr.NewRecord(type, arguments)
                    : through(choice.method(), declared, arguments, type, tree);
        } catch (Refusal refusal) {
            return context.refuse(tree, refusal);
        }
    }

    private List<ExecutableElement> accessibleConstructors(TypeElement record) {
        return context.scope.methods(record, "<init>");
    }

    private Expr through(
            ExecutableElement constructor, MethodTree declared, List<Expr> arguments, RecordType type, Tree tree) {
        if (!context.calls.allowsHelpers()) {
            return expand(constructor, declared, arguments);
        }
        Routine callee = context.routines.declared(constructor);
        context.useCall(callee, context.at(tree));
        return new Expr.Invoke(callee, arguments, type, context.at(tree));
    }

    /** A constant's arguments have no effects, so they can stand in for the parameters. */
    private Expr expand(ExecutableElement constructor, MethodTree declared, List<Expr> arguments) {
        Context inner = new Context(context.routines, context.program.scope(ClassNames.owner(constructor)));
        inner.calls.refuseHelpers();
        inner.creations.entered.addAll(entered);
        if (!inner.creations.entered.add(constructor)) {
            return context.failed();
        }
        for (int i = 0; i < arguments.size(); i++) {
            String name = declared.getParameters().get(i).getName().toString();
            inner.variables.makeConstant(
                    inner.variables.declare(name, arguments.get(i).type()), arguments.get(i));
        }
        Expr made = inner.creations.delegate(declared);
        context.findings.dependOn(inner.findings);
        context.findings.fields.addAll(inner.findings.fields);
        return inner.isValid() ? made : context.failed();
    }
}
