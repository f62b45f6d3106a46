package io.tilewright.benchmarks.suites;

import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.gridSum;
import static io.tilewright.Kernels.range;

import io.tilewright.DoubleTile;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Work;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Steps of conjugate gradients on Poisson's equation, with the five-point stencil, in doubles. Each matrix has a border
 * of zeros. Both sides make three passes a step, and take each dot product in the pass that makes its operand.
 */
final class ConjugateGradient {
    private static final int STEPS = 10;
    /** The arrays that the three passes read and write. */
    private static final int TRANSFERS = 11;

    record Vectors(Tensor solution, Tensor residual, Tensor direction, Tensor image) {}

    private ConjugateGradient() {}

    static Match match(int inner) {
        int side = inner + 2;
        double[] source = new double[side * side];
        SplittableRandom random = new SplittableRandom(1);
        for (int row = 1; row <= inner; row++) {
            System.arraycopy(random.doubles(inner, -1, 1).toArray(), 0, source, row * side + 1, inner);
        }
        Tensor right = Tensor.wrap(source, side, side);
        Vectors ours = new Vectors(square(side), square(side), square(side), square(side));
        Plain plain = new Plain(side);
        return new Match(
                Contender.of(() -> CompiledConjugateGradient.solve(right, ours), ours.solution()::toArray),
                Map.of("a plain loop", Contender.of(() -> plain.solve(source), Tensor.wrap(plain.solution)::toArray)),
                1e-6,
                new Work.Bytes((long) STEPS * TRANSFERS * Double.BYTES * inner * inner));
    }

    private static Tensor square(int side) {
        return Tensor.wrap(new double[side * side], side, side);
    }

    @HostKernel
    static void solve(Tensor source, Vectors v) {
        Range inner = range(1, source.size(0) - 1);
        v.solution().fill(0);
        v.residual().copyFrom(source);
        v.direction().copyFrom(source);
        double norm = gridSum(inner, rows -> squaredNorm(source, rows, inner));
        for (int step = 0; step < STEPS; step++) {
            double length = norm / gridSum(inner, rows -> applyStencil(v, rows, inner));
            double nextNorm = gridSum(inner, rows -> advance(v, length, rows, inner));
            double kept = nextNorm / norm;
            grid(inner, rows -> turn(v, kept, rows, inner));
            norm = nextNorm;
        }
    }

    @VectorKernel
    static double squaredNorm(Tensor source, Range rows, Range cols) {
        DoubleTile values = source.loadDoubles(rows, cols);
        return values.mul(values).sum();
    }

    @VectorKernel
    static double applyStencil(Vectors v, Range rows, Range cols) {
        Tensor direction = v.direction();
        DoubleTile centre = direction.loadDoubles(rows, cols);
        DoubleTile image = centre.mul(4)
                .sub(direction.loadDoubles(rows.shift(-1), cols))
                .sub(direction.loadDoubles(rows.shift(1), cols))
                .sub(direction.loadDoubles(rows, cols.shift(-1)))
                .sub(direction.loadDoubles(rows, cols.shift(1)));
        v.image().store(rows, cols, image);
        return image.mul(centre).sum();
    }

    @VectorKernel
    static double advance(Vectors v, double length, Range rows, Range cols) {
        v.solution().storeAdd(rows, cols, v.direction().loadDoubles(rows, cols).mul(length));
        DoubleTile residual = v.residual()
                .loadDoubles(rows, cols)
                .sub(v.image().loadDoubles(rows, cols).mul(length));
        v.residual().store(rows, cols, residual);
        return residual.mul(residual).sum();
    }

    @VectorKernel
    static void turn(Vectors v, double kept, Range rows, Range cols) {
        DoubleTile old = v.direction().loadDoubles(rows, cols);
        v.direction().store(rows, cols, old.mul(kept).add(v.residual().loadDoubles(rows, cols)));
    }

    private static final class Plain {
        final double[] solution;
        private final double[] residual;
        private final double[] direction;
        private final double[] image;
        private final int side;

        Plain(int side) {
            this.side = side;
            solution = new double[side * side];
            residual = solution.clone();
            direction = solution.clone();
            image = solution.clone();
        }

        void solve(double[] source) {
            Arrays.fill(solution, 0);
            System.arraycopy(source, 0, residual, 0, source.length);
            System.arraycopy(source, 0, direction, 0, source.length);
            double norm = 0;
            for (double value : source) {
                norm += value * value;
            }
            for (int step = 0; step < STEPS; step++) {
                double nextNorm = advance(norm / applyStencil());
                turn(nextNorm / norm);
                norm = nextNorm;
            }
        }

        private double applyStencil() {
            double dot = 0;
            for (int row = 1; row < side - 1; row++) {
                for (int i = row * side + 1; i < (row + 1) * side - 1; i++) {
                    image[i] = direction[i] * 4
                            - direction[i - side]
                            - direction[i + side]
                            - direction[i - 1]
                            - direction[i + 1];
                    dot += image[i] * direction[i];
                }
            }
            return dot;
        }

        private double advance(double length) {
            double norm = 0;
            for (int i = 0; i < solution.length; i++) {
                solution[i] += direction[i] * length;
                residual[i] -= image[i] * length;
                norm += residual[i] * residual[i];
            }
            return norm;
        }

        private void turn(double kept) {
            for (int i = 0; i < direction.length; i++) {
                direction[i] = direction[i] * kept + residual[i];
            }
        }
    }
}
