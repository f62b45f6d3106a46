package io.tilewright.processor;

import com.google.auto.service.AutoService;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.front.FrontEnd;
import io.tilewright.processor.internal.front.names.Libraries;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.pipeline.ClassCompiler;
import io.tilewright.processor.internal.pipeline.Output;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Generates {@code CompiledFoo} for each class {@code Foo} that has kernels. javac finds it on the processor path. */
@AutoService(Processor.class)
public final class KernelProcessor extends AbstractProcessor {
    /** Claimed only because generated classes carry it, and javac's lint warns of an annotation that nobody claims. */
    private static final String GENERATED = "javax.annotation.processing.Generated";

    private final Diagnostics diagnostics = new Diagnostics();
    private @Nullable FrontEnd frontEnd;

    /** Called by the compiler. */
    public KernelProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment env) {
        super.init(env);
        frontEnd = new FrontEnd(env, diagnostics);
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Stream.concat(
                        Stream.of(KernelKind.values()).map(KernelKind::annotation),
                        Stream.of(Libraries.ANNOTATION, GENERATED))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Set.of(ClassCompiler.DUMP_OPTION);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed ones would fail users' builds under -Xlint:all -Werror.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Set<TypeElement> own = new LinkedHashSet<>(annotations);
        own.removeIf(annotation -> annotation.getQualifiedName().contentEquals(GENERATED));
        Objects.requireNonNull(frontEnd)
                .process(
                        round,
                        own,
                        source -> ClassCompiler.compile(processingEnv, diagnostics, source),
                        library -> Output.writeLibrary(processingEnv, library));
        return true;
    }
}
