package io.tilewright.internal.fault;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the place in the user's code that called into the runtime. It walks the stack, so it is slow. */
public final class Caller {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private Caller() {}

    /** The nearest caller outside the runtime and the JDK, like {@code Dense.java:12}. */
    public static String place() {
        return find(Stream::findFirst);
    }

    /** Like {@link #place()}, but the farthest: where this thread's task is. */
    public static String outermostPlace() {
        return find(frames -> frames.reduce((inner, outer) -> outer));
    }

    /** Whether this thread is still running the static initializer of the nearest caller's class. */
    public static boolean isInitializingItsClass() {
        List<StackFrame> frames = WALKER.walk(all ->
                all.dropWhile(frame -> !isUsers(frame.getDeclaringClass())).toList());
        return frames.stream()
                .anyMatch(
                        frame -> frame.getDeclaringClass() == frames.getFirst().getDeclaringClass()
                                && frame.getMethodName().equals("<clinit>"));
    }

    private static String find(Function<Stream<StackFrame>, Optional<StackFrame>> pick) {
        return WALKER.walk(frames -> pick.apply(frames.filter(frame -> isUsers(frame.getDeclaringClass()))))
                .map(frame -> describe(frame.toStackTraceElement()))
                .orElse("an unknown place");
    }

    private static String describe(StackTraceElement frame) {
        return frame.getFileName() == null || frame.getLineNumber() < 0
                ? frame.getClassName() + "." + frame.getMethodName()
                : frame.getFileName() + ":" + frame.getLineNumber();
    }

    private static boolean isUsers(Class<?> type) {
        String name = type.getPackageName();
        boolean runtimePackage = name.equals("io.tilewright")
                || name.equals("io.tilewright.collective")
                || name.startsWith("io.tilewright.internal.");
        // A class from elsewhere, such as a test, may share a package with the runtime.
        boolean runtime =
                runtimePackage && Objects.equals(type.getProtectionDomain(), Caller.class.getProtectionDomain());
        return !runtime && type.getClassLoader() != null;
    }
}
