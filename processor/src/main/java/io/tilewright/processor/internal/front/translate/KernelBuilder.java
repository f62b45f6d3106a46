package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.typing.Signatures;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the IR of one kernel, whose body and callees are valid and do not recurse. */
public final class KernelBuilder {
    private KernelBuilder() {}

    /**
     * Returns the IR, or null after an error.
     *
     * @param hasFrame tells the kernels whose generated code this one can call
     * @param unassigned is told of a read of a variable that has no value, which is javac's to report
     */
    public static @Nullable Kernel build(
            Routine routine, Diagnostics diagnostics, Predicate<Routine> hasFrame, Consumer<Expr.Read> unassigned) {
        int errors = diagnostics.errorCount();
        Translation translation = new Translation(routine, diagnostics, hasFrame, false);
        try {
            Kernel kernel = build(translation);
            translation.expressions.unassignedReads().forEach(unassigned);
            if (diagnostics.errorCount() > errors
                    || !translation.expressions.unassignedReads().isEmpty()) {
                return null;
            }
            return translation.hostCalls.foundAny() && !kernel.takesFifo()
                    ? withCalls(kernel, routine, hasFrame)
                    : kernel;
        } catch (Abandoned _) {
            return null;
        }
    }

    /** Adds the body that calls host kernels, unless the kernel is valid only with them inlined. */
    private static Kernel withCalls(Kernel inlined, Routine routine, Predicate<Routine> hasFrame) {
        Diagnostics attempt = Diagnostics.silent();
        Translation translation = new Translation(routine, attempt, hasFrame, true);
        try {
            Region body = build(translation).body();
            return attempt.errorCount() > 0
                            || !translation.expressions.unassignedReads().isEmpty()
                    ? inlined
                    : new Kernel(inlined.name(), inlined.parameters(), false, inlined.body(), body, inlined.location());
        } catch (Abandoned _) {
            return inlined;
        }
    }

    private static Kernel build(Translation translation) {
        Routine routine = translation.kernel;
        Location at = routine.body().at();
        List<JavaType.Parameter> parameters = new ArrayList<>();
        List<Value> params = new ArrayList<>();
        List<List<Value>> arguments = new ArrayList<>();
        for (Local parameter : routine.body().parameters()) {
            if (parameter.type() == ApiType.FIFO) {
                arguments.add(List.of(translation.fifos.parameter(at)));
            } else {
                String name = Objects.requireNonNull(parameter.name());
                parameters.add(new JavaType.Parameter(name, Signatures.javaType(parameter.type())));
                arguments.add(Translation.variables(parameter.type()));
                params.addAll(arguments.getLast());
            }
        }
        List<Value> result = new ArrayList<>();
        List<Op> ops = translation.region(at, () -> result.addAll(translation.inliner.run(routine, arguments)));
        translation.names.finish();
        boolean takesFifo = parameters.size() < arguments.size();
        Region body = AlternativeLaunches.separate(new Region(params, ops, result));
        return new Kernel(routine.name(), parameters, takesFifo, body, at);
    }
}
