package io.tilewright.processor.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.KernelProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Sources compiled with the real processor, and loaded. */
public final class Compiled {
    private final Compilation compilation;
    private final ClassLoader loader = new ClassLoader(Compiled.class.getClassLoader()) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            JavaFileObject file = compilation
                    .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
                    .orElseThrow(() -> new ClassNotFoundException(name));
            try (InputStream in = file.openInputStream()) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    };

    private Compiled(Compilation compilation) {
        assertEquals(List.of(), compilation.errors());
        this.compilation = compilation;
    }

    private Compiled() {
        compilation = null;
    }

    /** Classes that another JVM has compiled. They can only be called. */
    public static Compiled onClassPath() {
        return new Compiled();
    }

    /** Compiles, with or without errors. */
    public static Compilation compile(JavaFileObject... sources) {
        return Javac.with(new KernelProcessor()).compile(sources);
    }

    /** Checks the errors that these members of {@link Sources#sample} get against their marks; see {@link Errors}. */
    public static void assertErrors(String members) {
        Errors.assertMarked(compile(Sources.sample(members)));
    }

    /** Loads these members of {@link Sources#sample}, which must have no error. */
    public static Compiled sample(String members) {
        return of(Sources.sample(members));
    }

    public static Compiled of(JavaFileObject... sources) {
        return new Compiled(compile(sources));
    }

    /** The sources, and what is generated from them, must pass all of javac's lint checks. */
    public static Compiled withoutWarnings(JavaFileObject... sources) {
        Compilation compilation = Javac.with(new KernelProcessor(), "-Xlint:all,-incubating", "-Werror")
                .compile(sources);
        assertEquals(List.of(), compilation.warnings());
        return new Compiled(compilation);
    }

    /** Puts the classes of a compilation into a folder, for a later one to have on its class path. */
    public static void writeClasses(Compilation compilation, Path folder) throws IOException {
        assertEquals(List.of(), compilation.errors());
        for (JavaFileObject file : compilation.generatedFiles()) {
            if (file.getKind() == JavaFileObject.Kind.CLASS) {
                Path target = folder.resolve(file.getName().replace("/CLASS_OUTPUT/", ""));
                Files.createDirectories(target.getParent());
                try (InputStream in = file.openInputStream()) {
                    Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    public void writeClasses(Path folder) throws IOException {
        writeClasses(compilation, folder);
    }

    /** Calls a method of {@code CompiledSample}. */
    public Object call(String kernel, Object... arguments) {
        return callIn("CompiledSample", kernel, arguments);
    }

    /** Calls a method of {@code Sample}, as plain Java. */
    public Object plain(String kernel, Object... arguments) {
        return callIn("Sample", kernel, arguments);
    }

    /** Calls the static method of that name and argument count. What it throws is thrown on. */
    public Object callIn(String className, String name, Object... arguments) {
        return call(loader, className, name, arguments);
    }

    /** Likewise for classes from elsewhere. */
    public static Object call(ClassLoader loader, String className, String name, Object... arguments) {
        try {
            Method method = Stream.of(loader.loadClass(className).getDeclaredMethods())
                    .filter(candidate ->
                            candidate.getName().equals(name) && candidate.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(className + "." + name));
            method.setAccessible(true);
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The text of a generated class. */
    public String source(String generatedName) {
        try {
            return compilation
                    .generatedSourceFile(generatedName)
                    .orElseThrow()
                    .getCharContent(true)
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
