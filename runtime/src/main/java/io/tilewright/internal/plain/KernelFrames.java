package io.tilewright.internal.plain;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import java.lang.StackWalker.StackFrame;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the kernels that this thread is running as plain Java. It walks the stack, so it is slow. */
public final class KernelFrames extends ClassValue<Set<String>> {
    public static final KernelFrames HOST = new KernelFrames(List.of(HostKernel.class));
    static final KernelFrames ANY = new KernelFrames(List.of(HostKernel.class, VectorKernel.class, CubeKernel.class));

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final List<Class<? extends Annotation>> kinds;

    private KernelFrames(List<Class<? extends Annotation>> kinds) {
        this.kinds = kinds;
    }

    public Optional<StackFrame> outermost() {
        return WALKER.walk(
                frames -> frames.filter(frame -> get(frame.getDeclaringClass()).contains(frame.getMethodName()))
                        .reduce((inner, outer) -> outer));
    }

    /** The names of a class's kernels of these kinds. */
    @Override
    protected Set<String> computeValue(Class<?> type) {
        try {
            return type.getClassLoader() == null
                    ? Set.of()
                    : Arrays.stream(type.getDeclaredMethods())
                            .filter(method -> kinds.stream().anyMatch(method::isAnnotationPresent))
                            .map(Method::getName)
                            .collect(toUnmodifiableSet());
        } catch (LinkageError namesAMissingClass) {
            return Set.of();
        }
    }
}
