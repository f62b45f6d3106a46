package io.tilewright.processor.internal.front;

import static io.tilewright.processor.testing.Compiled.assertErrors;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.testing.Ir;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    @Test
    void exponentialInliningIsRefusedOnce() {
        assertErrors(lines(60, i -> "static int f%d(int n) { return f%d(f%2$d(n)); }".formatted(i, i + 1))
                + lines(60, i -> "static void g%d() { g%d(); g%2$d(); }".formatted(i, i + 1))
                + """
        static int f60(int n) { return n * n; }
        static void g60() {}
        @HostKernel static int busy(int n) { return f0(n); } // error: [kernel-too-large] busy 20,000 operations
        @HostKernel static int caller(int n) { return busy(n); }
        @HostKernel static void idle() { g0(); } // error: [kernel-too-large] idle expressions
        """);
    }

    @Test
    void deepNestsAreRefused() {
        assertErrors(lines(300, i -> "static void f%d() { f%d(); }".formatted(i, i + 1))
                + lines(
                        30,
                        i -> "static void g%d(int n) { %s g%d(n); }".formatted(i, "if (n > 0) ".repeat(10), i + 1)
                                + (i == 19 ? " // error: [nesting-too-deep] branches 200" : ""))
                + """
        static void f300() {}
        static void g30(int n) {}
        @HostKernel static void calls() { f0(); } // error: [nesting-too-deep] calls 200
        @HostKernel static void branches(int n) { g0(n); }
        """);
    }

    @Test
    void hundredsOfEarlyExitsStayShallow() {
        Kernel kernel = Ir.kernel("@HostKernel static int f(Tensor x) {\n"
                + lines(500, i -> "if (x.get(%d) > 0) return %1$d;".formatted(i))
                + "return -1; }");
        assertTrue(depth(kernel.body()) < 12, "depth " + depth(kernel.body()));
    }

    @Test
    void aKernelOfTwoThousandTileOperationsIsBuilt() {
        Kernel kernel = Ir.kernel("@VectorKernel static float f(Tensor x) { Tile t = x.load(x.rows(), x.cols());\n"
                + lines(1000, _ -> "t = t.add(x.load(x.rows(), x.cols()));")
                + "return t.sum(); }");
        assertEquals(
                1000,
                kernel.body().ops().stream()
                        .filter(op -> op.is(Elementwise.ADD))
                        .count());
    }

    private static int depth(Region region) {
        return 1
                + region.ops().stream()
                        .flatMap(op -> op.regions().stream())
                        .mapToInt(LimitsTest::depth)
                        .max()
                        .orElse(0);
    }
}
