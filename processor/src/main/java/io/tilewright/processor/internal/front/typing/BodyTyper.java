package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Types one method: its declaration, which for a kernel has rules of its own, and then its statements. */
final class BodyTyper {
    private final Context context;
    private final Routine routine;
    private final ExecutableElement method;
    private final MethodTree tree;

    BodyTyper(Context context, Routine routine) {
        this.context = context;
        this.routine = routine;
        method = routine.element();
        tree = (MethodTree) Objects.requireNonNull(context.program.declaration(method));
    }

    Routine.Body type() {
        List<Local> parameters = new ArrayList<>();
        Local result = Local.hidden(null, SpecialType.INVALID);
        Stmt statement = Stmt.empty();
        if (routine.kind() == null || checkModifiers()) {
            for (int i = 0; i < method.getParameters().size(); i++) {
                VariableTree parameter = tree.getParameters().get(i);
                SourceType type = parameterType(method.getParameters().get(i), parameter);
                parameters.add(context.variables.declare(parameter.getName().toString(), type));
            }
            result = Local.hidden(null, resultType());
            if (tree.getBody() == null) {
                context.doubt(tree, "this method has no body");
            } else if (isConstructor()) {
                statement =
                        new Stmt.Evaluate(context.variables.assign(result, context.creations.delegate(tree), false));
            } else {
                statement = context.statements.body(tree.getBody(), result, 0);
            }
        }
        return new Routine.Body(parameters, result, statement, context.uses(), context.at(tree), context.isValid());
    }

    private boolean isConstructor() {
        return method.getKind() == ElementKind.CONSTRUCTOR;
    }

    /** Whether the body is worth typing. */
    private boolean checkModifiers() {
        Set<Modifier> modifiers = method.getModifiers();
        if (KernelKind.of(method).size() > 1) {
            context.error(tree, LanguageMessage.KERNEL_ANNOTATIONS, routine.name());
        }
        if (!modifiers.contains(Modifier.STATIC)) {
            return refuseModifiers("is an instance method", "make it static, and pass what it needs as parameters");
        }
        if (modifiers.contains(Modifier.NATIVE)) {
            return refuseModifiers("is native", "give it a body");
        }
        if (!method.getTypeParameters().isEmpty()) {
            return refuseModifiers("is generic", "remove its type parameters");
        }
        if (modifiers.contains(Modifier.PRIVATE)) {
            String advice = "remove private, or remove the annotation to make it a helper";
            context.harmlessError(tree, LanguageMessage.KERNEL_MODIFIERS, routine.name(), "is private", advice);
        } else if (modifiers.contains(Modifier.SYNCHRONIZED)) {
            String advice = "take the lock around the call instead";
            context.harmlessError(tree, LanguageMessage.KERNEL_MODIFIERS, routine.name(), "is synchronized", advice);
        }
        return true;
    }

    private boolean refuseModifiers(String fault, String advice) {
        context.error(tree, LanguageMessage.KERNEL_MODIFIERS, routine.name(), fault, advice);
        return false;
    }

    private SourceType parameterType(VariableElement parameter, VariableTree written) {
        try {
            SourceType type = context.types.of(parameter.asType());
            if (routine.kind() == null || type == ApiType.FIFO || Signatures.isEntryParameter(type)) {
                return type;
            }
            context.error(
                    written,
                    LanguageMessage.PARAMETER_TYPE,
                    type,
                    written.getName(),
                    Signatures.adviceOnParameter(type));
        } catch (Refusal refusal) {
            Element element = context.program.types().asElement(parameter.asType());
            if (refusal.advice() == null || (element != null && element.getKind() == ElementKind.RECORD)) {
                context.refuse(written, refusal);
            } else {
                String advice =
                        parameter.asType().getKind() == TypeKind.ARRAY ? refusal.advice() : Advice.PARAMETER_TYPES;
                context.error(written, LanguageMessage.PARAMETER_TYPE, refusal.subject(), written.getName(), advice);
            }
        }
        return SpecialType.INVALID;
    }

    private SourceType resultType() {
        try {
            SourceType type =
                    isConstructor() ? context.types.of(context.scope.type()) : context.types.of(method.getReturnType());
            if (routine.kind() == null || Signatures.isResult(type)) {
                return type;
            }
            context.error(tree, LanguageMessage.RESULT_TYPE, routine.name(), type);
        } catch (Refusal refusal) {
            if (refusal.advice() == null) {
                context.refuse(tree, refusal);
            } else {
                context.error(tree, LanguageMessage.RESULT_TYPE, routine.name(), refusal.subject());
            }
        }
        return SpecialType.INVALID;
    }
}
