package io.tilewright.processor.production;

import static io.tilewright.processor.production.Project.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.processor.testing.Garbage;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** New JVMs, in which loops start in their scalar forms and change to the vector forms. */
class WarmingTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int ROWS = 37;
    private static final String KERNELS = """
            @VectorKernel static void twice(Tensor x, Tensor y) {
              y.store(x.rows(), x.cols(), x.load(x.rows(), x.cols()).mul(2));
            }
            @VectorKernel static void floats(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              Tile t = x.load(r, c), e = t.sub(t.rowMax()).exp();
              y.store(r, c, e.div(e.rowSum()).add(t.abs().log().add(t.tanh()).add(t.sin())));
              y.store(r, 0, t.rowSum().add(t.rowProd()).add(t.rowMin()).add(t.rowArgMax(c).toFloat()));
              y.store(0, c, where(t.gt(0), t.mul(9).toInt().xor(5).toFloat(), t).colSum());
            }
            @VectorKernel static void doubles(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              DoubleTile t = x.loadDoubles(r, c);
              y.store(r, c, t.sub(t.rowMax()).exp().add(t.mul(9).toInt().toDouble()).toFloat());
            }
            @CubeKernel static void products(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              Tile t = x.load(r, c);
              y.store(r, c, t.matmul(t.transpose()).matmul(t));
              y.store(range(1), c, x.load(range(1), r).matmul(t));
            }
            """;

    private static Project project;

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        assumeTrue(Tilewright.codePath().startsWith("vector"), "this machine has only the scalar path");
        project = Project.ofSample(directory, KERNELS);
    }

    @ParameterizedTest
    @CsvSource({"-XX:-TieredCompilation, 0", "-XX:+TieredCompilation, 2"})
    void everyLoopGetsFastAndTheBitsNeverChange(String flag, String neighboursWidths) throws Exception {
        assertEquals(List.of(), complaints(project.run(VECTOR_MODULE, flag, Switch.class.getName(), neighboursWidths)));
    }

    @Test
    void aLoopThatIsHardlyUsedStartsNoThread() throws Exception {
        project.run(VECTOR_MODULE, HardlyUsed.class.getName());
    }

    @Test
    void aLoopThatNeverGetsFastStaysScalarAndIsNamedOnce() throws Exception {
        List<String> complaints = complaints(project.run(
                VECTOR_MODULE,
                "-XX:CompileCommand=exclude,LoopsOfSample$Vectors::*",
                "-Dtilewright.internal.patienceMillis=200",
                NeverFast.class.getName()));
        assertEquals(1, complaints.size(), complaints.toString());
        assertTrue(complaints.getFirst().contains("LoopsOfSample.mul"), complaints.getFirst());
    }

    private static List<String> complaints(String output) {
        return output.lines().filter(line -> line.contains("as scalar code")).toList();
    }

    private static boolean isWarming() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("tilewright-warm-up"));
    }

    static final class Switch {
        public static void main(String[] args) throws Exception {
            Neighbour.useWidths(Integer.parseInt(args[0]));
            Service.Kernels compiled = Service.load("CompiledSample");
            Object[] cold = results(compiled);
            long start = System.nanoTime();
            while (!Tilewright.awaitWarm(Duration.ofMillis(100)) && isWarming()) {
                assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "the loops do not get fast");
                assertArrayEquals(cold, results(compiled));
            }
            assertTrue(Tilewright.awaitWarm(PATIENCE), "a loop stays slow");
            assertArrayEquals(cold, results(compiled));
            while (isWarming()) {
                assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "the thread does not end");
                Thread.sleep(10);
            }
        }

        private static Object[] results(Service.Kernels compiled) {
            Tensor x = Service.gaussian(ROWS);
            Tensor offHeap = Tensor.wrap(Arena.ofAuto().allocate(4L * ROWS * Service.WIDTH), DType.F32, x.shape());
            offHeap.copyFrom(x);
            return Stream.of(
                            result(compiled, "floats", x),
                            result(compiled, "doubles", x),
                            result(compiled, "products", x),
                            result(compiled, "twice", offHeap),
                            result(compiled, "twice", x.to(DType.F16)),
                            result(compiled, "twice", x.to(DType.I8)))
                    .toArray();
        }

        private static float[] result(Service.Kernels compiled, String kernel, Tensor x) {
            Tensor y = Tensor.zeros(x.shape());
            compiled.call(kernel, x, y);
            return y.toArray();
        }
    }

    static final class HardlyUsed {
        public static void main(String[] args) throws Exception {
            Service.Kernels compiled = Service.load("CompiledSample");
            long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
            compiled.call("floats", Service.gaussian(4), Service.gaussian(4));
            assertEquals(before, ManagementFactory.getThreadMXBean().getTotalStartedThreadCount());
        }
    }

    static final class NeverFast {
        public static void main(String[] args) throws Exception {
            Service.Kernels compiled = Service.load("CompiledSample");
            Tensor few = Service.gaussian(1);
            Tensor many = Service.gaussian(2000);
            Tensor y = Tensor.zeros(many.shape());
            for (int round = 0; round < 2; round++) {
                compiled.call("twice", many, y);
                assertFalse(Tilewright.awaitWarm(PATIENCE));
            }
            Garbage.assertSteady(
                    "the scalar form", () -> compiled.call("twice", few, y), () -> compiled.call("twice", many, y));
            assertEquals(2 * many.get(1999, 44), y.get(1999, 44));
        }
    }
}
