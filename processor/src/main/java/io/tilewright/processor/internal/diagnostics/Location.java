package io.tilewright.processor.internal.diagnostics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where an operation was written.
 *
 * @param file the file's name, without its folders
 * @param source the text of that line, trimmed
 * @param caller the call that this code was inlined at, or null in the kernel being compiled; all code of one inlined
 *     call shares one instance
 */
public record Location(
        String file,
        int line,
        String source,
        Anchor anchor,
        @Nullable Location caller) {
    /** Like {@code Dense.java:12}. */
    public String place() {
        return file + ":" + line;
    }

    /** The calls that lead here from the kernel being compiled, and then this location. */
    public List<Location> path() {
        List<Location> path = new ArrayList<>();
        for (Location step = this; step != null; step = step.caller) {
            path.add(step);
        }
        return path.reversed();
    }

    /** Like {@code Layers.java:7 < Dense.java:12}, for a line of the first that the second calls. */
    public String trail() {
        return path().reversed().stream().map(Location::place).collect(Collectors.joining(" < "));
    }

    /**
     * This location, or the call that leads to it from the method that holds {@code context}. A callee that is valid on
     * its own is thus blamed where it is called.
     */
    @SuppressWarnings("ReferenceEquality") // An inlined call is known by identity.
    public Location seenFrom(Location context) {
        for (Location step = this; step != null; step = step.caller) {
            if (step.caller == context.caller) {
                return step;
            }
        }
        return this;
    }

    /** The method, called from the one that holds {@code context}, through which this location is reached. */
    public @Nullable String calleeOf(Location context) {
        Location call = seenFrom(context);
        return call.equals(this) ? null : call.anchor.calledName();
    }

    /** Whether {@code @SuppressWarnings} with this tag lies around this location, or around a call that leads to it. */
    public boolean suppresses(String tag) {
        return anchor.suppresses(tag) || (caller != null && caller.suppresses(tag));
    }

    /** This location, which if it lies in a library remembers the call that leads to it. */
    public Location reachedBy(@Nullable Location call) {
        return anchor.isInLibrary() ? new Location(file, line, source, anchor, call) : this;
    }

    /** This location, or the nearest call that leads to it from the code being compiled. */
    Location outsideLibraries() {
        return anchor.isInLibrary() && caller != null ? caller.outsideLibraries() : this;
    }
}
