package io.tilewright.processor.internal.front;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Ir;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;
import org.jetbrains.jps.javac.APIWrappers;
import org.junit.jupiter.api.Test;

/** The processor in builds other than plain javac with the vector module. */
class HostCompilersTest {
    private static final JavaFileObject SOURCE = Sources.sample("""
      @VectorKernel static float f(Tensor x) { return x.loadAsRow(x.axis(0)).sum(); }
      static float user(Tensor x) { return CompiledSample.f(x); }
      """);

    @Test
    void withoutTheVectorModuleItWarnsAndWritesScalarCode() throws IOException {
        Compilation compilation =
                Compiler.javac().withProcessors(new KernelProcessor()).compile(SOURCE);
        assertEquals(List.of("[no-vector-module]"), tags(compilation));
        assertFalse(generated(compilation, "LoopsOfSample").contains("FloatVector"));
    }

    @Test
    void itSeesThroughIntelliJsWrapper() throws IOException {
        Compilation compilation = compileIn(env -> APIWrappers.wrap(ProcessingEnvironment.class, env));
        assertEquals(List.of(), tags(compilation));
        assertTrue(generated(compilation, "LoopsOfSample").contains("FloatVector"));
    }

    @Test
    void withoutTreesItWarnsAndWritesStubs() throws IOException {
        Compilation compilation = compileIn(env -> (ProcessingEnvironment) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ProcessingEnvironment.class},
                (_, method, arguments) -> method.invoke(env, arguments)));
        assertEquals(List.of("[needs-javac]"), tags(compilation));
        assertTrue(generated(compilation, "CompiledSample").contains("throw new"));
    }

    private static Compilation compileIn(UnaryOperator<ProcessingEnvironment> disguise) {
        KernelProcessor real = new KernelProcessor();
        Processor disguising = (Processor) Proxy.newProxyInstance(
                HostCompilersTest.class.getClassLoader(),
                new Class<?>[] {Processor.class},
                (_, method, arguments) -> method.getName().equals("init")
                        ? method.invoke(real, disguise.apply((ProcessingEnvironment) arguments[0]))
                        : method.invoke(real, arguments));
        return Javac.with(disguising).compile(SOURCE);
    }

    private static List<String> tags(Compilation compilation) {
        assertEquals(List.of(), compilation.errors());
        return compilation.warnings().stream()
                .map(warning -> warning.getMessage(Locale.ROOT))
                .filter(text -> text.startsWith("["))
                .map(text -> text.substring(0, text.indexOf(']') + 1))
                .toList();
    }

    private static String generated(Compilation compilation, String name) throws IOException {
        return compilation
                .generatedSourceFile(name)
                .orElseThrow()
                .getCharContent(true)
                .toString();
    }

    @Test
    void buildToolsAreToldOfEveryClassThatIsInlined() {
        Set<String> origins = new HashSet<>();
        var _ = Javac.with(Ir.ofClasses((source, _) -> source.origins().forEach(type -> origins.add(type.toString()))))
                .compile(Sources.file("Sample", """
        class Sample { @HostKernel static double f(Outer outer) { return Near.get(); } static int other() { return Unused.N; } }
        class Near { static double get() { return Far.get(); } }
        class Far { static double get() { return Roots.ROOT; } }
        class Roots { static final double ROOT = Math.sqrt(Sizes.N); }
        class Sizes { static final int N = 4; }
        class Unused { static final int N = 4; }
        record Outer(Inner inner) {}
        record Inner(int n) {}
        """));
        assertEquals(Set.of("Sample", "Near", "Far", "Roots", "Sizes", "Outer", "Inner"), origins);
    }

    @Test
    void linesAreKnownWithoutDebugInformation() throws IOException {
        Compilation compilation = Javac.with(new KernelProcessor(), "-g:none")
                .compile(Sources.sample("\r\n\r@HostKernel static int f(Tensor x) {\nreturn\r\nx.ndim(); }"));
        assertEquals(List.of(), tags(compilation));
        assertTrue(
                generated(compilation, "CompiledSample").contains("Sample.java:5  x.ndim();"),
                generated(compilation, "CompiledSample"));
    }
}
