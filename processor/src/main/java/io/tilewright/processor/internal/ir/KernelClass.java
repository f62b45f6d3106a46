package io.tilewright.processor.internal.ir;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A user's class with kernels, as the front end hands it over.
 *
 * @param vectorModule whether generated code may use {@code jdk.incubator.vector}
 * @param members every annotated method, in source order
 * @param origins the class itself, and every class whose code, constants or records its kernels inline
 */
public record KernelClass(
        TypeElement type,
        JavaType.Name generatedName,
        boolean vectorModule,
        List<Member> members,
        List<TypeElement> origins) {
    /**
     * One annotated method.
     *
     * @param kernel null after an error, or when the compiler offers no trees; the generated method then throws
     */
    public record Member(ExecutableElement method, @Nullable Kernel kernel) {}
}
