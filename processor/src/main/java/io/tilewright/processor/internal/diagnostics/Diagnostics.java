package io.tilewright.processor.internal.diagnostics;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Reports users' mistakes, each once, however many kernels inline it. */
public final class Diagnostics {
    private record Reported(Anchor anchor, Message message) {}

    private final Set<Reported> reported = new HashSet<>();
    private int errors;

    public void error(Location location, Message message, Object... arguments) {
        error(location.anchor(), message, arguments);
    }

    public void error(Anchor anchor, Message message, Object... arguments) {
        errors++;
        if (reported.add(new Reported(anchor, message))) {
            anchor.error(text(message, arguments));
        }
    }

    /** Warns, unless the code at {@code location}, or a call that leads there, suppresses the message's tag. */
    public void warning(Location location, Message message, Object... arguments) {
        if (!location.suppresses(message.tag()) && reported.add(new Reported(location.anchor(), message))) {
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
