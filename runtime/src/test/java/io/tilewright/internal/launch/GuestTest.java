package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.contains;
import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.internal.fifo.Channel;
import io.tilewright.testing.ChildJvm;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the runtime behaves in somebody else's JVM. Each program here runs in a new one. */
final class GuestTest {
    @ParameterizedTest
    @CsvSource({
        "tilewright.threads,0",
        "tilewright.threads,many",
        "tilewright.stages,fibers",
        "tilewright.vector,always",
        "tilewright.trace,no/such/folder/trace.json"
    })
    void aBadPropertyFailsEveryLaunch(String property, String value) throws Exception {
        List<String> messages = ChildJvm.run(FailsTwice.class, "-D" + property + "=" + value)
                .lines()
                .filter(line -> line.contains(property))
                .toList();
        assertEquals(2, messages.size(), messages::toString);
        messages.forEach(message -> contains(message, property + " is '" + value + "'"));
    }

    static final class FailsTwice {
        public static void main(String[] args) {
            for (int i = 0; i < 2; i++) {
                System.out.println(assertThrows(KernelException.class, () -> TestLaunch.call(launch -> {}))
                        .getMessage());
            }
        }
    }

    @Test
    void thePropertiesChooseTheThreads() throws Exception {
        String output = ChildJvm.run(CountsThreads.class, "-Dtilewright.threads=5", "-Dtilewright.stages=threads");
        contains(output, "grid 5", "shared 2", "confined 1");
    }

    static final class CountsThreads {
        public static void main(String[] args) {
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            TestLaunch.call(launch -> launch.gridOf((block, i, j, k) -> {
                        threads.add(Thread.currentThread());
                        eventually("five threads", () -> threads.size() >= 5);
                    })
                    .run(100, 1, 1, TestLaunch.GRID_PLACE));
            System.out.println("grid " + threads.size());
            System.out.println("shared " + stageThreads(Arena.ofAuto()));
            try (Arena arena = Arena.ofConfined()) {
                System.out.println("confined " + stageThreads(arena));
            }
        }

        private static int stageThreads(Arena arena) {
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            TestLaunch.call(launch -> {
                launch.launch().argument(Tensor.wrap(arena.allocate(16), DType.F32, 4), "x");
                Stage first = new ScriptedStage(launch, "a").then(tile -> threads.add(Thread.currentThread()));
                Stage second = new ScriptedStage(launch, "b").then(tile -> threads.add(Thread.currentThread()));
                launch.pipeline("Test.java:1", new Channel[0], first, second).run();
            });
            return threads.size();
        }
    }

    @Test
    void tenThousandFirstCallersFitInASmallHeap() throws Exception {
        contains(ChildJvm.run(ManyCallers.class, "-Xmx64m", "-XX:ActiveProcessorCount=4"), "all returned");
    }

    /** The callers outlive their calls, so a megabyte kept for each would be ten gigabytes. */
    static final class ManyCallers {
        public static void main(String[] args) throws Exception {
            CountDownLatch called = new CountDownLatch(10_000);
            List<Future<Void>> calls = new ArrayList<>();
            try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
                for (long i = called.getCount(); i > 0; i--) {
                    calls.add(callers.submit(() -> {
                        try {
                            TestLaunch.callGrid(
                                    2, 1, (block, a, b, c) -> block.floatTile().allocate(512, 512, null));
                        } finally {
                            called.countDown();
                        }
                        called.await();
                        return null;
                    }));
                }
            }
            for (Future<Void> call : calls) {
                call.get();
            }
            System.out.println("all returned");
        }
    }

    @Test
    void scratchGivesWayWhenTheHeapIsShort() throws Exception {
        contains(ChildJvm.run(NeedsTheHeap.class, "-Xmx64m", "-XX:+UseG1GC"), "got 10000000");
    }

    static final class NeedsTheHeap {
        public static void main(String[] args) {
            TestLaunch.call(
                    launch -> launch.temporary().zeros(launch.view(), DType.F32, launch.shape(10_000_000), null));
            TestLaunch.call(
                    launch -> launch.temporary().zeros(launch.view(), DType.I32, launch.shape(10_000_000), null));
            System.out.println("got " + new float[10_000_000].length);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"interleaved", "threads"})
    void allocationDoesNotGrowWithTheWork(String stages) throws Exception {
        // Interpreted, so that nothing depends on escape analysis.
        contains(ChildJvm.run(SteadyCalls.class, "-Xint", "-Dtilewright.stages=" + stages), "steady");
    }

    static final class SteadyCalls {
        private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        public static void main(String[] args) {
            // Under 8 bytes for each of the 2,048 blocks, and far under the temporary's size.
            eventually("a steady call", () -> bytesOfCall(64) <= bytesOfCall(2) + 8192);
            System.out.println("steady");
        }

        private static long bytesOfCall(int size) {
            long before = THREADS.getTotalThreadAllocatedBytes();
            Tilewright.withThreads(
                    2,
                    () -> TestLaunch.call(launch -> {
                        Temporary temporary = launch.temporary();
                        var view = launch.view();
                        Grid grid = launch.grid(PipelineBlock::new);
                        for (int run = 0; run < size * 8; run++) {
                            temporary.zeros(view, DType.F32, launch.shape(run == 0 ? size * 1000 : 1), null);
                            grid.run(2, 2, 1, TestLaunch.GRID_PLACE);
                        }
                    }));
            return THREADS.getTotalThreadAllocatedBytes() - before;
        }
    }

    static final class PipelineBlock extends Block {
        private final Channel tiles = channel("tiles", 1, Channel.Kind.ROWS, 2, "Test.java:1");
        private final Pipeline pipeline = pipeline(
                "Test.java:2",
                new Channel[] {tiles},
                new ScriptedStage(this, "consume").pop(tiles),
                new ScriptedStage(this, "produce").push(tiles, 4, 4, 0));

        PipelineBlock(Frame worker) {
            super(worker);
        }

        @Override
        protected void run(int first, int second, int third) {
            pipeline.run();
        }
    }

    @Test
    void anApplicationsClassLoaderCanBeCollected() throws Exception {
        contains(ChildJvm.run(Container.class, "-Dtilewright.stages=threads"), "collected");
    }

    /** Loads the runtime as a web application's, lets it start its threads, and drops it. */
    static final class Container {
        public static void main(String[] args) throws Exception {
            WeakReference<ClassLoader> loader = deployAndRun();
            eventually("the loader's collection", () -> {
                System.gc();
                return loader.refersTo(null);
            });
            assertTrue(Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().startsWith("tilewright")));
            System.out.println("collected");
        }

        private static WeakReference<ClassLoader> deployAndRun() throws Exception {
            List<URL> urls = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                urls.add(new File(entry).toURI().toURL());
            }
            try (var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                var constructor = loader.loadClass(Application.class.getName()).getDeclaredConstructor();
                constructor.setAccessible(true);
                ((Runnable) constructor.newInstance()).run();
                return new WeakReference<>(loader);
            }
        }
    }

    static final class Application implements Runnable {
        private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

        @Override
        public void run() {
            USER.set("the caller's");
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            TestLaunch.callGrid(2, 2, (block, i, j, k) -> {
                threads.add(Thread.currentThread());
                eventually("two threads", () -> threads.size() == 2);
                if (i == 1) {
                    assertNull(USER.get());
                }
            });
            TestLaunch.call(launch -> launch.grid(PipelineBlock::new).run(4, 1, 1, TestLaunch.GRID_PLACE));
        }
    }
}
