package io.tilewright.processor.production;

import static io.tilewright.processor.production.Project.VECTOR_MODULE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Counts how automatic blocks would load more processors than this machine may have, on the benchmarks' kernels and
 * shapes. Each kernel notes its blocks instead of computing them; the compiler cannot know that, and plans for the work.
 */
class BalanceTest {
    private static final String KERNELS = """
            static boolean noted(Tensor log, Range rows, Range cols) {
              if (log.size(0) > 0) {
                int at = 1 + 3 * log.getInt(0);
                log.setInt(0, log.getInt(0) + 1);
                log.setInt(at, rows.size());
                log.setInt(at + 1, cols.size());
                log.setInt(at + 2, rows.end());
              }
              return log.size(0) > 0;
            }
            @CubeKernel static void product(Tensor a, Tensor b, Tensor c, Range rows, Range cols) {
              c.store(rows, cols, a.load(rows, a.cols()).matmul(b.load(b.rows(), cols)));
            }
            @HostKernel static void multiply(Tensor a, Tensor b, Tensor c, Tensor log) {
              grid(c.rows(), c.cols(), (rows, cols) -> { if (!noted(log, rows, cols)) product(a, b, c, rows, cols); });
            }
            @VectorKernel static void normalize(Tensor x, Range rows) {
              Tile t = x.load(rows, x.cols());
              Tile weights = t.sub(t.rowMax()).exp();
              x.store(rows, x.cols(), weights.div(weights.rowSum()));
            }
            @HostKernel static void softmax(Tensor x, Tensor log) {
              grid(x.rows(), rows -> { if (!noted(log, rows, x.cols())) normalize(x, rows); });
            }
            @CubeKernel static void strip(Tensor x, Tensor k, Tensor v, Range head, Range rows, boolean causal) {
              Tile queries = x.load(rows, head).mul(0.125), sum = zeros(rows, head), total = fullColumn(rows, 0);
              for (Range keys : range(causal ? rows.end() : x.size(0)).split(512)) {
                Tile weights = queries.matmul(k.load(k.rows(), keys)).exp();
                total = total.add(weights.rowSum());
                sum = sum.add(weights.matmul(v.load(keys, v.cols())));
              }
              x.store(rows, head, sum.div(total));
            }
            @HostKernel static void attend(Tensor x, boolean causal, Tensor log) {
              grid(x.cols().split(64), x.rows(), (head, rows) -> {
                if (noted(log, rows, head)) return;
                Tensor k = x.slice(1, head).transpose().packed(), v = x.slice(1, head).packed();
                for (Range part : rows.split(48)) strip(x, k, v, head, part, causal);
              });
            }
            static void show(String name, java.util.function.Consumer<Tensor> call) {
              int[] log = new int[1 << 14];
              Tilewright.withThreads(1, () -> call.accept(Tensor.wrap(log)));
              StringBuilder line = new StringBuilder("cut " + name);
              for (int i = 1; i <= 3 * log[0]; i++) line.append(' ').append(log[i]);
              System.out.println(line);
            }
            public static void main(String[] args) {
              int[][] products = {{128, 128, 128}, {256, 256, 256}, {512, 512, 512}, {1024, 1024, 1024},
                  {2048, 2048, 2048}, {16, 384, 1536}, {128, 384, 1536}, {333, 517, 729}, {1, 384, 1536}};
              for (int[] s : products) {
                Tensor a = Tensor.zeros(s[0], s[1]), b = Tensor.zeros(s[1], s[2]), c = Tensor.zeros(s[0], s[2]);
                show("matmul:" + s[0] + "x" + s[1] + "x" + s[2], log -> CompiledSample.multiply(a, b, c, log));
              }
              for (int width : new int[] {21, 384, 4096}) {
                show("rows:" + width, log -> CompiledSample.softmax(Tensor.zeros((1 << 19) / width, width), log));
              }
              for (int length : new int[] {128, 512, 2048}) {
                show("attention:" + length, log -> CompiledSample.attend(Tensor.zeros(length, 768), false, log));
                show("causal:" + length, log -> CompiledSample.attend(Tensor.zeros(length, 768), true, log));
              }
            }""";

    /** Cases too small to be worth a block for each of many processors. */
    private static final List<String> SMALL = List.of(
            "matmul:128x128x128", "matmul:256x256x256", "matmul:16x384x1536", "matmul:1x384x1536", "causal:128");

    private static Project project;

    private record Block(int rows, int cols, int rowsEnd) {}

    private record Cut(String name, List<Block> blocks) {
        static Cut parse(String line) {
            String[] words = line.split(" ", -1);
            int[] numbers = Stream.of(words).skip(2).mapToInt(Integer::parseInt).toArray();
            return new Cut(
                    words[1],
                    IntStream.range(0, numbers.length / 3)
                            .mapToObj(i -> new Block(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]))
                            .toList());
        }

        /** The share of their time that the processors work, if each takes the next block when it is free. */
        double balance(int processors) {
            PriorityQueue<Double> busy = new PriorityQueue<>();
            IntStream.range(0, processors).forEach(_ -> busy.add(0.0));
            blocks.forEach(block -> busy.add(busy.remove() + work(block)));
            return blocks.stream().mapToDouble(this::work).sum()
                    / (processors * busy.stream().max(Comparator.naturalOrder()).orElseThrow());
        }

        /** How many times a product's right side is packed. */
        long packings() {
            return blocks.stream().map(Block::rowsEnd).distinct().count();
        }

        private double work(Block block) {
            return (double) block.rows * block.cols * (name.startsWith("causal") ? block.rowsEnd : 1);
        }
    }

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        project = Project.ofSample(directory, KERNELS);
    }

    @ParameterizedTest
    @CsvSource({"2, 0.9, 2", "8, 0.85, 4", "64, 0.65, 8"})
    void everyProcessorGetsItsShare(int processors, double leastBalance, int mostPackings) throws Exception {
        List<Cut> cuts = project.run(VECTOR_MODULE, "-XX:ActiveProcessorCount=" + processors, "Sample")
                .lines()
                .filter(line -> line.startsWith("cut "))
                .map(Cut::parse)
                .toList();
        assertEquals(18, cuts.size());
        List<String> wrong = new ArrayList<>();
        for (Cut cut : cuts) {
            boolean isProduct = cut.name.startsWith("matmul");
            String report = "%d processors, %s: %d blocks of %d x %d, balance %.2f%s"
                    .formatted(
                            processors,
                            cut.name,
                            cut.blocks.size(),
                            cut.blocks.getFirst().rows,
                            cut.blocks.getFirst().cols,
                            cut.balance(processors),
                            isProduct ? ", B packed " + cut.packings() + " times" : "");
            System.out.println(report);
            int sharers = SMALL.contains(cut.name) ? Math.min(processors, 4) : processors;
            if (cut.balance(sharers) < leastBalance || (isProduct && cut.packings() > mostPackings)) {
                wrong.add(report);
            }
        }
        assertTrue(wrong.isEmpty(), () -> String.join("\n", wrong));
    }
}
