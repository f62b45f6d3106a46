package io.tilewright.processor.production;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.production.Project.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.processor.testing.Garbage;
import io.tilewright.processor.testing.Sources;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated code in JVMs of its own: under other flags, from the first call on, and until it is undeployed. */
class JvmSettingsTest {
    private static Project project;

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        project = Project.ofSample(directory, Service.KERNELS);
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:MaxVectorSize=16, vector (128-bit, 0",
        "-Dtilewright.internal.vectorBits=256, vector (256-bit, 0",
        "-Dtilewright.internal.vectorBits=512, vector (512-bit, 0",
        "-XX:ActiveProcessorCount=1, vector, 0",
        "-Dtilewright.vector=off, scalar, 0",
        "-XX:-UseFMA, scalar, 1",
        "-XX:TieredStopAtLevel=1, scalar, 1"
    })
    void answersAreRightUnderEachSetting(String flag, String path, int warnings) throws Exception {
        assumeTrue(Tilewright.codePath().startsWith("vector"), "this machine has only the scalar path");
        assertPath(project.run(VECTOR_MODULE, flag, Answers.class.getName()), path, warnings);
    }

    @Test
    void theModuleMayBeMissingAtRunTime() throws Exception {
        String output = project.run(Answers.class.getName());
        assertPath(output, "scalar", 1);
        assertTrue(output.contains(VECTOR_MODULE), output);
    }

    @Test
    void theModuleMayBeMissingAtCompileTime(@TempDir Path directory) throws Exception {
        Project scalar = new Project(directory);
        String output = scalar.compile(List.of(Sources.sample(Service.KERNELS))).successfulOutput();
        assertTrue(output.contains(VECTOR_MODULE) && output.contains("1 warning"), output);
        scalar.run(VECTOR_MODULE, Answers.class.getName());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Dtilewright.vector=auto",
                "-Dtilewright.vector=off",
                "-Dtilewright.stages=threads",
                // A busy JVM may compile a loop before it has a profile.
                "-XX:-UseTypeProfile"
            })
    void onceWarmTheBitsAreTheSameAndGarbageDoesNotGrow(String flag) throws Exception {
        project.run(VECTOR_MODULE, flag, WarmUp.class.getName());
    }

    @Test
    void tenThousandVirtualThreadsMakeTheFirstCallInASmallHeap() throws Exception {
        project.run(VECTOR_MODULE, "-Xmx96m", "-Dtilewright.threads=4", Crowd.class.getName());
    }

    @Test
    void theClassLoaderOfGeneratedCodeCanBeCollected() throws Exception {
        project.run(VECTOR_MODULE, "-Dtilewright.threads=3", Container.class.getName());
    }

    private static void assertPath(String output, String path, int warnings) {
        assertTrue(output.contains("path: " + path), output);
        assertEquals(
                warnings,
                output.lines()
                        .filter(line -> line.startsWith("WARNING: ") && !line.contains("incubator modules"))
                        .count(),
                output);
    }

    static final class Answers {
        public static void main(String[] args) throws Exception {
            assertArrayEquals(
                    Service.forward(Service.load("Sample"), 23),
                    Service.forward(Service.load("CompiledSample"), 23),
                    1e-4f);
            System.out.println("path: " + Tilewright.codePath());
        }
    }

    static final class WarmUp {
        public static void main(String[] args) throws Exception {
            Service.Kernels compiled = Service.load("CompiledSample");
            float[] cold = Service.forward(compiled, 64);
            Tensor x = Service.gaussian(200);
            Tensor w = Service.weights();
            Tensor y = Tensor.zeros(x.shape());
            Garbage.assertSteady(
                    "400 blocks in 8 layers",
                    () -> compiled.call("forward", x.slice(0, range(8)), w, y.slice(0, range(8)), 3, 4),
                    () -> compiled.call("forward", x, w, y, 8, 4));
            for (int threads : new int[] {1, 2, 3, 7}) {
                Tilewright.withThreads(threads, () -> assertArrayEquals(cold, Service.forward(compiled, 64)));
            }
        }
    }

    static final class Crowd {
        public static void main(String[] args) throws Exception {
            Service.Kernels compiled = Service.load("CompiledSample");
            Tensor x = Service.gaussian(2);
            Tensor w = Service.weights();
            Callable<Integer> caller = () -> {
                Tensor y = Tensor.zeros(x.shape());
                compiled.call("forward", x, w, y, 1, 1);
                return Arrays.hashCode(y.toArray());
            };
            try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                List<Future<Integer>> answers = threads.invokeAll(Collections.nCopies(10_000, caller));
                int alone = caller.call();
                for (Future<Integer> answer : answers) {
                    assertEquals(alone, answer.get());
                }
            }
        }
    }

    static final class Container {
        public static void main(String[] args) throws Exception {
            WeakReference<ClassLoader> loader = deployAndRun();
            for (int tries = 0; !loader.refersTo(null); tries++) {
                assertTrue(tries < 200, "something holds the class loader");
                Thread.sleep(250);
                System.gc();
            }
        }

        private static WeakReference<ClassLoader> deployAndRun() throws Exception {
            List<URL> path = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                path.add(Path.of(entry).toUri().toURL());
            }
            try (var loader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                var main = loader.loadClass(Answers.class.getName()).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
                return new WeakReference<>(loader);
            }
        }
    }
}
