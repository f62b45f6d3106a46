package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.diagnostics.Location;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** A kernel, a helper or a record's constructor. Calls may refer to it before it has a body, since the user's code may recurse. */
public final class Routine {
    /**
     * A body, with no mistake that typing can find unless {@code valid} is false.
     *
     * @param result what its returns assign before they jump
     * @param uses in order of evaluation
     */
    public record Body(
            List<Local> parameters, Local result, Stmt statement, List<Use> uses, Location at, boolean valid) {}

    private final ExecutableElement element;
    private final @Nullable KernelKind kind;
    private @Nullable Body body;

    public Routine(ExecutableElement element) {
        this.element = element;
        List<KernelKind> kinds = KernelKind.of(element);
        kind = kinds.isEmpty() ? null : Collections.max(kinds);
    }

    public ExecutableElement element() {
        return element;
    }

    /** Null for a helper, which takes the kind of its caller. */
    public @Nullable KernelKind kind() {
        return kind;
    }

    public Body body() {
        return Objects.requireNonNull(body, "not typed yet");
    }

    public void define(Body typed) {
        body = typed;
    }

    /** Like {@code Dense.forward}. */
    public String name() {
        CharSequence owner =
                Objects.requireNonNull(element.getEnclosingElement()).getSimpleName();
        return element.getKind() == ElementKind.CONSTRUCTOR ? "new " + owner : owner + "." + element.getSimpleName();
    }

    /** Whether it, or a helper that it calls, makes a window or a signal. */
    public boolean makesWindows() {
        return makesWindows(new HashSet<>());
    }

    private boolean makesWindows(Set<Routine> seen) {
        for (Use use : body().uses()) {
            Routine callee = use.callee();
            if (use.need() == Use.Need.WINDOW
                    || (callee != null && callee.kind == null && seen.add(callee) && callee.makesWindows(seen))) {
                return true;
            }
        }
        return false;
    }
}
