package io.tilewright.processor.internal.front.names;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Tells where a class came from when this compilation has only its class file. */
public final class ClassFiles {
    private ClassFiles() {}

    public static boolean isOfJdk(TypeElement type, Elements elements) {
        ModuleElement module = elements.getModuleOf(type);
        return module != null && module.getQualifiedName().toString().matches("(java|jdk)\\..*");
    }

    /** The name of its source file if its class file lies in a folder, as those of an earlier build do; else null. */
    public static @Nullable String sourceOfLooseClass(TypeElement type, Elements elements) {
        JavaFileObject file = elements.getFileObjectOf(type);
        if (file == null
                || file.getKind() != JavaFileObject.Kind.CLASS
                || !"file".equals(file.toUri().getScheme())) {
            return null;
        }
        try (InputStream in = file.openInputStream()) {
            return ClassFile.of()
                    .parse(in.readAllBytes())
                    .findAttribute(Attributes.sourceFile())
                    .map(source -> source.sourceFile().stringValue())
                    .orElse(elements.getOutermostTypeElement(type).getSimpleName() + ".java");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file.getName() + " again", e);
        }
    }
}
