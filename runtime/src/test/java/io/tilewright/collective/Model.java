package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** The sequential meaning of the collectives. It computes in long or double, which hold any element exactly. */
final class Model {
    private Model() {}

    static boolean isInteger(DType type) {
        return type == DType.I8 || type == DType.U8 || type == DType.I32 || type == DType.I64;
    }

    /** Random values that use all of the type's bits, so that integers wrap and the order of a sum shows. */
    static Tensor values(long seed, DType type, int... shape) {
        SplittableRandom random = new SplittableRandom(seed);
        int count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        if (isInteger(type)) {
            return Tensor.wrap(
                            random.longs(count).map(value -> wrap(value, type)).toArray(), shape)
                    .to(type);
        }
        double[] rare = {Double.NaN, Double.POSITIVE_INFINITY, -0.0, 0.0};
        double[] values = new double[count];
        Arrays.setAll(
                values, _ -> random.nextInt(200) == 0 ? rare[random.nextInt(rare.length)] : random.nextGaussian());
        return Tensor.wrap(values, shape).to(type);
    }

    static Tensor part(Tensor whole, int axis, int index, int parts) {
        return whole.slice(axis, range(whole.size(axis)).part(index, parts));
    }

    static Tensor fold(ReduceOp op, int ranks, IntFunction<Tensor> terms) {
        Tensor first = terms.apply(0);
        DType type = first.dtype();
        if (isInteger(type)) {
            long[] total = longs(first);
            for (int rank = 1; rank < ranks; rank++) {
                long[] term = longs(terms.apply(rank));
                Arrays.setAll(total, i -> wrap(combine(op, total[i], term[i]), type));
            }
            return Tensor.wrap(total, first.shape()).to(type);
        }
        double[] total = doubles(first);
        for (int rank = 1; rank < ranks; rank++) {
            double[] term = doubles(terms.apply(rank));
            Arrays.setAll(total, i -> round(combine(op, total[i], term[i]), type));
        }
        if (op == ReduceOp.AVG) {
            Arrays.setAll(total, i -> round(total[i] / ranks, type));
        }
        return Tensor.wrap(total, first.shape()).to(type);
    }

    static void assertHolds(Tensor expected, Tensor actual) {
        assertArrayEquals(expected.shape(), actual.shape());
        assertEquals(expected.dtype(), actual.dtype());
        if (isInteger(expected.dtype())) {
            assertArrayEquals(longs(expected), longs(actual));
        } else {
            assertArrayEquals(doubles(expected), doubles(actual));
        }
    }

    private static long combine(ReduceOp op, long a, long b) {
        return switch (op) {
            case SUM, AVG -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    private static double combine(ReduceOp op, double a, double b) {
        return switch (op) {
            case SUM, AVG -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    /** One operation on floats, done in double and rounded to float, gives the bits of float arithmetic. */
    private static double round(double value, DType type) {
        return type == DType.F64 ? value : (float) value;
    }

    private static long wrap(long value, DType type) {
        return switch (type) {
            case I8 -> (byte) value;
            case U8 -> value & 0xff;
            case I32 -> (int) value;
            default -> value;
        };
    }

    private static long[] longs(Tensor tensor) {
        long[] values = new long[count(tensor)];
        Tensor.wrap(values, tensor.shape()).copyFrom(tensor);
        return values;
    }

    private static double[] doubles(Tensor tensor) {
        double[] values = new double[count(tensor)];
        Tensor.wrap(values, tensor.shape()).copyFrom(tensor);
        return values;
    }

    static int count(Tensor tensor) {
        return Arrays.stream(tensor.shape()).reduce(1, (a, b) -> a * b);
    }
}
