package io.tilewright.library;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.same;
import static io.tilewright.library.Shapes.asMatrix;
import static io.tilewright.library.Shapes.lastAxis;
import static io.tilewright.library.Shapes.requireSameShape;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import org.jspecify.annotations.Nullable;

/** Kernels that scale each row by itself. */
final class Normalizations {
    /** A row of one to three vectors spends most of its time on its start and end. Narrower rows are joined anyway. */
    private static final int NARROWEST_TURNED = 8;

    private static final int WIDEST_TURNED = 24;

    /** So many turned rows stay in the first-level cache, and are no power of two, which would crowd its sets. */
    private static final int TURNED_ROWS = 264;

    private Normalizations() {}

    @HostKernel
    static Tensor softmax(Tensor input) {
        Tensor out = Tensor.zeros(input.shape());
        softmax(input, out);
        return out;
    }

    @HostKernel
    static void softmax(Tensor input, Tensor out) {
        requireSameShape(input, out);
        Tensor x = asMatrix(input);
        Tensor y = asMatrix(out);
        if (x.size(1) >= NARROWEST_TURNED && x.size(1) <= WIDEST_TURNED) {
            grid(x.rows(), rows -> softmaxTurned(x, y, rows));
        } else {
            grid(x.rows(), rows -> softmaxRows(x, y, rows));
        }
    }

    @HostKernel
    static Tensor layerNorm(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps) {
        Tensor out = Tensor.zeros(input.shape());
        layerNorm(input, weight, bias, eps, out);
        return out;
    }

    @HostKernel
    static void layerNorm(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps, Tensor out) {
        requireSameShape(input, out);
        Tensor gain = orOnes(weight, input);
        Tensor shift = orZeros(bias, input);
        Tensor x = asMatrix(input);
        Tensor y = asMatrix(out);
        grid(x.rows(), rows -> layerNormRows(x, gain, shift, eps, y, rows));
    }

    @HostKernel
    static Tensor rmsNorm(Tensor input, @Nullable Tensor weight, double eps) {
        Tensor out = Tensor.zeros(input.shape());
        rmsNorm(input, weight, eps, out);
        return out;
    }

    @HostKernel
    static void rmsNorm(Tensor input, @Nullable Tensor weight, double eps, Tensor out) {
        requireSameShape(input, out);
        Tensor gain = orOnes(weight, input);
        Tensor x = asMatrix(input);
        Tensor y = asMatrix(out);
        grid(x.rows(), rows -> rmsNormRows(x, gain, eps, y, rows));
    }

    @VectorKernel
    static void softmaxRows(Tensor x, Tensor y, Range rows) {
        Range cols = x.cols();
        Tile scores = x.load(rows, cols);
        if (y.dtype() != DType.F32) {
            y.store(rows, cols, TileFunctions.softmax(scores));
            return;
        }
        // Where y rounds nothing it holds the weights meanwhile, so that its cache lines arrive while exp is busy.
        Tile weights = scores.sub(scores.rowMax()).exp();
        y.store(rows, cols, weights);
        Tile scale = weights.rowSum().reciprocal();
        y.store(rows, cols, y.load(rows, cols).mul(scale));
    }

    /** Gives each row a lane of its own. */
    @VectorKernel
    static void softmaxTurned(Tensor x, Tensor y, Range rows) {
        for (Range part : rows.split(TURNED_ROWS)) {
            Tile scores = x.load(part, x.cols()).transpose();
            Tile weights = scores.sub(scores.colMax()).exp();
            y.store(part, x.cols(), weights.mul(weights.colSum().reciprocal()).transpose());
        }
    }

    @VectorKernel
    static void layerNormRows(Tensor x, Tensor weight, Tensor bias, double eps, Tensor y, Range rows) {
        Range cols = x.cols();
        Tile normal = TileFunctions.layerNorm(x.load(rows, cols), eps);
        y.store(rows, cols, normal.mul(weight.loadAsRow(cols)).add(bias.loadAsRow(cols)));
    }

    @VectorKernel
    static void rmsNormRows(Tensor x, Tensor weight, double eps, Tensor y, Range rows) {
        Range cols = x.cols();
        y.store(rows, cols, TileFunctions.rmsNorm(x.load(rows, cols), eps).mul(weight.loadAsRow(cols)));
    }

    private static Tensor orOnes(@Nullable Tensor weight, Tensor input) {
        if (weight == null) {
            Tensor ones = Tensor.zeros(lastAxis(input).size());
            ones.fill(1);
            return ones;
        }
        require(weight.ndim() == 1, "'weight' must be a vector");
        same(weight.axis(0), lastAxis(input));
        return weight;
    }

    private static Tensor orZeros(@Nullable Tensor bias, Tensor input) {
        if (bias == null) {
            return Tensor.zeros(lastAxis(input).size());
        }
        require(bias.ndim() == 1, "'bias' must be a vector");
        same(bias.axis(0), lastAxis(input));
        return bias;
    }
}
