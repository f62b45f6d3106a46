package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.Overloads;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.Use;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Resolves calls, and types those of everything but Tilewright's API. */
final class CallTyper {
    /** Stands for a lambda until the method that takes it is known. */
    private static final Expr UNTYPED_LAMBDA = new Expr.Constant(SpecialType.LAMBDA, Value.FALSE);

    private final Context context;
    private final ApiCallTyper api;
    private boolean helpersAllowed = true;

    CallTyper(Context context) {
        this.context = context;
        api = new ApiCallTyper(context);
    }

    /** For a field's initializer, so that methods that no kernel calls are never held to the language. */
    void refuseHelpers() {
        helpersAllowed = false;
    }

    boolean allowsHelpers() {
        return helpersAllowed;
    }

    Expr invocation(MethodInvocationTree tree) {
        Supplier<List<Expr>> arguments = () -> arguments(tree.getArguments());
        return switch (tree.getMethodSelect()) {
            case IdentifierTree simple -> call(null, simple.getName().toString(), arguments, tree.getArguments(), tree);
            case MemberSelectTree select -> {
                NameTyper.Meaning qualifier = context.names.meaning(select.getExpression());
                yield call(qualifier, select.getIdentifier().toString(), arguments, tree.getArguments(), tree);
            }
            default -> context.doubt(tree, "this call names no method");
        };
    }

