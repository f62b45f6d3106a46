package io.tilewright.processor.internal.front;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels beside another processor, which generates classes in the same compilation. */
class OtherProcessorsTest {
    private static final Map<String, String> GENERATED = Map.of(
            "Late",
            "public record Late(int n) { public static final int N = 77; public static int get() { return 77; } }",
            "Mode",
            "public enum Mode { PLAIN, RAISED }",
            "Base",
            "public class Base { public static final int SIZE = 77; public static int pick(int n) { return 77; } }");

    private static final class Generator extends AbstractProcessor {
        private final boolean inLastRound;
        private boolean done;

        Generator(boolean inLastRound) {
            this.inLastRound = inLastRound;
        }

        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!done && inLastRound == round.processingOver()) {
                done = true;
                GENERATED.forEach(this::write);
            }
            return false;
        }

        private void write(String name, String text) {
            try (Writer out =
                    processingEnv.getFiler().createSourceFile("gen." + name).openWriter()) {
                out.write("package gen; " + text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static Compilation compile(boolean inLastRound, String text) {
        Processor generator = new Generator(inLastRound);
        return Javac.with(generator)
                .withProcessors(generator, new KernelProcessor())
                .compile(Sources.file("Sample", text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "class Sample { @HostKernel static int f(gen.Late late) { return late.n() + 77; } }",
                "class Sample { record R(gen.Late late) {} @HostKernel static int f(R r) { return r.late().n() + 77; } }",
                "class Sample { record R(gen.Mode mode) {} @HostKernel static int f(R r) { return switch (r.mode()) { case PLAIN -> 0; case RAISED -> 77; }; } }",
                "import gen.Late; class Sample { @HostKernel static int f() { return new Late(Late.N).n(); } }",
                "import static gen.Late.*; class Sample { @HostKernel static int f() { return help(); } static int help() { return get(); } }",
                "class Sample { static final int SIZE = 0; static class H extends gen.Base { interface I { int K = SIZE; } } interface J extends H.I {} @HostKernel static int f() { return J.K; } }",
                "class Sample { static final int K = gen.Late.N * 1; @HostKernel static int f() { return K; } }",
                "class Sample { static class H extends gen.Base { static int pick(long n) { return 0; } } @HostKernel static int f() { return H.pick(1); } }",
                "class Sample { static final int SIZE = 0; static class H extends gen.Base { static int size() { return SIZE; } } @HostKernel static int f() { return H.size(); } }"
            })
    void aKernelWaitsForWhatItNames(String text) throws IOException {
        Compilation compilation = compile(false, text);
        assertEquals(List.of(), compilation.errors());
        assertTrue(compilation.warnings().stream()
                .noneMatch(warning -> warning.getCode().contains("last.round")));
        String generated = compilation
                .generatedSourceFile("CompiledSample")
                .orElseThrow()
                .getCharContent(true)
                .toString();
        assertTrue(generated.contains(" 77;"), generated);
    }

    @Test
    void aClassThatComesTooLateIsReported() {
        Errors.assertMarked(compile(
                true,
                "class Sample { @HostKernel static int f() { return gen.Late.N; } } // error: [unresolved] Late.N"));
    }
}
