package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.ClassScope;
import io.tilewright.processor.internal.front.names.Overloads;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The typed kernels and helpers of one round. Each is typed once, so each mistake is reported once. */
public final class Routines {
    private record OverloadQuery(List<ExecutableElement> candidates, List<SourceType> arguments) {}

    private final Program program;
    private final Diagnostics diagnostics;
    private final Consumer<Doubt> doubts;
    private final TypeTable types;
    private final StaticFields fields;
    private final Map<ExecutableElement, Routine> routines = new HashMap<>();
    private final Deque<Routine> untyped = new ArrayDeque<>();
    private final Map<OverloadQuery, Optional<Overloads.Choice>> choices = new HashMap<>();

    public Routines(Program program, Diagnostics diagnostics, Consumer<Doubt> doubts) {
        this.program = program;
        this.diagnostics = diagnostics;
        this.doubts = doubts;
        types = new TypeTable(program);
        fields = new StaticFields(program, types, scope -> new Context(this, scope));
    }

    /** Types a method that has a source, and all that it calls. */
    public Routine typed(ExecutableElement method) {
        Routine routine = declared(method);
        while (!untyped.isEmpty()) {
            Routine next = untyped.remove();
            Context context = new Context(this, program.scope(ClassNames.owner(next.element())));
            next.define(new BodyTyper(context, next).type());
            context.report(diagnostics, doubts);
        }
        return routine;
    }

    Routine declared(ExecutableElement method) {
        return routines.computeIfAbsent(method, _ -> {
            Routine routine = new Routine(method);
            untyped.add(routine);
            return routine;
        });
    }

    Overloads.@Nullable Choice choose(
            List<ExecutableElement> candidates, List<SourceType> arguments, ClassScope scope) {
        return choices.computeIfAbsent(new OverloadQuery(candidates, arguments), _ -> {
                    List<TypeMirror> mirrors = arguments.stream()
                            .map(type -> types.mirror(type, scope))
                            .toList();
                    return Optional.ofNullable(new Overloads(program.types()).choose(candidates, mirrors));
                })
                .orElse(null);
    }

    Program program() {
        return program;
    }

    TypeTable types() {
        return types;
    }

    StaticFields fields() {
        return fields;
    }
}
