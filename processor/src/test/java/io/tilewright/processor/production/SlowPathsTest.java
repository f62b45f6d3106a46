package io.tilewright.processor.production;

import static io.tilewright.processor.production.Project.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A slow path is named, with its line: in the class's summary if javac knows of it, and else in the timeline. */
class SlowPathsTest {
    private static final String KERNELS = """
            @VectorKernel static void twice(Tensor x, Tensor y) { y.store(x.rows(), x.cols(), x.load(x.rows(), x.cols()).mul(2)); }
            @VectorKernel static void count(Tensor x) { for (int i = 0; i < x.size(0); i++) x.set(i, i); }
            @VectorKernel static void mixes(Tensor x) { for (int i = 0; i < x.size(0); i++) x.setDouble(i, x.get(i)); }
            @VectorKernel static void walks(Tensor x) { for (int j = 0; j < x.size(1); j++) x.store(x.rows(), j, x.load(x.rows(), j).exp()); }
            @VectorKernel static void dives(Tensor x) { for (int k = 0; k < x.size(0); k++) x.select(0, k).set(0, 0, k); }
            @VectorKernel static void stays(Tensor x) { for (int j = 0; j < x.size(2); j++) x.select(0, 1).set(0, j, j); }
            """;

    @Test
    void theSummaryNamesWhatJavacKnows() {
        List<String> notes = Compiled.sample(KERNELS)
                .source("CompiledSample")
                .lines()
                .filter(line -> line.startsWith("//   slow"))
                .toList();
        assertEquals(3, notes.size(), notes.toString());
        assertHas(notes.get(0), "get and set", "Sample.java:3");
        assertHas(notes.get(1), "columns", "Sample.java:4");
        assertHas(notes.get(2), "a view is taken", "Sample.java:5");
    }

    @Test
    void theTimelineNamesTheRestOnce(@TempDir Path directory) throws Exception {
        Project project = Project.ofSample(directory, KERNELS);
        Path trace = directory.resolve("trace.json");
        project.run(VECTOR_MODULE, "-Dtilewright.trace=" + trace, Calls.class.getName());
        List<String> events = Files.readAllLines(trace).stream()
                .filter(line -> line.contains("\"cat\":\"slow\""))
                .toList();
        assertEquals(4, events.size(), events.toString());
        assertHas(events.get(0), "F16 elements", "Sample.java:1");
        assertHas(events.get(1), "not adjacent", "Sample.java:1");
        assertHas(events.get(2), "is copied", "Sample.java:1");
        assertHas(events.get(3), "get and set", "Sample.java:2");
    }

    private static void assertHas(String note, String cause, String place) {
        assertTrue(note.contains(cause) && note.contains(place), note);
    }

    static final class Calls {
        public static void main(String[] args) throws Exception {
            Service.Kernels compiled = Service.load("CompiledSample");
            Tensor square = Tensor.zeros(40, 40);
            for (int round = 0; round < 2; round++) {
                compiled.call("twice", square, square);
                compiled.call("count", Tensor.zeros(40));
                compiled.call("twice", square.to(DType.F16), square);
                compiled.call("twice", square.transpose(), square);
                compiled.call("count", square.select(1, 0));
            }
        }
    }
}
