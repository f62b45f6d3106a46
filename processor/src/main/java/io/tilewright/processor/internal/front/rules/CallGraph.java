package io.tilewright.processor.internal.front.rules;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.Use;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds recursion, and which routines can be inlined: those that reach neither a cycle nor an invalid body. */
public final class CallGraph {
    private static final int LONGEST_CYCLE_SHOWN = 8;

    private final Diagnostics diagnostics;
    private final Map<Routine, Boolean> sound = new HashMap<>();
    private final LinkedHashSet<Routine> path = new LinkedHashSet<>();

    public CallGraph(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    /** Reports each cycle once, at the call that closes it. */
    public boolean isSound(Routine routine) {
        return isSound(routine, null);
    }

    private boolean isSound(Routine routine, @Nullable Location call) {
        Boolean known = sound.get(routine);
        if (known != null) {
            return known;
        }
        path.add(routine);
        boolean holds = routine.body().valid();
        for (Use use : routine.body().uses()) {
            Routine callee = use.callee();
            if (callee != null && path.contains(callee)) {
                diagnostics.error(use.at().reachedBy(call), LanguageMessage.RECURSION, callee.name(), cycle(callee));
                holds = false;
            } else if (callee != null) {
                holds &= isSound(callee, use.at().reachedBy(call));
            }
        }
        path.remove(routine);
        sound.put(routine, holds);
        return holds;
    }

    private String cycle(Routine first) {
        List<String> names = path.stream()
                .dropWhile(step -> !step.equals(first))
                .map(Routine::name)
                .toList();
        String shown = names.stream().limit(LONGEST_CYCLE_SHOWN).collect(Collectors.joining(" -> "));
        return shown + (names.size() > LONGEST_CYCLE_SHOWN ? " -> ... -> " : " -> ") + first.name();
    }
}
