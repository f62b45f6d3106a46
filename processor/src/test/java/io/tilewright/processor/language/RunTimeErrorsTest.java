package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Failures name their line and sizes, in both runs. Nothing uses the result of any failing operation here. */
class RunTimeErrorsTest {
    private static final BothRuns RUNS = new BothRuns("""
            static Tile all(Tensor x) { return x.load(x.rows(), x.cols()); }
            @VectorKernel static void loads(Tensor x, Range r, Range c) { x.load(r, c); }
            @VectorKernel static void adds(Tensor x, Tensor y) { all(x).add(all(y)); }
            @VectorKernel static void chooses(Tensor x, Tensor y) { where(all(x).lt(0), 1, all(y)); }
            @CubeKernel static void multiplies(Tensor x, Tensor y) { all(x).matmul(all(y)); }
            @VectorKernel static void stores(Tensor x, Tensor y) { y.store(y.rows(), y.cols(), all(x).neg()); }
            @VectorKernel static void spreads(Tensor x) { x.store(x.rows(), x.cols(), all(x).rowSum()); }
            @VectorKernel static void slices(Tensor x, Range c) { all(x).slice(x.rows(), c); }
            @VectorKernel static void finds(Tensor x, Range c) { all(x).rowArgMax(c); }
            @VectorKernel static void gathers(Tensor x, int by) { x.gatherRows(rowIndices(x.rows()).add(by), x.cols()); }
            @VectorKernel static void scatters(Tensor x) { x.scatterAddRows(rowIndices(x.rows()).add(1), x.cols(), all(x)); }
            @HostKernel static void reads(Tensor x, int i) { x.get(0, i); }
            @HostKernel static void selects(Tensor x, int i) { x.select(1, i); }
            @HostKernel static void reshapes(Tensor x, int n) { x.reshape(n, n); }
            @HostKernel static void makes(int n) { Tensor.zeros(n, n, n); }
            @HostKernel static void compares(Range a, Range b) { same(a, b); }
            @HostKernel static void reverses(int from, int to) { range(from, to); }
            @HostKernel static void shifts(Range a, int by) { a.shift(by); }
            @HostKernel static void parts(Range a, int i) { a.part(i, 13); }
            @HostKernel static void demands(int n) { require(n > 0, "n must be positive"); }
            @VectorKernel static void grows(Tensor x) { Tile t = zeros(x.rows(), range(17)); for (Range c : x.cols().split(17)) t = t.add(x.load(x.rows(), c)); }
            @VectorKernel static void guarded(Tensor x, Tensor y, int n) {
              for (int i = 0; i < n; i++) all(x).add(all(y));
              if (n > 0) x.load(99, x.cols());
            }
            @VectorKernel static void inOrder(Tensor x, Tensor y) {
              x.store(x.rows(), x.cols(), all(x).mul(0).abs());
              Tile sum = all(x).add(all(y));
              y.fill(1);
              x.store(x.rows(), x.cols(), sum);
            }
            """);

    @Test
    void anAccessOutsideATensor() {
        RUNS.fail("loads", List.of("37", "41"), whole(2, 37), range(2), range(30, 41));
        RUNS.fail("loads", List.of("37", "41"), whole(2, 37), range(0), range(30, 41));
        RUNS.fail("loads", List.of("-1"), whole(2, 37), range(-1, 1), range(3));
        RUNS.fail("gathers", List.of("37", "-5"), whole(37, 2), -5);
        RUNS.fail("reads", List.of("37", "41"), whole(2, 37), 41);
        RUNS.fail("selects", List.of("37", "41"), whole(2, 37), 41);
    }

    @Test
    void sizesThatDiffer() {
        RUNS.fail("adds", List.of("37", "41"), whole(2, 37), whole(2, 41));
        RUNS.fail("chooses", List.of("37", "41"), whole(37, 2), whole(41, 2));
        RUNS.fail("multiplies", List.of("37", "41"), whole(2, 37), whole(41, 2));
        RUNS.fail("stores", List.of("37", "41"), whole(2, 37), whole(2, 41));
        RUNS.fail("slices", List.of("37", "41"), whole(2, 37), range(41));
        RUNS.fail("finds", List.of("37", "41"), whole(2, 37), range(41));
        RUNS.fail("grows", List.of("17", "3"), whole(2, 37));
    }

    @Test
    void neitherARangeOfOneNorAStoreBroadcasts() {
        RUNS.fail("adds", List.of("37", "1", "load(rows, 0)"), whole(2, 37), whole(2, 1));
        RUNS.fail("spreads", List.of("37", "1"), whole(2, 37));
    }

    @Test
    void badShapesAndRanges() {
        RUNS.fail("reshapes", List.of("74", "81"), whole(2, 37), 9);
        RUNS.fail("makes", List.of("-3"), -3);
        RUNS.fail("makes", List.of("4194304"), 1 << 22);
        RUNS.fail("compares", List.of("37", "41"), range(37), range(41));
        RUNS.fail("reverses", List.of("41", "37"), 41, 37);
        RUNS.fail("shifts", List.of("overflow"), range(37), Integer.MAX_VALUE);
        RUNS.fail("parts", List.of("13", "41"), range(37), 41);
        RUNS.fail("demands", List.of("n must be positive"), 0);
    }

    @Test
    void aWrongTypeOrNumberOfAxes() {
        RUNS.fail("loads", List.of("F64"), Tensor.zeros(DType.F64, 2, 2), range(0), range(0));
        RUNS.fail("loads", List.of("two axes", "[2, 3, 4]"), whole(2, 3, 4), range(1), range(1));
    }

    @Test
    void codeThatDoesNotRunDoesNotFail() {
        RUNS.agree("guarded", () -> List.of(whole(2, 37), whole(2, 41), 0));
        assertThrows(KernelException.class, () -> RUNS.program.call("guarded", whole(2, 37), whole(2, 37), 1));
    }

    @Test
    void whatFollowsAFailureIsNotWritten() {
        Tensor x = whole(3, 2);
        RUNS.fail("scatters", List.of("3"), x);
        assertArrayEquals(whole(3, 2).toArray(), x.toArray());
        Tensor y = whole(3, 3);
        assertThrows(KernelException.class, () -> RUNS.program.call("inOrder", x, y));
        assertArrayEquals(new float[6], x.toArray());
        assertArrayEquals(whole(3, 3).toArray(), y.toArray());
    }
}
