package io.tilewright.benchmarks.suites;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.compare.Match;
import io.tilewright.benchmarks.compare.Suite;
import io.tilewright.benchmarks.compare.Work;
import io.tilewright.benchmarks.kernels.Inputs;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** {@link EverydayKernels} on all kinds of data, each against the plain loop that it replaces. */
public final class EverydaySuite implements Suite {
    private static final int SIDE = 256;
    private static final int COUNT = SIDE * SIDE;

    @Override
    public String name() {
        return "everyday";
    }

    @Override
    public String peer() {
        return "plain Java loops";
    }

    @Override
    public List<Integer> threadCounts() {
        return List.of(1);
    }

    @Override
    public List<Case> cases() {
        return List.of(
                new Case("get and set", _ -> differences()),
                new Case("get by index", _ -> lookUp()),
                new Case("int remainders", _ -> buckets()),
                new Case("from F16", _ -> fromHalves()),
                new Case("to I8", _ -> toBytes()),
                new Case("off the heap", _ -> offHeap()),
                new Case("column-major", _ -> columnMajor()),
                new Case("rows of 3", _ -> lengths()),
                new Case("products of 5x5", _ -> squares()),
                new Case("gathered rows", _ -> pool()),
                new Case("padded loads", _ -> boxFilter()),
                new Case("two stores", _ -> directions()),
                new Case("one distance", _ -> distance()));
    }

    private static Match differences() {
        double[] x = new SplittableRandom(1).doubles(COUNT + 1).toArray();
        double[] plain = new double[COUNT];
        Tensor in = Tensor.wrap(x);
        Tensor out = Tensor.zeros(DType.F64, COUNT);
        return match(16L * COUNT, out, () -> CompiledEverydayKernels.differences(in, out), Tensor.wrap(plain), () -> {
            for (int i = 0; i < plain.length; i++) {
                plain[i] = x[i + 1] - x[i];
            }
        });
    }

    private static Match lookUp() {
        float[] table = floats(1, SIDE);
        int[] keys = keys(COUNT, SIDE);
        float[] plain = new float[COUNT];
        Tensor values = Tensor.wrap(table);
        Tensor in = Tensor.wrap(keys);
        Tensor out = Tensor.zeros(COUNT);
        return match(8L * COUNT, out, () -> CompiledEverydayKernels.lookUp(values, in, out), Tensor.wrap(plain), () -> {
            for (int i = 0; i < plain.length; i++) {
                plain[i] = table[keys[i]];
            }
        });
    }

    private static Match buckets() {
        int[] keys = keys(COUNT, Integer.MAX_VALUE);
        int[] plain = new int[COUNT];
        Tensor in = Tensor.wrap(keys);
        Tensor out = Tensor.zeros(DType.I32, COUNT);
        return match(8L * COUNT, out, () -> CompiledEverydayKernels.buckets(in, out), Tensor.wrap(plain), () -> {
            for (int i = 0; i < plain.length; i++) {
                plain[i] = keys[i] * 31 % 1000;
            }
        });
    }

    private static Match fromHalves() {
        short[] halves = new short[COUNT];
        float[] plain = new float[COUNT];
        Tensor in = Tensor.wrap(halves, DType.F16, SIDE, SIDE);
        in.copyFrom(Inputs.gaussian(1, SIDE, SIDE));
        return rescaling(6L * COUNT, in, Tensor.zeros(SIDE, SIDE), Tensor.wrap(plain), () -> {
            for (int i = 0; i < plain.length; i++) {
                plain[i] = Float.float16ToFloat(halves[i]) * 3 + 1;
            }
        });
    }

    private static Match toBytes() {
        float[] x = floats(1, COUNT);
        byte[] plain = new byte[COUNT];
        return rescaling(
                5L * COUNT, Tensor.wrap(x, SIDE, SIDE), Tensor.zeros(DType.I8, SIDE, SIDE), Tensor.wrap(plain), () -> {
                    for (int i = 0; i < plain.length; i++) {
                        plain[i] = (byte) Math.clamp((int) Math.rint(x[i] * 3 + 1), -128, 127);
                    }
                });
    }

    private static Match offHeap() {
        MemorySegment x = Arena.ofAuto().allocateFrom(JAVA_FLOAT, floats(1, COUNT));
        float[] plain = new float[COUNT];
        return rescaling(
                8L * COUNT, Tensor.wrap(x, DType.F32, SIDE, SIDE), Tensor.zeros(SIDE, SIDE), Tensor.wrap(plain), () -> {
                    for (int i = 0; i < plain.length; i++) {
                        plain[i] = x.getAtIndex(JAVA_FLOAT, i) * 3 + 1;
                    }
                });
    }

    private static Match columnMajor() {
        float[] x = floats(1, COUNT);
        float[] plain = new float[COUNT];
        return rescaling(
                8L * COUNT,
                Tensor.wrap(x, SIDE, SIDE).transpose(),
                Tensor.zeros(SIDE, SIDE).transpose(),
                Tensor.wrap(plain, SIDE, SIDE).transpose(),
                () -> {
                    for (int i = 0; i < plain.length; i++) {
                        plain[i] = x[i] * 3 + 1;
                    }
                });
    }

