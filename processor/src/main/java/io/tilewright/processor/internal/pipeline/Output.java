package io.tilewright.processor.internal.pipeline;

import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.emit.LibraryWriter;
import io.tilewright.processor.internal.ir.JavaType;
import io.tilewright.processor.internal.ir.LibraryClass;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.annotation.processing.Generated;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Writes the files that are generated from one class. */
public final class Output {
    private static final String GENERATOR = "io.tilewright.processor.KernelProcessor";

    private final ProcessingEnvironment env;
    private final JavaType.Name generated;
    private final Element[] origins;

    /** A build tool writes the files again when one of the {@code origins} changes. The first takes any error. */
    Output(ProcessingEnvironment env, JavaType.Name generated, List<TypeElement> origins) {
        this.env = env;
        this.generated = generated;
        this.origins = origins.toArray(Element[]::new);
    }

    public static void writeLibrary(ProcessingEnvironment env, LibraryClass library) {
        Output output = new Output(env, library.name(), List.of(library.type()));
        output.source(LibraryWriter.text(library, Version.RELEASE, output.generator()));
    }

    /** What {@code @Generated} names, or null where the module of the generated code cannot use that annotation. */
    @Nullable
    String generator() {
        Elements elements = env.getElementUtils();
        ModuleElement module = elements.getModuleOf(origins[0]);
        return module != null && elements.getTypeElement(module, Generated.class.getName()) != null ? GENERATOR : null;
    }

    void source(String java) {
        source(generated.simpleNames().getLast(), java);
    }

    /** Another class of the same package. */
    void source(String simpleName, String java) {
        String name = generated.packageName().isEmpty() ? simpleName : generated.packageName() + "." + simpleName;
        try (Writer out = env.getFiler().createSourceFile(name, origins).openWriter()) {
            out.write(java);
        } catch (IOException failure) {
            report(simpleName, failure);
        }
    }

    /** A file beside the source. */
    void resource(String name, String text) {
        try (OutputStream out = env.getFiler()
                .createResource(StandardLocation.SOURCE_OUTPUT, generated.packageName(), name, origins)
                .openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            report(name, failure);
        }
    }

    private void report(String name, IOException failure) {
        String text = Diagnostics.text(ShapeMessage.CANNOT_WRITE, name, String.valueOf(failure.getMessage()));
        env.getMessager().printMessage(Diagnostic.Kind.ERROR, text, origins[0]);
    }
}
