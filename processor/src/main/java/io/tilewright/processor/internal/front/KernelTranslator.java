package io.tilewright.processor.internal.front;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.LibraryExcerpt;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.rules.CallGraph;
import io.tilewright.processor.internal.front.rules.KindRules;
import io.tilewright.processor.internal.front.translate.KernelBuilder;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.typing.Doubt;
import io.tilewright.processor.internal.front.typing.Routines;
import io.tilewright.processor.internal.ir.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Takes the kernels of one round and package from trees to IR. Callees go first, so that their mistakes are theirs alone. */
final class KernelTranslator {
    private final Program program;
    private final Diagnostics diagnostics;
    private final Doubts doubts;
    private final Routines routines;
    private final CallGraph calls;
    private final Declarations declarations;
    private final Map<Routine, Optional<Kernel>> kernels = new HashMap<>();
    private final Map<Routine, Boolean> goodCallees = new HashMap<>();

    KernelTranslator(
            Program program, PackageElement target, Diagnostics diagnostics, Doubts doubts, Declarations declarations) {
        this.declarations = declarations;
        this.program = program;
        this.diagnostics = diagnostics;
        this.doubts = doubts;

        routines = new Routines(program, target, diagnostics, doubts::add);
        calls = new CallGraph(diagnostics);
    }

    /** Whether these kernels name a class that another annotation processor may yet generate. */
    boolean awaitClass(List<ExecutableElement> kernels) {
        return routines.awaitClass(typed(kernels));
    }

    /** Reports the mistakes that typing finds in the kernels of one class, and returns the classes that they inline. */
    List<TypeElement> prepare(List<ExecutableElement> kernels) {
        routines.report(typed(kernels));
        return routines.inlinedClasses(typed(kernels));
    }

    /** The source that callers of the libraries in a top-level class need; null if it waits for another class. */
    @Nullable
    String libraryContent(TypeElement topLevel, boolean mayWait) {
        List<VariableElement> fields = new ArrayList<>();
        LibraryExcerpt excerpt = new LibraryExcerpt(program, topLevel, field -> {
            fields.add(field);
            return routines.isConstant(field);
        });
        boolean waits = fields.stream().anyMatch(routines::awaitsClass)
                || excerpt.methods().stream().anyMatch(Declarations::hasUnknownType);
        return waits && mayWait ? null : excerpt.content();
    }

    private List<Routine> typed(List<ExecutableElement> methods) {
        return methods.stream().map(routines::typed).toList();
    }

    /** The kernel's IR, or null if it, or something that it calls, has a mistake that stands in the way. */
    @Nullable
    Kernel translate(ExecutableElement method) {
        return translate(routines.typed(method));
    }

    private @Nullable Kernel translate(Routine routine) {
        if (!kernels.containsKey(routine)) {
            boolean sound = calls.isSound(routine);
            boolean fit = KindRules.check(routine, null, diagnostics);
            Kernel kernel = sound && fit && calleesTranslate(routine, null) ? build(routine) : null;
            kernels.put(routine, Optional.ofNullable(kernel));
        }
        return Objects.requireNonNull(kernels.get(routine)).orElse(null);
    }

    private boolean calleesTranslate(Routine routine, @Nullable Location call) {
        Boolean known = goodCallees.get(routine);
        if (known == null) {
            known = routine.body().uses().stream()
                    .allMatch(use -> use.callee() == null
                            || translates(use.callee(), use.at().reachedBy(call)));
            goodCallees.put(routine, known);
        }
        return known;
    }

    private boolean translates(Routine callee, Location call) {
        if (callee.kind() == null) {
            return calleesTranslate(callee, call);
        }
        // A library's kernel was built when it was compiled, but what it could inline then may be a mere call now.
        return callee.body().at().anchor().isInLibrary()
                ? KindRules.check(callee, call, diagnostics) && calleesTranslate(callee, call)
                : translate(callee) != null;
    }

    private @Nullable Kernel build(Routine routine) {
        TypeElement owner = ClassNames.owner(routine.element());
        return KernelBuilder.build(
                routine,
                diagnostics,
                callee -> declarations.hasFrameFor(callee.element(), owner),
                read -> doubts.add(
                        new Doubt(owner, read.at(), read.local().name() + " might not have been initialized")));
    }
}