    private static Match lengths() {
        float[] p = floats(1, 3 * COUNT);
        float[] plain = new float[COUNT];
        Tensor in = Tensor.wrap(p, COUNT, 3);
        Tensor out = Tensor.zeros(COUNT);
        return match(16L * COUNT, out, () -> CompiledEverydayKernels.lengths(in, out), Tensor.wrap(plain), () -> {
            for (int i = 0, at = 0; i < plain.length; i++, at += 3) {
                plain[i] = (float) Math.sqrt(p[at] * p[at] + p[at + 1] * p[at + 1] + p[at + 2] * p[at + 2]);
            }
        });
    }

    private static Match squares() {
        int n = 5;
        float[] stack = floats(1, SIDE * n * n);
        float[] plain = new float[stack.length];
        Tensor in = Tensor.wrap(stack, SIDE, n, n);
        Tensor out = Tensor.zeros(SIDE, n, n);
        return match(8L * stack.length, out, () -> CompiledEverydayKernels.squares(in, out), Tensor.wrap(plain), () -> {
            for (int first = 0; first < stack.length; first += n * n) {
                for (int row = first; row < first + n * n; row += n) {
                    for (int col = 0; col < n; col++) {
                        float sum = 0;
                        for (int k = 0; k < n; k++) {
                            sum += stack[row + k] * stack[first + k * n + col];
                        }
                        plain[row + col] = sum;
                    }
                }
            }
        });
    }

    private static Match pool() {
        float[] table = floats(1, COUNT);
        int[] keys = keys(100, SIDE);
        float[] plain = new float[SIDE];
        Tensor rows = Tensor.wrap(table, SIDE, SIDE);
        Tensor in = Tensor.wrap(keys);
        Tensor out = Tensor.zeros(SIDE);
        return match(
                4L * SIDE * keys.length,
                out,
                () -> CompiledEverydayKernels.pool(rows, in, out),
                Tensor.wrap(plain),
                () -> {
                    Arrays.fill(plain, 0);
                    for (int key : keys) {
                        for (int col = 0; col < SIDE; col++) {
                            plain[col] += table[key * SIDE + col];
                        }
                    }
                });
    }

    private static Match boxFilter() {
        float[] image = floats(1, COUNT);
        float[] plain = new float[COUNT];
        Tensor in = Tensor.wrap(image, SIDE, SIDE);
        Tensor out = Tensor.zeros(SIDE, SIDE);
        return match(8L * COUNT, out, () -> CompiledEverydayKernels.boxFilter(in, out), Tensor.wrap(plain), () -> {
            for (int i = 0; i < COUNT; i++) {
                plain[i] = boxAround(image, i / SIDE, i % SIDE);
            }
        });
    }

    private static float boxAround(float[] image, int row, int col) {
        float sum = 0;
        for (int i = Math.max(row - 1, 0); i <= Math.min(row + 1, SIDE - 1); i++) {
            for (int j = Math.max(col - 1, 0); j <= Math.min(col + 1, SIDE - 1); j++) {
                sum += image[i * SIDE + j];
            }
        }
        return sum;
    }

    private static Match directions() {
        float[] xs = floats(1, COUNT);
        float[] ys = floats(2, COUNT);
        float[] plain = new float[2 * COUNT];
        Tensor across = Tensor.wrap(xs);
        Tensor up = Tensor.wrap(ys);
        Tensor out = Tensor.zeros(2, COUNT);
        return match(
                16L * COUNT, out, () -> CompiledEverydayKernels.directions(across, up, out), Tensor.wrap(plain), () -> {
                    for (int i = 0; i < COUNT; i++) {
                        float length = (float) Math.sqrt(xs[i] * xs[i] + ys[i] * ys[i]);
                        plain[i] = xs[i] / length;
                        plain[COUNT + i] = ys[i] / length;
                    }
                });
    }

    private static Match distance() {
        float[] a = floats(1, SIDE);
        float[] b = floats(2, SIDE);
        float[] ours = new float[1];
        float[] plain = new float[1];
        Tensor from = Tensor.wrap(a);
        Tensor to = Tensor.wrap(b);
        return match(
                8L * SIDE,
                Tensor.wrap(ours),
                () -> ours[0] = CompiledEverydayKernels.squaredDistance(from, to),
                Tensor.wrap(plain),
                () -> {
                    float sum = 0;
                    for (int i = 0; i < a.length; i++) {
                        sum += (a[i] - b[i]) * (a[i] - b[i]);
                    }
                    plain[0] = sum;
                });
    }

    private static Match rescaling(long bytes, Tensor in, Tensor out, Tensor plain, Runnable loop) {
        return match(bytes, out, () -> CompiledEverydayKernels.rescale(in, out), plain, loop);
    }

    private static Match match(long bytes, Tensor ours, Runnable kernel, Tensor plain, Runnable loop) {
        return new Match(
                Contender.of(kernel, ours::toArray),
                Map.of("a plain loop", Contender.of(loop, plain::toArray)),
                1e-5,
                new Work.Bytes(bytes));
    }

    private static float[] floats(int seed, int count) {
        return Inputs.gaussian(seed, count).toArray();
    }

    private static int[] keys(int count, int bound) {
        return new SplittableRandom(2).ints(count, 0, bound).toArray();
    }
}