    /** The call that a method reference makes. */
    Expr reference(MemberReferenceTree tree, List<Expr> arguments) {
        NameTyper.Meaning qualifier = context.names.meaning(tree.getQualifierExpression());
        if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW
                || (qualifier instanceof NameTyper.OfValue(Expr value)
                        && !(value instanceof Expr.Read || value.isInvalid()))
                || (qualifier instanceof NameTyper.OfClass(TypeElement type) && ApiType.of(type) == ApiType.RANGE)) {
            return context.unsupported(tree, "this method reference", "write a lambda");
        }
        return call(
                qualifier,
                tree.getName().toString(),
                () -> arguments,
                Collections.nCopies(arguments.size(), tree),
                tree);
    }

    List<Expr> arguments(List<? extends ExpressionTree> trees) {
        List<Expr> arguments = new ArrayList<>();
        for (ExpressionTree tree : trees) {
            ExpressionTree bare = ExpressionTyper.withoutParentheses(tree);
            boolean isLambda = bare instanceof LambdaExpressionTree || bare instanceof MemberReferenceTree;
            arguments.add(isLambda ? UNTYPED_LAMBDA : context.expressions.typeAllowing(tree, SpecialType.SHAPE));
        }
        return arguments;
    }

    private Expr call(
            NameTyper.@Nullable Meaning qualifier,
            String name,
            Supplier<List<Expr>> typeArguments,
            List<? extends Tree> written,
            Tree tree) {
        Expr receiver = qualifier instanceof NameTyper.OfValue(Expr value) ? value : null;
        if (receiver != null && receiver.isInvalid()) {
            return receiver;
        }
        String unknown = qualifier instanceof NameTyper.OfPackage(String text) ? text : "";
        TypeElement source = context.names.sourceOfGenerated(unknown);
        if (source != null) {
            // A facade: Java callers get the compiled code, and kernels call the kernel behind it.
            return context.scope.file().isWholeBody(tree)
                    ? call(new NameTyper.OfClass(source), name, typeArguments, written, tree)
                    : refuse(
                            tree,
                            unknown + "." + name,
                            "call the annotated method instead, which is compiled in place");
        }
        List<ExecutableElement> candidates = candidates(qualifier, name);
        if (candidates.isEmpty()) {
            return context.unknown(tree, name, context.names.mayAppear(qualifier));
        }
        // The arguments of such a call are likely outside the language too, but that is the same mistake.
        if (candidates.stream().allMatch(this::isForeign)) {
            return refuseForeign(candidates.getFirst(), tree);
        }
        List<Expr> arguments = typeArguments.get();
        if (arguments.stream().anyMatch(Expr::isInvalid)) {
            api.findMistakesInLambdas(candidates.getFirst(), written);
            return context.failed();
        }
        Overloads.Choice choice = choose(candidates, arguments);
        boolean isStatic = choice != null && choice.method().getModifiers().contains(Modifier.STATIC);
        if (choice == null || (!isStatic && receiver == null)) {
            return context.doubt(
                    tree,
                    "no suitable method " + name + " for "
                            + arguments.stream().map(Expr::type).toList());
        }
        if (isStatic && receiver != null && !context.names.mayIgnore(receiver, choice.method(), tree)) {
            return Expr.invalid();
        }
        return chosen(site(choice, isStatic ? null : receiver, arguments, written, tree));
    }

    private List<ExecutableElement> candidates(NameTyper.@Nullable Meaning qualifier, String name) {
        TypeElement owner = switch (qualifier) {
            case NameTyper.OfClass(TypeElement type) -> type;
            case NameTyper.OfValue(Expr value) -> context.types.element(value.type(), context.scope);
            case null, default -> null;
        };
        context.findings.awaitsClass |= owner != null && context.scope.isIncomplete(owner);
        return qualifier != null && owner == null ? List.of() : context.scope.methods(owner, name);
    }

    Overloads.@Nullable Choice choose(List<ExecutableElement> candidates, List<Expr> arguments) {
        return context.routines.choose(
                candidates, arguments.stream().map(SwitchTyper::typeAsArgument).toList(), context.scope);
    }

    CallSite site(
            Overloads.Choice choice,
            @Nullable Expr receiver,
            List<Expr> arguments,
            List<? extends Tree> written,
            Tree tree) {
        List<Expr> assigned = new ArrayList<>(arguments);
        for (int i = 0; i < arguments.size(); i++) {
            TypeKind kind = choice.parameterFor(i).getKind();
            if (kind.isPrimitive()) {
                assigned.set(
                        i,
                        context.switches.assignedTo(arguments.get(i), Primitive.valueOf(kind.name()), written.get(i)));
            }
        }
        return new CallSite(choice, receiver, assigned, written, tree);
    }

    private boolean isForeign(ExecutableElement method) {
        TypeElement owner = ClassNames.owner(method);
        if (ApiType.of(owner) != null) {
            return !ApiCallTyper.isInLanguage(method);
        }
        if (ScalarFunctions.includes(method)) {
            return false;
        }
        boolean isAccessor =
                owner.getKind() == ElementKind.RECORD && !method.getModifiers().contains(Modifier.STATIC);
        return !isAccessor
                && context.program.declaration(method) == null
                && KernelKind.of(method).isEmpty();
    }

    private Expr refuseForeign(ExecutableElement method, Tree tree) {
        return refuse(tree, ClassNames.ofMember(method), context.advice.forCall(method));
    }

    private Expr refuse(Tree tree, String name, String advice) {
        return context.error(tree, LanguageMessage.UNSUPPORTED_CALL, name, advice);
    }

    private Expr chosen(CallSite site) {
        TypeElement owner = ClassNames.owner(site.method());
        if (isForeign(site.method())) {
            return refuseForeign(site.method(), site.tree());
        }
        ApiType apiOwner = ApiType.of(owner);
        try {
            if (apiOwner != null) {
                return api.type(apiOwner, site);
            }
            if (site.receiver() != null) {
                return accessor(site.receiver(), site);
            }
            if (ScalarFunctions.includes(site.method())) {
                return scalarFunction(site);
            }
            return context.program.declaration(site.method()) == null
                    ? new CompiledCallTyper(context).type(site)
                    : routine(site);
        } catch (Refusal refusal) {
            return refusal.advice() == null
                    ? context.refuse(site.tree(), refusal)
                    : refuse(
                            site.tree(),
                            site.qualifiedName(),
                            "it has the type " + refusal.subject() + ": " + refusal.advice());
        }
    }

    /** The arguments as their parameters' types, or null after an error. */
    @Nullable
    List<Expr> converted(CallSite site) throws Refusal {
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < site.arguments().size(); i++) {
            Expr argument = site.arguments().get(i);
            Tree written = site.written().get(i);
            if (argument.type() == SpecialType.LAMBDA) {
                Unsupported.refuse(ExpressionTyper.withoutParentheses((ExpressionTree) written), context);
                return null;
            }
            arguments.add(context.operators.convert(
                    argument, context.types.of(site.choice().parameterFor(i)), written));
        }
        return arguments.stream().anyMatch(Expr::isInvalid) ? null : arguments;
    }

    private Expr accessor(Expr receiver, CallSite site) {
        RecordType.Component component =
                receiver.type() instanceof RecordType record ? record.component(site.name()) : null;
        return component == null || !site.arguments().isEmpty()
                ? refuse(site.tree(), site.qualifiedName(), "it is an instance method, so make it a static helper")
                : new Expr.Select(receiver, component);
    }

    private Expr scalarFunction(CallSite site) throws Refusal {
        List<Expr> arguments = converted(site);

        Primitive type = (Primitive) context.types.of(site.method().getReturnType());
        return arguments == null
                ? Expr.invalid()
                : new Expr.Arithmetic(
                        ScalarFunctions.operation(site.method()), type, arguments, context.at(site.tree()));
    }

    private Expr routine(CallSite site) throws Refusal {
        ExecutableElement method = site.method();
        if (!helpersAllowed) {
            return context.failed();
        }
        boolean isKernel = !KernelKind.of(method).isEmpty();
        if (!isKernel && !isPlainHelper(method)) {
            return refuse(site.tree(), site.qualifiedName(), "a helper needs a body, and no varargs, generics or lock");
        }
        Location at = context.at(site.tree());
        try {
            SourceType type = context.types.of(method.getReturnType());
            List<Expr> arguments = converted(site);
            if (arguments == null) {
                return Expr.invalid();
            }
            Routine callee = context.routines.declared(method);
            if (!isKernel && type.holdsTile()) {
                context.use(Use.Need.TILE, site.name(), at);
            }
            context.useCall(callee, at);
            return isKernel && !Signatures.isResult(type)
                    ? context.failed()
                    : new Expr.Invoke(callee, arguments, type, at);
        } catch (Refusal refusal) {
            if (isKernel) {
                return context.failed(); // The kernel's own declaration is blamed.
            }
            throw refusal;
        }
    }

    private boolean isPlainHelper(ExecutableElement method) {
        return !method.isVarArgs()
                && method.getTypeParameters().isEmpty()
                && !method.getModifiers().contains(Modifier.SYNCHRONIZED)
                && context.program.declaration(method) instanceof MethodTree tree
                && tree.getBody() != null;
    }
}
