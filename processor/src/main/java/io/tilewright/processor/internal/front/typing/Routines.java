package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.ClassScope;
import io.tilewright.processor.internal.front.names.Overloads;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The typed kernels and helpers of one round and package. Each is typed once, so each mistake is reported once. */
public final class Routines {
    private record OverloadQuery(List<ExecutableElement> candidates, List<SourceType> arguments) {}

    private record Reached(
            Routine routine, Findings findings, @Nullable Location call) {}

    private final Program program;
    private final Diagnostics diagnostics;
    private final Consumer<Doubt> doubts;
    private final TypeTable types;
    private final StaticFields fields;
    private final Map<ExecutableElement, Routine> routines = new HashMap<>();
    private final Map<Routine, Findings> findings = new HashMap<>();
    private final Deque<Routine> untyped = new ArrayDeque<>();
    private final Map<OverloadQuery, Optional<Overloads.Choice>> choices = new HashMap<>();

    /** {@code target} is the package of the generated classes, which decides what they can name. */
    public Routines(Program program, PackageElement target, Diagnostics diagnostics, Consumer<Doubt> doubts) {
        this.program = program;
        this.diagnostics = diagnostics;
        this.doubts = doubts;
        types = new TypeTable(program, target);
        fields = new StaticFields(program, types, scope -> new Context(this, scope));
    }

    /** Types a method that has a source, and all that it calls. It reports nothing. */
    public Routine typed(ExecutableElement method) {
        Routine routine = declared(method);
        while (!untyped.isEmpty()) {
            Routine next = untyped.remove();
            Context context = new Context(this, program.scope(ClassNames.owner(next.element())));
            context.findings.classes.add(context.scope.type());
            next.define(new BodyTyper(context, next).type());
            next.body().parameters().forEach(parameter -> context.findings.dependOn(parameter.type()));
            findings.put(next, context.findings);
        }
        return routine;
    }

    /** Whether these kernels, or what they call, name a class that another annotation processor may yet generate. */
    public boolean awaitClass(List<Routine> kernels) {
        return reachedFrom(kernels).anyMatch(reached -> reached.findings.awaitsClass);
    }

    /** The classes whose code, constants or layout end up in these kernels. */
    public List<TypeElement> inlinedClasses(List<Routine> kernels) {
        return reachedFrom(kernels)
                .flatMap(reached -> reached.findings.classes.stream())
                .distinct()
                .toList();
    }

    /** Reports the mistakes in these kernels and in what they call. */
    public void report(List<Routine> kernels) {
        reachedFrom(kernels).forEach(reached -> reached.findings.report(reached.call, diagnostics, doubts));
    }

    /** Whether a kernel may read this static field. */
    public boolean isConstant(VariableElement field) {
        return !fields.of(field).value().isInvalid();
    }

    /** Whether that may change once another annotation processor has generated a class. */
    public boolean awaitsClass(VariableElement field) {
        return fields.of(field).findings().awaitsClass;
    }

    private Stream<Reached> reachedFrom(List<Routine> kernels) {
        Set<Routine> seen = new HashSet<>(kernels);
        List<Reached> all = new ArrayList<>();
        kernels.forEach(kernel -> all.add(reach(kernel, null)));
        for (int i = 0; i < all.size(); i++) {
            for (Use use : all.get(i).routine.body().uses()) {
                Routine callee = use.callee();
                if (callee != null && seen.add(callee)) {
                    all.add(reach(callee, use.at().reachedBy(all.get(i).call)));
                }
            }
        }
        return all.stream();
    }

    private Reached reach(Routine routine, @Nullable Location call) {
        return new Reached(routine, Objects.requireNonNull(findings.get(routine)), call);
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
