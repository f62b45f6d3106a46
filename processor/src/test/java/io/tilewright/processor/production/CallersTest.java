package io.tilewright.processor.production;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.production.Service.WIDTH;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.collective.World;
import io.tilewright.processor.internal.pipeline.Version;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a service may do to generated code: call it from many threads, interrupt it, and pass it anything. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CallersTest {
    private static final Compiled PROGRAM = Compiled.sample(Service.KERNELS + """
            @HostKernel static void highest(Communicator comm, Tensor x, Tensor w, Tensor y) {
              forward(x, w, y, 2, 5);
              comm.allReduce(y, ReduceOp.MAX);
            }
            @VectorKernel static void spins(Tensor started) { started.set(0, 1); for (long i = 1; i != 0; i += 2) {} }
            @HostKernel static void spinsInBlocks(Tensor started) { grid(range(1).split(1), r -> spins(started)); }
            @HostKernel static void endlessGrid(Tensor started) {
              started.set(0, 1);
              grid(range(1 << 30).split(1), range(1 << 30).split(1), (r, c) -> started.get(0));
            }
            @VectorKernel static void echo(Fifo in, Fifo out, boolean starts) {
              if (starts) out.push(zeros(range(1), range(1)));
              while (true) out.push(in.pop());
            }
            @HostKernel static void endlessPipeline(Tensor started) {
              started.set(0, 1);
              Fifo ping = fifo(1), pong = fifo(1);
              concurrently(() -> echo(ping, pong, true), () -> echo(pong, ping, false));
            }
            record Patch(Tensor data, Range rows, Range cols) {}
            static Patch patch(Tensor data, Range rows, Range cols) { return new Patch(data, rows, cols); }
            @CubeKernel static float squares(Patch patch) {
              Tensor data = patch.data();
              Tile t = data.load(patch.rows(), patch.cols());
              data.storeAdd(patch.rows(), patch.cols(), t.matmul(t));
              return data.gatherRows(rowIndices(patch.rows()), patch.cols()).sum();
            }
            @VectorKernel static float fills(int n) { return full(range(n), range(n), 1).transpose().sum(); }
            @HostKernel static float makes(int n) { return Tensor.zeros(n, n).get(0, 0); }
            """);

    private final Tensor x = Service.gaussian(8);
    private final Tensor w = Service.weights();
    private final Tensor y = Tensor.zeros(8, WIDTH);

    @Test
    void callersOfDifferentSizesShareTheWorkers() throws Exception {
        List<Callable<float[]>> callers = new ArrayList<>();
        for (int i = 0; i < 64; i++) {
            int rows = i % 16 * 3;
            callers.add(() -> Service.forward(PROGRAM::call, rows));
        }
        try (var threads = Executors.newFixedThreadPool(12)) {
            List<Future<float[]>> answers = threads.invokeAll(callers);
            for (int i = 0; i < callers.size(); i++) {
                assertArrayEquals(callers.get(i).call(), answers.get(i).get());
            }
        }
    }

    @Test
    void eachRankLaunchesGrids() {
        float[] alone = Service.forward(PROGRAM::call, 31);
        try (World world = World.threads(5)) {
            world.run(comm -> {
                Tensor own = Tensor.zeros(31, WIDTH);
                PROGRAM.call("highest", comm, Service.gaussian(31), w, own);
                assertArrayEquals(alone, own.toArray());
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"spins", "spinsInBlocks", "endlessGrid", "endlessPipeline"})
    void anInterruptEndsTheCallAndKeepsTheFlag(String kernel) throws Exception {
        Tensor started = Tensor.zeros(1);
        FutureTask<Boolean> flagKept = new FutureTask<>(() -> {
            assertFails(() -> PROGRAM.call(kernel, started), "interrupted");
            return Thread.interrupted();
        });
        Thread caller = Thread.ofPlatform().daemon().start(flagKept);
        while (started.get(0) == 0 && caller.isAlive()) {
            Thread.sleep(1);
        }
        caller.interrupt();
        assertTrue(flagKept.get());
        assertEquals(9f, PROGRAM.call("fills", 3));
    }

    @Test
    void aNullIsNamed() {
        assertFails(() -> forward(null, w, y), "'x'", "null");
        assertFails(() -> forward(x, w, null), "'y'", "null");
        assertFails(() -> PROGRAM.call("highest", null, x, w, y), "'comm'", "null");
        assertFails(() -> PROGRAM.call("squares", (Object) null), "'patch'", "null");
        assertFails(() -> squares(null, 0, 0), "'patch.data'", "null");
        assertFails(() -> PROGRAM.call("squares", PROGRAM.plain("patch", x, range(1), null)), "'patch.cols'", "null");
    }

    @Test
    void aWrongRankOrTypeIsNamed() {
        assertFails(() -> forward(x, Tensor.zeros(WIDTH), y), "'w'", "[45]");
        assertFails(() -> forward(Tensor.zeros(DType.I64, 8, WIDTH), w, y), "'x'", "I64");
        assertFails(() -> forward(x, w, y.packed()), "'y'", "packed");
    }

    @Test
    void aSegmentThatCannotBeUsedIsNamed() {
        Tensor closed;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocate(4L * 8 * WIDTH, 4);
            Tensor confined = Tensor.wrap(memory, DType.F32, 8, WIDTH);
            assertFails(() -> forward(confined, w, y), "'x'", "confined");
            assertFails(() -> forward(x, w, Tensor.wrap(memory.asReadOnly(), DType.F32, 8, WIDTH)), "'y'", "read-only");
            forward(x, w, confined);
            assertArrayEquals(Service.forward(PROGRAM::call, 8), confined.toArray());
            closed = confined;
        }
        assertFails(() -> squares(closed, 0, 0), "'patch.data'", "closed");
    }

    @Test
    void sizesPastALimitAreRefused() {
        assertFails(() -> PROGRAM.call("forward", x, w, y, 1, 0), "block size", "0");
        assertFails(() -> PROGRAM.call("fills", 1 << 16), "65536", "limit");
        assertFails(() -> PROGRAM.call("makes", 1 << 16), "4294967296");
        assertEquals(9f, PROGRAM.call("fills", 3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"F32", "I8"})
    void elementsPastTheRangeOfAnIntAreReached(DType type, @TempDir Path directory) throws Exception {
        int side = 50_000;
        long bytes = (long) side * side * (type == DType.F32 ? Float.BYTES : 1);
        try (Arena arena = Arena.ofShared();
                FileChannel file = FileChannel.open(directory.resolve("sparse"), CREATE_NEW, SPARSE, READ, WRITE)) {
            Tensor huge = Tensor.wrap(file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena), type, side, side);
            Tensor corner = huge.slice(0, range(side - 2, side)).slice(1, range(side - 2, side));
            corner.copyFrom(Tensor.of(new float[][] {{1, 2}, {0, 1}}));
            assertEquals(10f, squares(huge, side - 2, side - 2));
            assertEquals(42f, squares(huge.transpose(), side - 2, side - 2));
            assertArrayEquals(new float[] {6, 30, 0, 6}, corner.toArray());
        }
    }

    @Test
    void aClassIsForThePomsVersionAndSaysSoOnAnother() throws Exception {
        var pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File("../pom.xml"));
        String version = XPathFactory.newInstance().newXPath().evaluate("/project/properties/revision", pom);
        String source = Compiled.sample("@HostKernel static void idle() {}").source("CompiledSample");
        assertTrue(source.contains('"' + version + " (interface "), source);
        Compiled older = Compiled.of(Sources.exactly(
                "CompiledSample", source.replace(version + " (interface " + Version.INTERFACE + ")", "0.0.9")));
        assertFails(() -> older.call("idle"), "CompiledSample", "0.0.9", version, "rebuild");
    }

    private static void forward(Tensor input, Tensor weights, Tensor output) {
        PROGRAM.call("forward", input, weights, output, 2, 5);
    }

    private static float squares(Tensor data, int row, int col) {
        return (float) PROGRAM.call("squares", PROGRAM.plain("patch", data, range(row, row + 2), range(col, col + 2)));
    }

    private static void assertFails(Executable call, String... words) {
        String message = assertThrows(KernelException.class, call).getMessage();
        assertTrue(Stream.of(words).allMatch(message::contains), message);
    }
}
