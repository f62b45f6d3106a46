package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.VariableTree;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.ClassScope;
import io.tilewright.processor.internal.front.names.InitializationOrder;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.UserEnum;
import io.tilewright.processor.internal.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * The values of static final fields: Java's constants, enum constants, and fields whose initializer a kernel can
 * evaluate again with the same outcome, such as {@code (float) Math.sqrt(2)} or {@code range(8)}.
 */
final class StaticFields {
    /**
     * What is known of a field.
     *
     * @param value invalid if it is no constant
     * @param readTooEarly a field that its value depends on and that Java may not have set by then
     */
    record Known(Expr value, @Nullable VariableElement readTooEarly, Findings findings) {}

    private final Program program;
    private final TypeTable types;
    private final Function<ClassScope, Context> newContext;
    private final Map<VariableElement, Known> known = new HashMap<>();

    StaticFields(Program program, TypeTable types, Function<ClassScope, Context> newContext) {
        this.program = program;
        this.types = types;
        this.newContext = newContext;
    }

    /** It reports nothing. */
    Known of(VariableElement field) {
        Known result = known.get(field);
        if (result == null) {
            Findings findings = new Findings();
            TypeElement owner = ClassNames.owner(field);
            findings.classes.add(owner);
            // Even javac's own constants may change their values once an inherited field hides another.
            findings.awaitsClass =
                    program.isBeingCompiled(owner) && program.scope(owner).isIncomplete(null);
            result = new Known(Expr.invalid(), null, findings);
            known.put(field, result); // So a field that depends on itself is no constant.
            try {
                result = evaluate(field, findings);
            } catch (Refusal refusal) {
                findings.awaitsClass |= refusal.advice() == null;
            }
            known.put(field, result);
        }
        return result;
    }

    private Known evaluate(VariableElement field, Findings findings) throws Refusal {
        if (!field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL))) {
            return new Known(Expr.invalid(), null, findings);
        }
        SourceType type = types.of(field.asType());
        Object constant = field.getKind() == ElementKind.ENUM_CONSTANT
                ? field.getSimpleName().toString()
                : field.getConstantValue();
        if (constant != null) {
            Value value = type instanceof UserEnum constants
                    ? constants.valueOf(field)
                    : Value.constant(type.leaves().getFirst().type(), constant);
            return new Known(new Expr.Constant(type, value), null, findings);
        }
        if (!(program.declaration(field) instanceof VariableTree declaration) || declaration.getInitializer() == null) {
            return new Known(Expr.invalid(), null, findings);
        }
        Context context = newContext.apply(program.scope(ClassNames.owner(field)));
        context.calls.refuseHelpers();
        Expr value = context.expressions.typeAs(declaration.getInitializer(), type);
        findings.dependOn(context.findings);
        VariableElement early = readTooEarly(field, context.findings.fields);
        boolean isConstant = early == null && context.isValid() && Invariance.isInvariant(value, Set.of());
        return new Known(isConstant ? value : Expr.invalid(), early, findings);
    }

    private @Nullable VariableElement readTooEarly(VariableElement reader, Set<VariableElement> reads) {
        for (VariableElement read : reads) {
            VariableElement early =
                    InitializationOrder.isSetBefore(read, reader, program) ? of(read).readTooEarly : read;
            if (early != null) {
                return early;
            }
        }
        return null;
    }
}
