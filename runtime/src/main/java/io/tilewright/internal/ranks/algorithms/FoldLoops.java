package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.Conversions;
import io.tilewright.internal.platform.Species;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Every innermost loop of a reduction between ranks. An array that comes without an index is used from its start. */
final class FoldLoops {
    private FoldLoops() {}

    /** The output may be one of the terms. Only for {@code Platform.vectorized()}. */
    static void add(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int count) {
        OnVectors.add(a, aAt, b, bAt, out, outAt, count);
    }

    /** Like {@link #add}, with two outputs. */
    static void addToBoth(
            float[] a,
            int aAt,
            float[] b,
            int bAt,
            float[] first,
            int firstAt,
            float[] second,
            int secondAt,
            int count) {
        OnVectors.addToBoth(a, aAt, b, bAt, first, firstAt, second, secondAt, count);
    }

    /** Both arrays are float[], double[], int[] or long[]. AVG adds. */
    static void combine(ReduceOp reduction, Object total, Object term, int count) {
        if (total instanceof float[] floats) {
            combine(reduction, floats, (float[]) term, count);
        } else if (total instanceof double[] doubles) {
            combine(reduction, doubles, (double[]) term, count);
        } else if (total instanceof int[] ints) {
            combine(reduction, ints, (int[]) term, count);
        } else {
            combine(reduction, (long[]) total, (long[]) term, count);
        }
    }

    private static void combine(ReduceOp reduction, float[] total, float[] term, int count) {
        switch (reduction) {
            case SUM, AVG -> {
                for (int i = 0; i < count; i++) {
                    total[i] += term[i];
                }
            }
            case PROD -> {
                for (int i = 0; i < count; i++) {
                    total[i] *= term[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.min(total[i], term[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.max(total[i], term[i]);
                }
            }
        }
    }

    private static void combine(ReduceOp reduction, double[] total, double[] term, int count) {
        switch (reduction) {
            case SUM, AVG -> {
                for (int i = 0; i < count; i++) {
                    total[i] += term[i];
                }
            }
            case PROD -> {
                for (int i = 0; i < count; i++) {
                    total[i] *= term[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.min(total[i], term[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.max(total[i], term[i]);
                }
            }
        }
    }

    private static void combine(ReduceOp reduction, int[] total, int[] term, int count) {
        switch (reduction) {
            case SUM, AVG -> {
                for (int i = 0; i < count; i++) {
                    total[i] += term[i];
                }
            }
            case PROD -> {
                for (int i = 0; i < count; i++) {
                    total[i] *= term[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.min(total[i], term[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.max(total[i], term[i]);
                }
            }
        }
    }

    private static void combine(ReduceOp reduction, long[] total, long[] term, int count) {
        switch (reduction) {
            case SUM, AVG -> {
                for (int i = 0; i < count; i++) {
                    total[i] += term[i];
                }
            }
            case PROD -> {
                for (int i = 0; i < count; i++) {
                    total[i] *= term[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.min(total[i], term[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    total[i] = Math.max(total[i], term[i]);
                }
            }
        }
    }

    static void divide(Object total, int terms, int count) {
        if (total instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                floats[i] /= (float) terms;
            }
        } else {
            double[] doubles = (double[]) total;
            for (int i = 0; i < count; i++) {
                doubles[i] /= terms;
            }
        }
    }

    /** {@code type} is F16, BF16, I8 or U8. */
    static void widen(DType type, Object from, Object to, int count) {
        if (from instanceof byte[] bytes) {
            int[] ints = (int[]) to;
            int kept = type == DType.U8 ? 0xff : -1;
            for (int i = 0; i < count; i++) {
                ints[i] = bytes[i] & kept;
            }
            return;
        }
        short[] halves = (short[]) from;
        float[] floats = (float[]) to;
        if (type == DType.F16) {
            for (int i = 0; i < count; i++) {
                floats[i] = Float.float16ToFloat(halves[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                floats[i] = Conversions.bfloat16ToFloat(halves[i]);
            }
        }
    }

    /** {@code type} is F16, BF16, I8 or U8. */
    static void narrow(DType type, Object from, Object to, int count) {
        if (from instanceof int[] ints) {
            byte[] bytes = (byte[]) to;
            for (int i = 0; i < count; i++) {
                bytes[i] = (byte) ints[i];
            }
            return;
        }
        float[] floats = (float[]) from;
        short[] halves = (short[]) to;
        if (type == DType.F16) {
            for (int i = 0; i < count; i++) {
                halves[i] = Float.floatToFloat16(floats[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                halves[i] = Conversions.floatToBfloat16(floats[i]);
            }
        }
    }

    /** A class of its own, so that the others load without the Vector API. */
    private static final class OnVectors {
        private static final VectorSpecies<Float> SPECIES = Species.FLOAT;

        private OnVectors() {}

        static void add(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int count) {
            int i = 0;
            for (int bound = SPECIES.loopBound(count); i < bound; i += SPECIES.length()) {
                FloatVector.fromArray(SPECIES, a, aAt + i)
                        .add(FloatVector.fromArray(SPECIES, b, bAt + i))
                        .intoArray(out, outAt + i);
            }
            for (; i < count; i++) {
                out[outAt + i] = a[aAt + i] + b[bAt + i];
            }
        }

        static void addToBoth(
                float[] a,
                int aAt,
                float[] b,
                int bAt,
                float[] first,
                int firstAt,
                float[] second,
                int secondAt,
                int count) {
            int i = 0;
            for (int bound = SPECIES.loopBound(count); i < bound; i += SPECIES.length()) {
                FloatVector sum =
                        FloatVector.fromArray(SPECIES, a, aAt + i).add(FloatVector.fromArray(SPECIES, b, bAt + i));
                sum.intoArray(first, firstAt + i);
                sum.intoArray(second, secondAt + i);
            }
            for (; i < count; i++) {
                float sum = a[aAt + i] + b[bAt + i];
                first[firstAt + i] = sum;
                second[secondAt + i] = sum;
            }
        }
    }
}
