package io.tilewright.processor.internal.check;

import static io.tilewright.processor.testing.Compiled.assertErrors;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.Tensor;
import io.tilewright.processor.testing.Compiled;
import org.junit.jupiter.api.Test;

class ShapeErrorsTest {
    @Test
    void axisKindsThatDisagreeAreReportedOnceAtTheBranchOrLoop() {
        assertErrors("""
        @VectorKernel static void branch(Tensor x, Range all, boolean fold) {
          Tile t = x.load(all, all);
          if (fold) { // error: [axis-kinds] 't' column matrix
            t = t.rowSum();
          }
          x.store(all, t.mul(2));
        }
        @VectorKernel static float loop(Tensor x, Range all) {
          Tile total = fullRow(all, 0);
          for (Range rows : all.split(4)) { // error: [axis-kinds] 'total' row matrix before
            total = total.add(x.load(rows, all));
          }
          return total.sum();
        }
        """);
    }

    @Test
    void aVariableThatIsNotReadAgainMayChangeItsKinds() {
        Compiled compiled = Compiled.sample("""
        @VectorKernel static float dead(Tensor x, Range all, boolean fold) {
          Tile t = x.load(all, all);
          if (fold) {
            t = t.rowSum();
            return t.max();
          }
          return t.min();
        }
        """);

        Tensor x = Tensor.of(new float[][] {{1, 2}, {3, 4}});
        assertEquals(7f, compiled.call("dead", x, x.rows(), true));
        assertEquals(1f, compiled.call("dead", x, x.rows(), false));
    }

    @Test
    void constantSizesThatDifferAreReportedOnce() {
        assertErrors("""
        @CubeKernel static void sizes(Tensor x) {
          Tile narrow = x.load(range(4), range(8));
          Tile sum = narrow.add(x.load(range(5), range(9))); // error: [size-mismatch] add 4 5
          x.store(range(5), range(9), sum);
          narrow.matmul(narrow); // error: [size-mismatch] matmul 8 4
          x.store(range(4), range(7), narrow); // error: [size-mismatch] column 8 7
          x.store(range(4), range(8), narrow.add(x.load(range(1), range(8)))); // error: [size-mismatch] 4 1 unit load(0,
        }
        """);
    }

    @Test
    void constantSizesAreFollowedThroughLoopsAndFifos() {
        assertErrors("""
        @VectorKernel static void produce(Tensor x, int n, Fifo out) {
          Tile acc = fullRow(range(8), 0);
          for (int i = 0; i < n; i++) acc = acc.add(i);
          out.push(acc);
        }
        @VectorKernel static void consume(Tensor y, Fifo in) {
          y.store(range(9), in.pop()); // error: [size-mismatch] 8 9
        }
        @HostKernel static void both(Tensor x, int n) {
          Fifo tiles = fifo(1);
          concurrently(() -> consume(x, tiles), () -> produce(x, n, tiles));
        }
        """);
    }

    @Test
    void usesThatNeedAUnitAxisSaySo() {
        assertErrors("""
        @VectorKernel static void uses(Tensor x, Tensor ids, Range all) {
          x.store(all, x.load(all, all)); // error: [vector-store] matrix
          x.gatherRows(ids.loadIntsAsRow(all), all); // error: [index-column] row loadIntsAsColumn
        }
        """);
    }

    @Test
    void pushesMustAgreeAndKeepTheAxisThatIsSplit() {
        assertErrors("""
        @VectorKernel static void mixed(Tensor x, Range all, Fifo out) {
          out.push(x.load(all, all));
          out.push(x.load(0, all)); // error: [fifo-axis-kinds] row matrix Sample.java:2
        }
        @VectorKernel static void row(Tensor x, Range all, Fifo out) {
          out.push(x.load(0, all)); // error: [split-unit-axis] 'parts' rows
        }
        @VectorKernel static void drop(Fifo in) { in.pop(); }
        @HostKernel static void split(Tensor x, Range all) {
          Fifo parts = fifo(1).splitRows(2);
          concurrently(() -> row(x, all, parts), () -> drop(parts.lane(0)), () -> drop(parts.lane(1)));
        }
        """);
    }
}
