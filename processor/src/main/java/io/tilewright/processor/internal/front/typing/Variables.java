package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.SourceType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The local variables in scope at the point being typed, and which of them each open loop assigns. */
final class Variables {
    private record OpenLoop(int firstLocal, Set<Local> assigned) {}

    private final Map<String, Local> byName = new HashMap<>();
    private final Deque<Local> inScope = new ArrayDeque<>();
    private final Map<Local, Expr> constants = new HashMap<>();
    private final Deque<OpenLoop> loops = new ArrayDeque<>();
    private int declared;

    /** The order of the next variable; {@link #leave} takes it back to this scope. */
    int mark() {
        return declared;
    }

    void leave(int mark) {
        while (!inScope.isEmpty() && inScope.peek().order() >= mark) {
            byName.remove(inScope.pop().name());
        }
    }

    Local declare(String name, SourceType type) {
        boolean unnamed = name.isEmpty() || name.equals("_");
        Local local = new Local(unnamed ? null : name, type, declared++);
        if (!unnamed) {
            byName.put(name, local);
            inScope.push(local);
        }
        return local;
    }

    @Nullable
    Local find(String name) {
        return byName.get(name);
    }

    /** Makes each read give this value, as for a constant variable, which matters to the type of a conditional. */
    void makeConstant(Local local, Expr value) {
        constants.put(local, value);
    }

    Expr read(Local local, Location at) {
        Expr constant = constants.get(local);
        return constant == null ? new Expr.Read(local, at) : constant;
    }

    Expr assign(Local local, Expr value, boolean givesOld) {
        for (OpenLoop loop : loops) {
            if (local.order() >= loop.firstLocal || !loop.assigned.add(local)) {
                break;
            }
        }
        return value.isInvalid() ? value : new Expr.Assign(local, value, givesOld);
    }

    void enterLoop() {
        loops.push(new OpenLoop(declared, new LinkedHashSet<>()));
    }

    /** The variables from outside the innermost loop that it has assigned so far. */
    Set<Local> assignedInLoop() {
        return loops.element().assigned;
    }

    Set<Local> leaveLoop() {
        return loops.pop().assigned;
    }
}
