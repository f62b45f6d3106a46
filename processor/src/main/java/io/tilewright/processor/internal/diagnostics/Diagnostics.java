package io.tilewright.processor.internal.diagnostics;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Reports users' mistakes, each once, however many kernels inline it. */
public final class Diagnostics {
    private record Reported(Anchor anchor, Message message) {}

    private final Set<Reported> reported = new HashSet<>();
    private final boolean silent;
    private int errors;

    public Diagnostics() {
        this(false);
    }

    private Diagnostics(boolean silent) {
        this.silent = silent;
    }

    /** One that only counts errors, for an attempt that may be given up. */
    public static Diagnostics silent() {
        return new Diagnostics(true);
    }

    /** A mistake in a library's code is blamed on the call that leads there. */
    public void error(Location location, Message message, Object... arguments) {
        String within = location.anchor().isInLibrary() ? " (in " + location.place() + ")" : "";
        report(location.outsideLibraries().anchor(), message, text(message, arguments) + within);
    }

    public void error(Anchor anchor, Message message, Object... arguments) {
        report(anchor, message, text(message, arguments));
    }

    private void report(Anchor anchor, Message message, String text) {
        errors++;
        if (!silent && reported.add(new Reported(anchor, message))) {
            anchor.error(text);
        }
    }

    /** Warns, unless the code at {@code location}, or a call that leads there, suppresses the message's tag. */
    public void warning(Location location, Message message, Object... arguments) {
        if (!silent && !location.suppresses(message.tag()) && reported.add(new Reported(location.anchor(), message))) {
            location.anchor().warning(text(message, arguments));
        }
    }

    /** Counts repeats too, so a step has failed exactly if it raised this count. */
    public int errorCount() {
        return errors;
    }

    public static String text(Message message, Object... arguments) {
        return "[" + message.tag() + "] " + String.format(Locale.ROOT, message.pattern(), arguments);
    }
}
