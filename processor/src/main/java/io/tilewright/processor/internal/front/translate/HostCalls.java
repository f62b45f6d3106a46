package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.typing.Signatures;
import io.tilewright.processor.internal.ir.FrameNames;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Decides which of a kernel's calls go to the callee's generated code instead of being inlined, and builds those. */
final class HostCalls {
    private final Translation translation;
    private final Predicate<Routine> hasFrame;
    private final boolean builds;
    private boolean found;

    /**
     * @param hasFrame whether this compilation generates a class for the routine, in which the kernel can name its frame
     * @param builds false to inline everything, and only note whether there is such a call
     */
    HostCalls(Translation translation, Predicate<Routine> hasFrame, boolean builds) {
        this.translation = translation;
        this.hasFrame = hasFrame;
        this.builds = builds;
    }

    boolean foundAny() {
        return found;
    }

    /** Adds the call and returns its result, or returns null if the callee is to be inlined. */
    @Nullable
    List<Value> call(Routine callee, List<List<Value>> arguments, Location at) {
        if (!isCalled(callee) || translation.launches.inAutomaticGrid()) {
            return null;
        }
        found = true;
        if (!builds) {
            return null;
        }
        List<JavaType.Parameter> parameters = callee.body().parameters().stream()
                .map(local ->
                        new JavaType.Parameter(Objects.requireNonNull(local.name()), Signatures.javaType(local.type())))
                .toList();
        ExecutableElement method = callee.element();
        KernelCall call = new KernelCall(
                ClassNames.generatedFor(ClassNames.owner(method)),
                method.getSimpleName().toString(),
                FrameNames.of(method),
                parameters);
        List<Value> results = Translation.variables(callee.body().result().type());
        translation.add(new Op(call, arguments.stream().flatMap(List::stream).toList(), results, List.of(), at));
        return results;
    }

    /** A kernel that returns a tensor is inlined, since only its caller knows when that tensor's memory is free again. */
    private boolean isCalled(Routine callee) {
        return callee.kind() == KernelKind.HOST
                && callee.body().result().type() != ApiType.TENSOR
                && Signatures.isResult(callee.body().result().type())
                && callee.body().parameters().stream().allMatch(local -> Signatures.isEntryParameter(local.type()))
                && hasFrame.test(callee);
    }
}
