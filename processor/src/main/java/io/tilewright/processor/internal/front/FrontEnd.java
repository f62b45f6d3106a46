package io.tilewright.processor.internal.front;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.names.Program;
import io.tilewright.processor.internal.front.names.Visibility;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.LibraryClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Finds the kernels and libraries in each round of one compilation, and builds the IR of the one and the source of the other. */
public final class FrontEnd {
    private static final String VECTOR_MODULE = "jdk.incubator.vector";

    /** Long chains of calls are deep trees. Only the pages that get used take memory. */
    private static final long STACK_BYTES = 512L << 20;

    private final ProcessingEnvironment env;
    private final Diagnostics diagnostics;
    private final Declarations declarations;

    /** Null under a compiler without trees. */
    private final @Nullable Doubts doubts;

    /** Classes whose kernels name a class that another processor may yet generate. */
    private final Set<String> deferredClasses = new LinkedHashSet<>();

    private final Set<String> deferredLibraries = new LinkedHashSet<>();

    private boolean warned;

    public FrontEnd(ProcessingEnvironment given, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        env = Compilers.unwrap(given);
        Trees trees = Compilers.hasTrees(env) ? Trees.instance(env) : null;
        declarations = new Declarations(env, diagnostics, new Visibility(env.getElementUtils(), trees));
        doubts = trees == null ? null : new Doubts(env, diagnostics);
        if (trees != null) {
            JavacTask.instance(env).addTaskListener(new LocalKernels(trees));
        }
    }

    /** Hands on each class of kernels and each library of this round, on a thread with a large stack while the caller waits. */
    public void process(
            RoundEnvironment round,
            Set<? extends TypeElement> annotations,
            Consumer<KernelClass> backEnd,
            Consumer<LibraryClass> libraryWriter) {
        declarations.noteSources(round.getRootElements());
        Set<? extends Element> annotated = round.getElementsAnnotatedWithAny(annotations.toArray(TypeElement[]::new));
        Set<TypeElement> classes = resume(deferredClasses);
        ElementFilter.methodsIn(annotated).forEach(method -> classes.add(ClassNames.owner(method)));
        Set<TypeElement> libraries = resume(deferredLibraries);
        ElementFilter.typesIn(annotated)
                .forEach(type -> libraries.add(env.getElementUtils().getOutermostTypeElement(type)));
        if (!classes.isEmpty() || !libraries.isEmpty()) {
            runWithLargeStack(() -> {
                Function<TypeElement, @Nullable KernelTranslator> translators = translators();
                libraries.forEach(type -> pack(type, translators.apply(type), round.processingOver(), libraryWriter));
                classes.forEach(type -> translate(type, translators.apply(type), round.processingOver(), backEnd));
            });
        }
        if (doubts != null && round.processingOver() && classes.stream().anyMatch(FrontEnd::hasUnknownType)) {
            doubts.forget();
        }
        if (doubts != null && round.processingOver() && diagnostics.errorCount() > 0) {
            doubts.reportAll();
        }
    }

    private static void runWithLargeStack(Runnable task) {
        try {
            // join waits through interrupts, so javac is never used by two threads at once.
            CompletableFuture.runAsync(
                            task,
                            work -> Thread.ofPlatform()
                                    .name("tilewright-compiler")
                                    .stackSize(STACK_BYTES)
                                    .start(work))
                    .join();
        } catch (CompletionException e) {
            // javac tells its own exceptions apart by class.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Each round has elements of its own, so what waits is kept by name. */
    private Set<TypeElement> resume(Set<String> deferred) {
        Set<TypeElement> classes = new LinkedHashSet<>();
        deferred.forEach(name -> classes.add(env.getElementUtils().getTypeElement(name)));
        deferred.clear();
        return classes;
    }

    private static boolean hasUnknownType(TypeElement type) {
        return kernelsOf(type).stream().anyMatch(Declarations::hasUnknownType);
    }

    private static List<ExecutableElement> kernelsOf(TypeElement type) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> !KernelKind.of(method).isEmpty())
                .toList();
    }

    private void translate(
            TypeElement type, @Nullable KernelTranslator translator, boolean lastRound, Consumer<KernelClass> backEnd) {
        boolean vectorModule = env.getElementUtils().getModuleElement(VECTOR_MODULE) != null;
        warnOnce(vectorModule);
        List<ExecutableElement> kernels = kernelsOf(type);
        if (!lastRound && (hasUnknownType(type) || (translator != null && translator.awaitClass(kernels)))) {
            deferredClasses.add(type.getQualifiedName().toString());
            return;
        }
        List<TypeElement> origins = translator == null ? List.of(type) : translator.prepare(kernels);
        List<KernelClass.Member> members = new ArrayList<>();
        for (ExecutableElement method : kernels) {
            Kernel kernel = translator == null ? null : translator.translate(method);
            if (declarations.isReachable(method)) {
                members.add(new KernelClass.Member(method, kernel));
            }
        }
        JavaType.Name generated = ClassNames.generatedFor(type);
        if (declarations.claimName(type, generated)) {
            backEnd.accept(new KernelClass(type, generated, vectorModule, members, origins));
        }
    }

    private void pack(
            TypeElement type, @Nullable KernelTranslator translator, boolean lastRound, Consumer<LibraryClass> writer) {
        if (translator == null) {
            return;
        }
        String content = translator.libraryContent(type, !lastRound);
        if (content == null) {
            deferredLibraries.add(type.getQualifiedName().toString());
        } else if (declarations.claimName(type, ClassNames.carrierOf(type))) {
            writer.accept(new LibraryClass(type, ClassNames.carrierOf(type), content));
        }
    }

    /** Gives a class the translator of its package, or null under a compiler without trees. */
    private Function<TypeElement, @Nullable KernelTranslator> translators() {
        Doubts heldBack = doubts;
        if (heldBack == null) {
            return _ -> null;
        }
        Program program = new Program(env);
        Map<PackageElement, KernelTranslator> byPackage = new HashMap<>();
        return type -> byPackage.computeIfAbsent(
                env.getElementUtils().getPackageOf(type),
                target -> new KernelTranslator(program, target, diagnostics, heldBack, declarations));
    }

    private void warnOnce(boolean vectorModule) {
        if (!warned && (doubts == null || !vectorModule)) {
            Message warning = doubts == null ? LanguageMessage.NEEDS_JAVAC : LanguageMessage.NO_VECTOR_MODULE;
            env.getMessager().printMessage(Diagnostic.Kind.WARNING, Diagnostics.text(warning));
        }
        warned = true;
    }
}
