package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.zeros;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;

/** Kernels as they first come to mind, with no thought for speed. */
final class EverydayKernels {
    private EverydayKernels() {}

    @VectorKernel
    static void differences(Tensor x, Tensor y) {
        for (int i = 0; i < y.size(0); i++) {
            y.setDouble(i, x.getDouble(i + 1) - x.getDouble(i));
        }
    }

    @VectorKernel
    static void lookUp(Tensor table, Tensor keys, Tensor y) {
        for (int i = 0; i < y.size(0); i++) {
            y.set(i, table.get(keys.getInt(i)));
        }
    }

    @VectorKernel
    static void buckets(Tensor keys, Tensor y) {
        y.store(keys.axis(0), keys.loadIntsAsRow(keys.axis(0)).mul(31).rem(1000));
    }

    @HostKernel
    static void rescale(Tensor x, Tensor y) {
        grid(x.rows(), x.cols(), (rows, cols) -> rescaleBlock(x, y, rows, cols));
    }

    @VectorKernel
    static void rescaleBlock(Tensor x, Tensor y, Range rows, Range cols) {
        y.store(rows, cols, x.load(rows, cols).mul(3).add(1));
    }

    @VectorKernel
    static void lengths(Tensor points, Tensor y) {
        for (Range rows : points.rows().split(1024)) {
            Tile block = points.load(rows, points.cols());
            y.store(rows, block.mul(block).rowSum().sqrt());
        }
    }

    @CubeKernel
    static void squares(Tensor stack, Tensor y) {
        Range side = stack.axis(1);
        for (int i = 0; i < stack.size(0); i++) {
            Tile matrix = stack.select(0, i).load(side, side);
            y.select(0, i).store(side, side, matrix.matmul(matrix));
        }
    }

    @VectorKernel
    static void pool(Tensor table, Tensor keys, Tensor y) {
        y.store(
                table.cols(),
                table.gatherRows(keys.loadIntsAsColumn(keys.axis(0)), table.cols())
                        .colSum());
    }

    @VectorKernel
    static void boxFilter(Tensor image, Tensor y) {
        for (Range rows : image.rows().split(16)) {
            Tile sum = zeros(rows, image.cols());
            for (int tap = 0; tap < 9; tap++) {
                sum = sum.add(
                        image.loadPadded(rows.shift(tap / 3 - 1), image.cols().shift(tap % 3 - 1), 0));
            }
            y.store(rows, image.cols(), sum);
        }
    }

    @VectorKernel
    static void directions(Tensor xs, Tensor ys, Tensor y) {
        Range all = xs.axis(0);
        Tile across = xs.loadAsRow(all);
        Tile up = ys.loadAsRow(all);
        Tile length = across.mul(across).add(up.mul(up)).sqrt();
        y.store(0, all, across.div(length));
        y.store(1, all, up.div(length));
    }

    @VectorKernel
    static float squaredDistance(Tensor a, Tensor b) {
        Tile gap = a.loadAsRow(a.axis(0)).sub(b.loadAsRow(a.axis(0)));
        return gap.mul(gap).sum();
    }
}
