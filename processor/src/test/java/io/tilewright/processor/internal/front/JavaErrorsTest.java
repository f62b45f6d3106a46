package io.tilewright.processor.internal.front;

import static io.tilewright.processor.testing.Compiled.assertErrors;

import io.tilewright.processor.KernelProcessor;
import io.tilewright.processor.testing.Errors;
import io.tilewright.processor.testing.Javac;
import io.tilewright.processor.testing.Sources;
import org.junit.jupiter.api.Test;

/** Mistakes in Java itself are javac's to explain, but never go unreported. */
class JavaErrorsTest {
    @Test
    void javacExplainsNamesAndTypes() {
        assertErrors("""
        @VectorKernel static void a(Tensor x) { x.fill(missing); } // error: cannot find symbol
        @VectorKernel static void b(Tensor x) { x.lod(0, x.cols()).exp(); } // error: cannot find symbol
        @VectorKernel static void c(Tensor x) { x.fill(x); } // error: incompatible types
        @VectorKernel static void d(Tensor x) { Tyle t = x.load(0, x.cols()); } // error: cannot find symbol
        @VectorKernel static void e(Tensor x) { Tile t = x.load(0, x.cols()) * 2; } // error: bad operand
        @VectorKernel static int f(Tensor x) { return; } // error: missing return value
        @VectorKernel static void g(int n) { if (n) n++; } // error: incompatible types
        @VectorKernel static void h(int n) { break; } // error: break outside
        @VectorKernel static void i(int n) { for (Range r : range(n)) {} } // error: for-each not applicable
        @VectorKernel static void j(int n) { var v = null; } // error: cannot infer
        @VectorKernel static void k(int n) { n.size(); } // error: dereferenced
        @VectorKernel static void l(int n) { int m = 0.5 * n; } // error: lossy
        @HostKernel static void m(int n) { grid(range(n).split(1), (p, q) -> {}); } // error: incompatible
        @HostKernel static void n(int n) { grid(); } // error: no suitable method
        @HostKernel static void o(int n) { require(n > 0, () -> {}); } // error: incompatible
        @HostKernel static void p(int n) { n = o(n); } // error: incompatible
        static void user(Tensor x) { CompiledSample.a(x); }
        """);
    }

    @Test
    void javacExplainsFlow() {
        assertErrors("""
        @VectorKernel static float a() { Tile t; return t.sum(); } // error: initialized
        @VectorKernel static int b(int n) { if (n > 0) return 1; } // error: missing return
        """);
    }

    @Test
    void javacExplainsAnUnknownTypeInASignature() {
        assertErrors("@VectorKernel static void a(Tensr x) { x.fill(0); } // error: cannot find symbol");
    }

    @Test
    void aDoubtIsReportedBesideAnErrorThatStopsJavac() {
        assertErrors("""
        @HostKernel static int f() { return missing; } // error: [unresolved] cannot find symbol missing
        @HostKernel static long g() { return System.nanoTime(); } // error: [unsupported-call]
        """);
    }

    @Test
    void aDoubtIsReportedIfJavacNeverLooks() {
        Errors.assertMarked(Javac.with(new KernelProcessor(), "-proc:only")
                .compile(Sources.sample(
                        "@HostKernel static int f() { return missing; } // error: [unresolved] missing")));
    }
}
