package io.tilewright.loops.passes;

import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Verifier;
import io.tilewright.loops.ir.Verifier.Form;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A procedure as it was built, and the two forms that the passes make of it.
 *
 * @param vector null if nothing in it varies
 */
public record Forms(Procedure source, @Nullable Procedure vector, Procedure scalar) {
    public static Forms of(Procedure source) {
        return of(source, (_, _) -> {});
    }

    /**
     * Verifies the source and runs the passes. With assertions enabled, it verifies each one's result too. {@code observer}
     * sees those results by the passes' names.
     */
    public static Forms of(Procedure source, BiConsumer<String, Procedure> observer) {
        Verifier.verify(source, Form.ELEMENTWISE);
        observer.accept("build-loops", source);
        Procedure vector = null;
        if (source.hasVectorForm()) {
            vector = checked("expand-functions", new ExpandFunctions().rewrite(source), Form.ELEMENTWISE, observer);
            vector = new ExpandTransposes().rewrite(new Vectorize(source.wide()).rewrite(vector));
            checked("vectorize", vector, Form.VECTOR, observer);
        }
        return new Forms(source, vector, checked("scalarize", new Scalarize().rewrite(source), Form.SCALAR, observer));
    }

    private static Procedure checked(String pass, Procedure result, Form form, BiConsumer<String, Procedure> observer) {
        if (Forms.class.desiredAssertionStatus()) {
            Verifier.verify(result, form);
        }
        observer.accept(pass, result);
        return result;
    }
}
