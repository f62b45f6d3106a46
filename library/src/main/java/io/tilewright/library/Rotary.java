package io.tilewright.library;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.same;
import static io.tilewright.library.Shapes.requireSameShape;

import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;

/** Rotary position embeddings. */
final class Rotary {
    private Rotary() {}

    /** The angles are doubles, since a float is off by a thousandth of a radian at position 30,000. */
    @HostKernel
    static Tensor table(int positions, int width, double base) {
        require(positions >= 0, "'positions' must not be negative");
        require(width >= 0 && width % 2 == 0, "'width' must be even, and not negative");
        require(base > 0, "'base' must be positive");
        Tensor table = Tensor.zeros(positions, width);
        int pairs = width / 2;
        grid(table.rows(), rows -> {
            for (int pair = 0; pair < pairs; pair++) {
                double frequency = Math.pow(base, -(double) pair / pairs);
                for (int position = rows.start(); position < rows.end(); position++) {
                    table.setDouble(position, pair, Math.cos(position * frequency));
                    table.setDouble(position, pairs + pair, Math.sin(position * frequency));
                }
            }
        });
        return table;
    }

    @HostKernel
    static void embed(Tensor input, Tensor table, int position, boolean interleaved, Tensor out) {
        require(input.ndim() == 3, "'input' must be [heads, positions, width]");
        requireSameShape(input, out);
        require(table.ndim() == 2, "'table' must be [positions, width]");
        int width = same(input.axis(2), table.cols()).size();
        require(width % 2 == 0, "the width of 'input' must be even");
        require(position >= 0, "'position' must not be negative");
        require(position <= table.size(0) - input.size(1), "'table' has too few rows for 'input' at 'position'");
        Tensor angles = table.slice(0, input.axis(1).shift(position));
        Tensor firsts = members(input, interleaved, 0);
        Tensor seconds = members(input, interleaved, 1);
        Tensor newFirsts = members(out, interleaved, 0);
        Tensor newSeconds = members(out, interleaved, 1);
        grid(input.axis(0), input.axis(1), (heads, rows) -> {
            for (int head = heads.start(); head < heads.end(); head++) {
                rotate(
                        firsts.select(0, head),
                        seconds.select(0, head),
                        angles,
                        newFirsts.select(0, head),
                        newSeconds.select(0, head),
                        rows);
            }
        });
    }

    /** A view of the first or the second element of each pair. */
    private static Tensor members(Tensor tensor, boolean interleaved, int which) {
        int pairs = tensor.size(2) / 2;
        return interleaved
                ? tensor.reshape(tensor.size(0), tensor.size(1), pairs, 2).select(3, which)
                : tensor.slice(2, range(pairs).shift(which * pairs));
    }

    @VectorKernel
    static void rotate(Tensor firsts, Tensor seconds, Tensor table, Tensor newFirsts, Tensor newSeconds, Range rows) {
        Range pairs = firsts.cols();
        Tile cos = table.load(rows, pairs);
        Tile sin = table.load(rows, pairs.shift(pairs.size()));
        Tile x = firsts.load(rows, pairs);
        Tile y = seconds.load(rows, pairs);
        newFirsts.store(rows, pairs, x.mul(cos).sub(y.mul(sin)));
        newSeconds.store(rows, pairs, x.mul(sin).add(y.mul(cos)));
    }
}
