package io.tilewright.internal.platform;

import io.tilewright.internal.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The system properties, read once. A bad value must not fail this class's initializer, which would hide the cause from
 * every later call; it is kept for {@link #requireValid()} to report.
 */
public final class Settings {
    /** The most threads that one grid may use. */
    public static final int MAX_THREADS = 1024;

    /** The processors that the JVM had when the runtime started. */
    public static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private static final ScopedValue<Integer> SCOPED_THREADS = ScopedValue.newInstance();
    private static final int THREADS;
    private static final boolean STAGES_ON_THREADS;
    private static final String VECTOR;
    private static final @Nullable String PROBLEM;

    static {
        List<String> problems = new ArrayList<>();
        THREADS = readThreads(problems);
        STAGES_ON_THREADS = choice("tilewright.stages", List.of("interleaved", "threads"), problems)
                .equals("threads");
        VECTOR = choice("tilewright.vector", List.of("auto", "on", "off"), problems);
        PROBLEM = problems.isEmpty() ? null : String.join("; ", problems);
    }

    private Settings() {}

    /** Fails, naming the property and its value, if a setting is bad. */
    public static void requireValid() {
        if (PROBLEM != null) {
            throw Fault.at(null, PROBLEM);
        }
    }

    /** The threads, the caller among them, that a grid started on this thread may use. */
    public static int threads() {
        return SCOPED_THREADS.isBound() ? SCOPED_THREADS.get() : THREADS;
    }

    /** A scope in which {@link #threads()} is {@code threads}. New threads do not inherit it. */
    public static ScopedValue.Carrier withThreads(int threads) {
        if (!isThreadCount(threads)) {
            throw Fault.at(null, "argument 'threads' is " + threads + ", but must be from 1 to " + MAX_THREADS);
        }
        return ScopedValue.where(SCOPED_THREADS, threads);
    }

    public static boolean stagesOnThreads() {
        return STAGES_ON_THREADS;
    }

    static boolean vectorOff() {
        return VECTOR.equals("off");
    }

    static boolean vectorOn() {
        return VECTOR.equals("on");
    }

    private static int readThreads(List<String> problems) {
        String value = System.getProperty("tilewright.threads");
        if (value == null) {
            return Math.min(PROCESSORS, MAX_THREADS);
        }
        int threads;
        try {
            threads = Integer.parseInt(value.strip());
        } catch (NumberFormatException notANumber) {
            threads = 0;
        }
        if (isThreadCount(threads)) {
            return threads;
        }
        problems.add(badValue("tilewright.threads", value, "a whole number from 1 to " + MAX_THREADS));
        return 1;
    }

    private static boolean isThreadCount(int threads) {
        return threads >= 1 && threads <= MAX_THREADS;
    }

    /** The first of the allowed values is the default. */
    private static String choice(String property, List<String> allowed, List<String> problems) {
        String value = System.getProperty(property, allowed.getFirst());
        if (!allowed.contains(value)) {
            String others = String.join("', '", allowed.subList(0, allowed.size() - 1));
            problems.add(badValue(property, value, "'" + others + "' or '" + allowed.getLast() + "'"));
        }
        return value;
    }

    private static String badValue(String property, String value, String allowed) {
        return "the system property " + property + " is '" + value + "', but must be " + allowed;
    }
}
