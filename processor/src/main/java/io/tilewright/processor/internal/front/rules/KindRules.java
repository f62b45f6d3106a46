package io.tilewright.processor.internal.front.rules;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks one kernel, with the helpers that it calls, against its kind and against the nesting of grids and stages. A
 * kernel that it calls is checked by itself, so here only the call is judged.
 */
public final class KindRules {
    private record Visit(Routine helper, Set<Use.Need> within) {}

    private final Routine kernel;
    private final KernelKind kind;
    private final Diagnostics diagnostics;
    private final Set<Visit> visited = new HashSet<>();
    private final Map<Routine, Set<Use.Need>> needs = new HashMap<>();
    private final List<Use> strayFifos = new ArrayList<>();
    private boolean heldTile;
    private boolean ranStages;
    private boolean translatable = true;

    private KindRules(Routine kernel, Diagnostics diagnostics) {
        this.kernel = kernel;
        this.diagnostics = diagnostics;
        kind = Objects.requireNonNull(kernel.kind());
    }

    /**
     * Whether the kernel is fit for the later passes, which it may be despite an error.
     *
     * @param call what leads to the kernel, if it is a library's
     */
    public static boolean check(Routine kernel, @Nullable Location call, Diagnostics diagnostics) {
        KindRules rules = new KindRules(kernel, diagnostics);
        rules.visit(kernel, call, Set.of());
        // Beside a misplaced concurrently, its FIFOs are part of the same mistake.
        if (!rules.ranStages) {
            rules.strayFifos.forEach(rules::refuseOutsideHost);
        }
        return rules.translatable;
    }

    private void visit(Routine routine, @Nullable Location call, Set<Use.Need> around) {
        if (!visited.add(new Visit(routine, around))) {
            return;
        }
        for (Use written : routine.body().uses()) {
            Use use = written.reachedBy(call);
            Set<Use.Need> within = new HashSet<>(around);
            within.addAll(use.within());
            Routine callee = use.callee();
            if (callee == null) {
                operation(use, within);
            } else if (callee.kind() == null) {
                visit(callee, use.at(), within);
            } else {
                kernelCall(use, callee, within);
            }
        }
    }

    private void operation(Use use, Set<Use.Need> within) {
        Use.Need need = use.need();
        if (need == Use.Need.TILE || need == Use.Need.MATMUL) {
            tile(use);
        } else if (kind == KernelKind.HOST) {
            nesting(use, Set.of(need), within, "this call starts ");
        } else if (need == Use.Need.FIFO) {
            strayFifos.add(use);
        } else if (within.isEmpty()) {
            ranStages |= need == Use.Need.CONCURRENTLY || need == Use.Need.GRID;
            refuseOutsideHost(use);
        }
    }

    private void tile(Use use) {
        if (kind == KernelKind.HOST && !heldTile) {
            heldTile = true;
            refuse(use, LanguageMessage.TILE_IN_HOST, kernel.name(), use.name());
        } else if (kind == KernelKind.VECTOR && use.need() == Use.Need.MATMUL) {
            diagnostics.error(use.at(), LanguageMessage.MATMUL_OUTSIDE_CUBE, kernel.name());
        }
    }

    private void kernelCall(Use use, Routine callee, Set<Use.Need> within) {
        KernelKind calleeKind = Objects.requireNonNull(callee.kind());
        if (!kind.mayCall(calleeKind)) {
            boolean isCube = calleeKind == KernelKind.CUBE;
            String advice = isCube ? "annotate the caller with @CubeKernel" : "call both from a @HostKernel";
            diagnostics.error(
                    use.at(), LanguageMessage.CALLEE_KIND, kind, kernel.name(), calleeKind, callee.name(), advice);
            translatable &= isCube;
        } else if (calleeKind == KernelKind.HOST && !within.isEmpty()) {
            nesting(use, needsOf(callee), within, callee.name() + " starts ");
        }
    }

    private void nesting(Use use, Set<Use.Need> started, Set<Use.Need> within, String subject) {
        boolean startsGrid = started.contains(Use.Need.GRID);
        if (within.contains(Use.Need.CONCURRENTLY) && (startsGrid || started.contains(Use.Need.CONCURRENTLY))) {
            refuse(use, LanguageMessage.LAUNCH_IN_STAGE, subject + (startsGrid ? "a grid" : "stages"));
        } else if (within.contains(Use.Need.GRID) && startsGrid) {
            refuse(use, LanguageMessage.NESTED_GRID, subject + "a grid");
        }
    }

    /** All that a routine needs, through its calls too. */
    private Set<Use.Need> needsOf(Routine routine) {
        Set<Use.Need> found = needs.get(routine);
        if (found == null) {
            found = EnumSet.noneOf(Use.Need.class);
            needs.put(routine, found);
            for (Use use : routine.body().uses()) {
                found.addAll(use.callee() == null ? Set.of(use.need()) : needsOf(use.callee()));
            }
        }
        return found;
    }

    private void refuseOutsideHost(Use use) {
        refuse(use, LanguageMessage.HOST_ONLY, kind, kernel.name(), use.name(), use.advice());
    }

    private void refuse(Use use, Message message, Object... arguments) {
        diagnostics.error(use.at(), message, arguments);
        translatable = false;
    }
}
