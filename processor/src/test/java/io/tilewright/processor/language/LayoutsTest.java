package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Kernels;
import io.tilewright.Tensor;
import io.tilewright.internal.tile.TileLimit;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A kernel gives the same numbers however its tensors lie, although each layout has loops of its own. */
@Tag("c2")
class LayoutsTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void broadcasts(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              Tile t = x.load(r, c);
              y.store(r, c, t.add(x.load(0, c)));
              y.storeAdd(r, c, where(t.gt(x.load(r, 0)), t.sub(t.rowMax()), t.mul(x.load(1, c))));
            }
            @VectorKernel static float folds(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              y.store(r, 0, x.load(r, c).mul(2).rowSum().add(x.load(r, c).rowMin()));
              y.store(0, c, x.load(r, c).add(1).colSum().add(x.load(r, c).colMax()));
              return x.load(r, c).mul(x.load(0, c)).sum() + x.load(r, 0).max();
            }
            @VectorKernel static void columns(Tensor x, Tensor y) {
              Range r = x.rows();
              int last = x.size(1) - 1;
              Tile a = x.load(r, 0), b = x.load(r, last);
              y.store(r, 0, a.mul(b).sub(1));
              y.store(r, last, a.add(b));
              y.store(1, x.cols(), x.load(0, x.cols()).mul(3));
            }
            @VectorKernel static void inPlace(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              y.store(r, c, x.load(r, c).mul(2));
              x.store(r, c, x.load(r, c).sub(x.load(r, c).rowSum()).add(x.load(1, c)));
              y.store(r, 0, y.load(r, 0).mul(y.load(r, 0)));
            }
            @VectorKernel static void gathers(Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols();
              IntTile at = rowIndices(r).mul(7).rem(x.size(0));
              y.store(r, 0, x.gatherRows(at, c).mul(x.load(0, c)).rowSum());
              y.storeAdd(r, c, where(x.gatherRows(at, c).exp().gt(2), 1, 0));
              x.store(r, c, x.gatherRows(at, c).add(1));
            }
            @VectorKernel static float sumsAll(Tensor x) { return x.loadAsRow(x.axis(0)).sum(); }
            @VectorKernel static void sumsRows(Tensor x, Tensor y, int step) {
              for (Range r : x.rows().split(step)) y.store(r, x.load(r, x.cols()).rowSum());
            }
            """);

    private static final int[][] SHAPES = {
        {2, 1}, {19, 1}, {300, 2}, {601, 3}, {17, 7}, {70, 8}, {9, 21}, {11, 45}, {2, 4500}
    };

    enum Layout {
        DENSE,
        OFF_HEAP,
        PART_OFF_HEAP,
        COLUMN_MAJOR,
        COLUMN_MAJOR_OFF_HEAP,
        PART,
        HALVES;

        Tensor of(int rows, int cols) {
            Tensor tensor = switch (this) {
                case DENSE -> Tensor.zeros(rows, cols);
                case OFF_HEAP -> offHeap(rows, cols);
                case PART_OFF_HEAP -> offHeap(rows, cols + 3).slice(1, Kernels.range(1, cols + 1));
                case COLUMN_MAJOR -> Tensor.zeros(cols, rows).transpose();
                case COLUMN_MAJOR_OFF_HEAP -> offHeap(cols, rows).transpose();
                case PART -> Tensor.zeros(rows, cols + 1).slice(1, Kernels.range(1, cols + 1));
                case HALVES -> Tensor.zeros(DType.F16, rows, cols);
            };
            tensor.copyFrom(whole(rows, cols));
            return tensor;
        }

        private static Tensor offHeap(int rows, int cols) {
            return Tensor.wrap(Arena.ofAuto().allocate(4L * rows * cols), DType.F32, rows, cols);
        }
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithThePlainRun(Layout input) {
        for (Layout output : input == Layout.DENSE ? List.of(Layout.values()) : List.of(input, Layout.DENSE)) {
            for (int[] shape : SHAPES) {
                for (String kernel : List.of("broadcasts", "folds", "columns", "inPlace", "gathers")) {
                    RUNS.agree(kernel, () -> List.of(input.of(shape[0], shape[1]), output.of(shape[0], shape[1])));
                }
            }
        }
    }

    @Test
    void aLoadOffTheHeapMayBeLargerThanAnyTileWithMemoryOfItsOwn() {
        int size = TileLimit.MAX_ELEMENTS + 3;
        try (Arena arena = Arena.ofShared()) {
            Tensor x = Tensor.wrap(arena.allocate((long) Float.BYTES * size), DType.F32, size);
            x.set(1, 4);
            x.set(size - 1, 7);
            assertEquals(11f, RUNS.program.call("sumsAll", x));
        }
    }

    @Test
    void aNarrowRowHasOneSumInBlocksOfAnySize() {
        Random random = new Random(1);
        for (int width = 1; width <= 8; width++) {
            float[] values = new float[40 * width];
            for (int i = width; i < values.length; i++) {
                values[i] = (float) Math.scalb(random.nextGaussian(), random.nextInt(8));
            }
            Arrays.fill(values, 0, width, -0f);
            Tensor few = Tensor.zeros(40);
            Tensor many = Tensor.zeros(40);
            RUNS.program.call("sumsRows", Tensor.wrap(values, 40, width), few, 3);
            RUNS.program.call("sumsRows", Tensor.wrap(values, 40, width), many, 40);
            assertArrayEquals(few.toArray(), many.toArray(), "width " + width);
        }
    }
}
