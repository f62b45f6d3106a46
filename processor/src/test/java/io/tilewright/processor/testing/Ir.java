package io.tilewright.processor.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.front.FrontEnd;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;

/** The front end's IR for a source, for tests of passes. No class is generated, so the source must mention none. */
public final class Ir {
    private Ir() {}

    /** The last kernel among these members of {@link Sources#sample}. */
    public static Kernel kernel(String members) {
        return kernels(Sources.sample(members)).getLast();
    }

    /** All kernels, verified, in source order. The sources must have no error. */
    public static List<Kernel> kernels(JavaFileObject... sources) {
        List<Kernel> kernels = new ArrayList<>();
        assertEquals(
                List.of(),
                run((kernel, diagnostics) -> kernels.add(kernel), sources).errors());
        return kernels;
    }

    /** Runs the front end, and then {@code passes} on each kernel while its errors can still be reported. */
    public static Compilation run(BiConsumer<Kernel, Diagnostics> passes, JavaFileObject... sources) {
        return Javac.with(processor(passes)).compile(sources);
    }

    /** A processor that runs the front end and {@code passes}. */
    public static Processor processor(BiConsumer<Kernel, Diagnostics> passes) {
        return ofClasses((source, diagnostics) -> source.members().stream()
                .map(KernelClass.Member::kernel)
                .filter(Objects::nonNull)
                .forEach(kernel -> {
                    Verifier.verify(kernel);
                    passes.accept(kernel, diagnostics);
                }));
    }

    /** A processor that runs the front end, and hands each class to {@code backEnd}. */
    public static Processor ofClasses(BiConsumer<KernelClass, Diagnostics> backEnd) {
        return new AbstractProcessor() {
            private final Diagnostics diagnostics = new Diagnostics();
            private FrontEnd front;

            @Override
            public synchronized void init(ProcessingEnvironment env) {
                super.init(env);
                front = new FrontEnd(env, diagnostics);
            }

            @Override
            public Set<String> getSupportedAnnotationTypes() {
                return Set.of("io.tilewright.annotations.*");
            }

            @Override
            public SourceVersion getSupportedSourceVersion() {
                return SourceVersion.latestSupported();
            }

            @Override
            @SuppressWarnings("DoNotClaimAnnotations") // It stands in for the processor that owns them.
            public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
                front.process(round, annotations, source -> backEnd.accept(source, diagnostics), _ -> {});
                return true;
            }
        };
    }
}
