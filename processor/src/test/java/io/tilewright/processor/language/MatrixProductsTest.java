package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.whole;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Matmul in kernels: its edges, its operands' layouts, and its accumulator. */
@Tag("c2")
class MatrixProductsTest {
    private static final BothRuns RUNS = new BothRuns("""
            @CubeKernel static void multiply(Tensor x, Tensor w, Range rows, Range cols, Fifo products) {
              Tile acc = zeros(rows, cols);
              for (Range k : same(x.cols(), w.rows()).split(512)) {
                acc = acc.add(x.load(rows, k).matmul(w.load(k, cols)));
              }
              products.push(acc);
            }
            @VectorKernel static void activate(Fifo products, Tensor bias, Tensor y, Range rows, Range cols) {
              y.store(rows, cols, products.pop().add(bias.loadAsRow(cols)).max(0));
            }
            @HostKernel static void forward(Tensor x, Tensor w, Tensor bias, Tensor y) {
              grid(y.rows().split(128), y.cols().split(128), (rows, cols) -> {
                Fifo products = fifo(2);
                concurrently(
                    () -> multiply(x, w, rows, cols, products),
                    () -> activate(products, bias, y, rows, cols));
              });
            }
            @CubeKernel static void block(Tensor a, Tensor b, Tensor c, Range rows, Range cols, int step) {
              Tile acc = zeros(rows, cols);
              for (Range k : a.cols().split(step)) acc = a.load(rows, k).matmul(b.load(k, cols)).add(acc);
              c.store(rows, cols, acc);
            }
            @HostKernel static void blocked(Tensor a, Tensor b, Tensor c, int step) {
              grid(c.rows().split(step), c.cols().split(step), (rows, cols) -> block(a, b, c, rows, cols, step));
            }
            @CubeKernel static void backwards(Tensor a, Tensor b, Tensor c) {
              Tile left = b.load(b.rows(), b.cols()).transpose(), right = a.load(a.rows(), a.cols()).transpose();
              c.store(c.rows(), c.cols(), left.matmul(right).transpose());
            }
            @CubeKernel static void byRowAndColumn(Tensor a, Tensor b, Tensor c) {
              Tile right = b.load(b.rows(), b.cols());
              for (int i = 0; i < c.size(0); i++) c.store(i, c.cols(), a.load(i, a.cols()).matmul(right));
              Tile left = a.load(a.rows(), a.cols());
              for (int j = 0; j < c.size(1); j += 5) c.store(c.rows(), j, left.matmul(b.load(b.rows(), j)));
            }
            @CubeKernel static void feedsBack(Tensor x, Tensor y, int n) {
              Range r = x.rows(), c = x.cols();
              Tile u = x.load(r, c), power = u, left = u, both = u;
              for (int i = 0; i < n; i++) {
                power = power.matmul(u);
                left = left.add(u.matmul(left));
                both = both.add(both.matmul(both.transpose())).min(9).max(-9);
              }
              y.select(0, 0).store(r, c, power);
              y.select(0, 1).store(r, c, left);
              y.select(0, 2).store(r, c, both);
            }
            @CubeKernel static void addsToBroadcasts(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              Tile u = x.load(r, c), product = u.matmul(u);
              y.store(r, c, x.load(0, c).add(product).add(u.add(x.load(1, c).matmul(u))).sub(product.rowMax()));
            }
            """);

    private static final List<UnaryOperator<Tensor>> LAYOUTS = List.of(
            dense -> dense,
            dense -> dense.transpose().to(DType.F32).transpose(),
            dense -> dense.to(DType.BF16),
            Tensor::packed);

    @ParameterizedTest
    @CsvSource({"1,1,1", "0,4,3", "3,0,4", "3,4,0", "1,70,67", "67,70,1", "5,1,65", "13,33,130", "41,530,19"})
    void productsAreExactAtEveryEdgeAndLayout(int m, int k, int n) {
        Tensor a = whole(m, k);
        Tensor b = whole(k, n);
        float[] expected = product(a, b).toArray();
        for (UnaryOperator<Tensor> left : LAYOUTS) {
            for (UnaryOperator<Tensor> right : LAYOUTS) {
                for (List<?> call : List.of(List.of("blocked", 9), List.of("blocked", 1000))) {
                    Tensor c = whole(m, n);
                    RUNS.program.call("blocked", left.apply(a), right.apply(b), c, call.getLast());
                    assertArrayEquals(expected, c.toArray(), call.toString());
                }
                for (String kernel : List.of("backwards", "byRowAndColumn")) {
                    Tensor c = whole(n, m).transpose();
                    RUNS.program.call(kernel, left.apply(a), right.apply(b), c);
                    assertArrayEquals(expected, c.toArray(), kernel);
                }
            }
        }
    }

    @Test
    void anInfinityReachesOnlyItsOwnRowAndColumn() {
        RUNS.agree(
                        "blocked",
                        () -> List.of(matrix(2, POSITIVE_INFINITY, 1, 2, 3), matrix(2, 1, 0, 4, 5), whole(2, 2), 8))
                .assertHolds(2, POSITIVE_INFINITY, NaN, 14, 15);
    }

    @Test
    void anAccumulatorMayBeItsOwnOperand() {
        RUNS.agree("feedsBack", () -> List.of(matrix(2, 1, 1, 0, 1), whole(3, 2, 2), 1))
                .assertHolds(1, 1, 2, 0, 1, /**/ 2, 3, 0, 2, /**/ 3, 2, 1, 2);
        RUNS.agree("feedsBack", () -> List.of(whole(23, 23), whole(3, 23, 23), 3));
    }

    @Test
    void aProductAddsToBroadcastTiles() {
        RUNS.agree("addsToBroadcasts", () -> List.of(matrix(2, 1, 1, 0, 1), whole(2, 2)))
                .assertHolds(1, 1, 3, 0, 3);
        RUNS.agree("addsToBroadcasts", () -> List.of(whole(19, 19), whole(19, 19)));
    }

    @Test
    void aDenseLayerRunsAsAPipeline() {
        RUNS.agree(
                        "forward",
                        () -> List.of(
                                matrix(1, 1, 2), matrix(2, 3, -4, 5, 1), Tensor.wrap(new float[] {1, 1}), whole(1, 2)))
                .assertHolds(3, 14, 0);
        RUNS.agree("forward", () -> List.of(whole(130, 515), whole(515, 131), whole(131), whole(130, 131)));
    }

    private static Tensor product(Tensor a, Tensor b) {
        Tensor c = Tensor.zeros(a.size(0), b.size(1));
        for (int i = 0; i < c.size(0); i++) {
            for (int j = 0; j < c.size(1); j++) {
                for (int k = 0; k < a.size(1); k++) {
                    c.set(i, j, c.get(i, j) + a.get(i, k) * b.get(k, j));
                }
            }
        }
        return c;
    }
}
