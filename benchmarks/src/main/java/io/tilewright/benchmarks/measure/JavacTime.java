package io.tilewright.benchmarks.measure;

import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.benchmarks.timing.BenchmarkException;
import io.tilewright.benchmarks.timing.FreshJvm;
import io.tilewright.benchmarks.timing.Units;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the processor, and compiling its output, add to a run of javac over the same sources. */
final class JavacTime {
    private static final int KERNELS_IN_A_CLASS = 5;

    /** A product, two row kernels and their two launches. Each class has its own number in place of #. */
    private static final String SOURCE = """
            import static io.tilewright.Kernels.*;
            import io.tilewright.*;
            import io.tilewright.annotations.*;

            final class Layer# {
              @CubeKernel
              static void multiply(Tensor x, Tensor w, Range rows, Range cols, Fifo products) {
                Tile sum = zeros(rows, cols);
                for (Range k : same(x.cols(), w.rows()).split(512)) {
                  sum = sum.add(x.load(rows, k).matmul(w.load(k, cols)));
                }
                products.push(sum);
              }

              @VectorKernel
              static void activate(Fifo products, Tensor bias, Tensor y, Range rows, Range cols) {
                y.store(rows, cols, products.pop().add(bias.loadAsRow(cols)).max(#));
              }

              @HostKernel
              static void dense(Tensor x, Tensor w, Tensor bias, Tensor y) {
                grid(y.rows().split(128), y.cols().split(128), (rows, cols) -> {
                  Fifo products = fifo(2);
                  concurrently(() -> multiply(x, w, rows, cols, products), () -> activate(products, bias, y, rows, cols));
                });
              }

              @VectorKernel
              static void softmaxRows(Tensor x, Tensor y, Range rows) {
                Tile scores = x.load(rows, x.cols()).mul(#);
                Tile weights = scores.sub(scores.rowMax()).exp();
                y.store(rows, y.cols(), weights.div(weights.rowSum()));
              }

              @HostKernel
              static void softmax(Tensor x, Tensor y) {
                grid(x.rows().split(16), rows -> softmaxRows(x, y, rows));
              }
            }
            """;

    private JavacTime() {}

    static void report(PrintWriter out, int count) throws IOException, InterruptedException {
        for (int kernels : new int[] {50, 500}) {
            Runs plain = new Runs();
            Runs processed = new Runs();
            for (int run = 0; run < count; run++) {
                plain.add(compile(kernels, List.of("-proc:none"), out));
                processed.add(compile(
                        kernels, List.of("-processorpath", processorJar().toString()), out));
            }
            out.println(kernels + " kernels add " + Units.time(processed.median() - plain.median()) + ": " + processed
                    + " with the processor, " + plain + " without");
        }
    }

    private static long compile(int kernels, List<String> options, PrintWriter out)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("tilewright-javac");
        try {
            String classPath = locationOf(Tensor.class) + File.pathSeparator + locationOf(HostKernel.class);
            List<String> command = new ArrayList<>(List.of(
                    FreshJvm.tool("javac"),
                    "--add-modules=jdk.incubator.vector",
                    "-Xlint:-incubating",
                    "-cp",
                    classPath,
                    "-d",
                    folder.toString()));
            command.addAll(options);
            for (int layer = 1; layer <= kernels / KERNELS_IN_A_CLASS; layer++) {
                command.add(Files.writeString(
                                folder.resolve("Layer" + layer + ".java"), SOURCE.replace("#", Integer.toString(layer)))
                        .toString());
            }
            long start = System.nanoTime();
            FreshJvm.run(new ProcessBuilder(command), out::println);
            return System.nanoTime() - start;
        } finally {
            delete(folder);
        }
    }

    /** The build copies it beside the runtime's jar. */
    private static Path processorJar() {
        Path runtime = locationOf(Tensor.class);
        Path processor = runtime.resolveSibling(runtime.getFileName().toString().replace("runtime", "processor"));
        if (!Files.isRegularFile(processor)) {
            throw new BenchmarkException(
                    "the processor's jar is not beside " + runtime + ": run mvn package -Pbenchmarks first");
        }
        return processor;
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
