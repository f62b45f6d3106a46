package io.tilewright.processor.internal.pipeline;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.emit.ClassWriter;
import io.tilewright.processor.internal.emit.LoweredKernel;
import io.tilewright.processor.internal.emit.loops.LoopClasses;
import io.tilewright.processor.internal.inspect.Inspection;
import io.tilewright.processor.internal.inspect.InspectionPage;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.Printer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Compiles one class of kernels, and writes its generated class and, if asked, its dumps. */
public final class ClassCompiler {
    /** The processor option that writes the IR after each pass. */
    public static final String DUMP_OPTION = "tilewright.dump";

    private static final Pattern LANG_IMPORT = Pattern.compile("^import java\\.lang\\.(\\w+);\n", Pattern.MULTILINE);

    private final Elements elements;
    private final @Nullable ModuleElement module;
    private final Output output;
    private final Diagnostics diagnostics;
    private final KernelClass source;
    private final ClassWriter writer;
    private final LoopClasses loops;
    private final boolean dumps;

    /** The IR of each kernel after each pass, by the pass's name; kept only for dumps. */
    private final List<Map<String, Kernel>> histories = new ArrayList<>();

    private ClassCompiler(ProcessingEnvironment env, Diagnostics diagnostics, KernelClass source) {
        output = new Output(env, source.generatedName(), source.origins());
        this.diagnostics = diagnostics;
        this.source = source;
        loops = new LoopClasses(source, env.getElementUtils());
        writer = new ClassWriter(source, loops, Version.STAMP, diagnostics);
        elements = env.getElementUtils();
        module = elements.getModuleOf(source.type());
        dumps = Boolean.parseBoolean(env.getOptions().get(DUMP_OPTION));
    }

    public static void compile(ProcessingEnvironment env, Diagnostics diagnostics, KernelClass source) {
        ClassCompiler compiler = new ClassCompiler(env, diagnostics, source);

        source.members().forEach(compiler::add);
        compiler.write();
    }

    private void add(KernelClass.Member member) {
        Kernel kernel = member.kernel();
        boolean written = false;
        if (kernel != null) {
            try {
                written = lowerAndWrite(member.method(), kernel);
            } catch (RuntimeException bug) {
                String cause = bug
                        + Arrays.stream(bug.getStackTrace())
                                .limit(6)
                                .map(frame -> "\n  at " + frame)
                                .collect(Collectors.joining());
                diagnostics.error(kernel.location(), ShapeMessage.COMPILER_BUG, kernel.name(), cause);
            }
        }
        if (!written && ClassWriter.hasEntry(member.method())) {
            writer.addStub(member.method(), kernel);
        }
    }

    private boolean lowerAndWrite(ExecutableElement method, Kernel kernel) {
        Map<String, Kernel> history = new LinkedHashMap<>();
        if (dumps) {
            histories.add(history);
        }
        List<String> carriedTiles = new ArrayList<>();
        List<Passes.Pass> passes =
                kernel.takesFifo() ? Passes.shapes(diagnostics) : Passes.all(diagnostics, carriedTiles::add);
        Kernel lowered = Passes.run(passes, kernel, diagnostics, dumps ? history::put : (_, _) -> {});
        if (lowered == null || !ClassWriter.hasEntry(method)) {
            return false;
        }
        writer.add(method, new LoweredKernel(lowered, carriedTiles));
        return true;
    }

    private void write() {
        String generator = output.generator();
        if (generator != null) {
            writer.markGenerated(generator);
        }
        String simpleName = source.generatedName().simpleNames().getLast();
        Map<String, String> files = new LinkedHashMap<>(Map.of(simpleName, writer.text()));
        files.putAll(loops.texts(generator));
        files.replaceAll((_, java) -> withoutNeedlessImports(java));
        files.forEach(output::source);
        if (dumps) {
            List<LoopClasses.History> loopHistories = loops.histories();
            writeDumps(simpleName, loopHistories);
            output.resource(simpleName + ".html", InspectionPage.render(inspection(files, loopHistories)));
        }
    }

    /** A class of {@code java.lang} needs its import only where one of the user's package would hide it. */
    private String withoutNeedlessImports(String java) {
        String packageName = source.generatedName().packageName();
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        // The class's comment follows the imports.
        int end = java.indexOf("\n/**");
        return LANG_IMPORT
                        .matcher(java.substring(0, end))
                        .replaceAll(line -> exists(prefix + line.group(1)) ? "$0" : "")
                + java.substring(end);
    }

    private boolean exists(String className) {
        return (module == null ? elements.getTypeElement(className) : elements.getTypeElement(module, className))
                != null;
    }

    /** One file for each pass, with all of the class's kernels that reached it. */
    private void writeDumps(String simpleName, List<LoopClasses.History> loopHistories) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Map<String, Kernel> history : histories) {
            history.forEach((pass, kernel) -> texts.merge(pass, Printer.print(kernel, true), (a, b) -> a + "\n" + b));
        }
        loopHistories.forEach(loop ->
                loop.passes().forEach((pass, text) -> texts.merge(pass, text, (a, b) -> a + "\n" + b)));
        int number = 0;
        for (Map.Entry<String, String> dump : texts.entrySet()) {
            output.resource(
                    String.format(Locale.ROOT, "%s.%02d-%s.ir", simpleName, number++, dump.getKey()), dump.getValue());
        }
    }

    private Inspection inspection(Map<String, String> files, List<LoopClasses.History> loopHistories) {
        Map<String, String> sources = new TreeMap<>();
        List<List<Inspection.Snapshot>> kernels = new ArrayList<>();
        for (Map<String, Kernel> history : histories) {
            kernels.add(history.entrySet().stream()
                    .map(step -> new Inspection.Snapshot(step.getKey(), step.getValue()))
                    .toList());
            Location own = kernels.getLast().getFirst().kernel().location();
            sources.computeIfAbsent(own.file(), _ -> own.anchor().fileText());
        }
        List<Inspection.Loop> shown = loopHistories.stream()
                .map(loop -> new Inspection.Loop(loop.name(), loop.locations(), loop.passes()))
                .toList();
        return new Inspection(source.type().getQualifiedName().toString(), sources, kernels, shown, files);
    }
}
