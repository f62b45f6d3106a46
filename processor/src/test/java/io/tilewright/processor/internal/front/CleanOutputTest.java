package io.tilewright.processor.internal.front;

import static io.tilewright.processor.testing.Compiled.assertErrors;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No warning or error points into a generated class, and no kernel is passed over in silence. */
class CleanOutputTest {
    @Test
    void aCleanSourceGivesACleanClass() {
        Compilation compilation = Javac.with(
                        new KernelProcessor(), "-Xlint:all,-incubating", "-Xdoclint:all", "-Werror")
                .compile(Sources.file("Gains", """
        /** Kernels. */
        @SuppressWarnings("doclint:missing")
        @KernelLibrary public final class Gains {
          private Gains() {}
          @Deprecated record Old(float by) {}
          @Deprecated(forRemoval = true) record Doomed(Old old, Beside beside) {}
          @Deprecated @VectorKernel static float scaled(float x, Old gain) { return x * gain.by(); }
          @SuppressWarnings({"removal", "deprecation"})
          @VectorKernel static float nested(Doomed doomed) { return doomed.old().by() + doomed.beside().n(); }

          @SuppressWarnings("deprecation")
          @VectorKernel static int turns(int n) { Way way = Way.UP; while (n-- > 0) way = Way.DOWN; return way == Way.UP ? 1 : 0; }
          @HostKernel public static int documented(Tensor x) throws java.io.IOException { return x.ndim(); }

          @CubeKernel static void square(Tensor x, Range r, Fifo out) { out.push(x.load(r, x.cols()).matmul(x.load(x.rows(), x.cols()))); }
          @VectorKernel static void squash(Fifo in, Tensor y, Range r) { y.store(r, in.pop().toDouble().tanh().rowSum().toInt()); }
          @HostKernel public static void staged(Communicator comm, Tensor x, Tensor y) {
            grid(x.rows(), r -> { Fifo f = fifo(2); concurrently(() -> square(x, r, f), () -> squash(f, y, r)); });
            comm.allReduce(y);
          }
        }
        @SuppressWarnings("doclint:missing") record Beside(int n) {}
        @SuppressWarnings("doclint:missing") enum Way { UP, @Deprecated DOWN }
        """));
        assertEquals(List.of(), compilation.diagnostics());
    }

    @Test
    void typesThatTheGeneratedClassCannotNameAreBlamedInTheSource() {
        assertErrors("""
        private static class Secret extends Exception {}
        @VectorKernel static void a() throws Secret {} // error: [inaccessible-type] Secret throws private
        @VectorKernel static void b(Secret s) {} // error: [parameter-type] Secret
        @VectorKernel static void c(java.util.List<Secret[]> s) {} // error: [parameter-type] List
        @VectorKernel static Secret d() { return null; } // error: [result-type] Secret
        """);
        assertErrors("@VectorKernel static void a(Tensr[] x) {} // error: cannot find symbol");
        assertErrors("@VectorKernel static void a() throws Oops {} // error: cannot find symbol");
    }

    @Test
    void aCompactSourceFileHasKernelsButLendsNoTypes() {
        String script = """
        record Gain(float by) {}
        @VectorKernel static float local(float x) { return x * new Gain(2).by(); }
        void main() { CompiledScript.local(1); }
        """;
        assertEquals(6f, Compiled.of(Sources.file("Script", script)).callIn("CompiledScript", "local", 3f));
        Errors.assertMarked(Compiled.compile(Sources.file(
                "Script",
                script + "@VectorKernel static void f(Gain gain) {} // error: [inaccessible-type] Gain compact")));
    }

    @Test
    void aKernelOfALocalClassGetsAWarning() {
        Errors.assertMarkedWarnings(Compiled.compile(Sources.sample("""
        static final Object ANONYMOUS = new Object() {
          @HostKernel static void a() {} // warning: [local-kernel] member
        };
        static void method() {
          class Local { class Inner { @VectorKernel static void b() {} } } // warning: [local-kernel]
          @SuppressWarnings("local-kernel") record Quiet() { @VectorKernel static void c() {} }
        }
        """)));
    }
}
