package io.tilewright.internal.matmul;

import static io.tilewright.internal.platform.Species.FLOAT;

import io.tilewright.internal.memory.PanelLayout;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The loops around the microkernels, in vectors. A ragged end overlaps the vector before it instead of using a mask. */
final class VectorLoops extends Loops {
    static final int MOST_LANES = 16;

    private static final int LANES = FLOAT.length();

    @Override
    void fillPanel(float[] source, int from, int rowStride, int rows, float[] target, int to) {
        for (int i = 0, at = from; i < rows; i++, at += rowStride) {
            int row = to + i * PanelLayout.WIDTH;
            FloatVector first = FloatVector.fromArray(FLOAT, source, at);
            FloatVector second = FloatVector.fromArray(FLOAT, source, at + LANES);
            first.intoArray(target, row);
            second.intoArray(target, row + LANES);
            if (PanelLayout.WIDTH == 4 * LANES) {
                FloatVector.fromArray(FLOAT, source, at + 2 * LANES).intoArray(target, row + 2 * LANES);
                FloatVector.fromArray(FLOAT, source, at + 3 * LANES).intoArray(target, row + 3 * LANES);
            }
        }
    }

    @Override
    void copyRows(
            float[] source, int from, int rowStride, float[] target, int to, int targetStride, int rows, int cols) {
        if (cols < LANES || cols > PanelLayout.WIDTH) {
            super.copyRows(source, from, rowStride, target, to, targetStride, rows, cols);
            return;
        }
        for (int col = 0; col < cols; col += LANES) {
            int j = Math.min(col, cols - LANES);
            for (int i = 0; i < rows; i++) {
                FloatVector.fromArray(FLOAT, source, from + i * rowStride + j)
                        .intoArray(target, to + i * targetStride + j);
            }
        }
    }

    @Override
    void copyColumns(
            float[] source, int from, int colStride, float[] target, int to, int targetStride, int rows, int cols) {
        int side = Transposes.SIDE;
        if (side == 0 || rows < side || cols < side) {
            super.copyColumns(source, from, colStride, target, to, targetStride, rows, cols);
            return;
        }
        for (int col = 0; col < cols; col += side) {
            int j = Math.min(col, cols - side);
            for (int row = 0; row < rows; row += side) {
                int i = Math.min(row, rows - side);
                Transposes.square(
                        source, from + j * colStride + i, colStride, target, to + i * targetStride + j, targetStride);
            }
        }
    }

    @Override
    void addDots(
            float[] x,
            int xAt,
            float[] matrix,
            int at,
            int stride,
            int count,
            int length,
            float[] y,
            int yAt,
            int yStride) {
        if (length < LANES) {
            super.addDots(x, xAt, matrix, at, stride, count, length, y, yAt, yStride);
        } else {
            addLongDots(x, xAt, matrix, at, stride, count, length, y, yAt, yStride);
        }
    }

    private static void addLongDots(
            float[] x,
            int xAt,
            float[] matrix,
            int at,
            int stride,
            int count,
            int length,
            float[] y,
            int yAt,
            int yStride) {
        int at1 = at + Math.min(1, count - 1) * stride;
        int at2 = at + Math.min(2, count - 1) * stride;
        int at3 = at + (count - 1) * stride;
        // The sums start with the last vector, less the lanes that the loop covers.
        int last = length - LANES;
        VectorMask<Float> covered = LaneBits.POSITIONS.lt(-length & (LANES - 1));
        FloatVector zero = FloatVector.zero(FLOAT);
        FloatVector values = FloatVector.fromArray(FLOAT, x, xAt + last);
        FloatVector sum0 =
                values.mul(FloatVector.fromArray(FLOAT, matrix, at + last)).blend(zero, covered);
        FloatVector sum1 =
                values.mul(FloatVector.fromArray(FLOAT, matrix, at1 + last)).blend(zero, covered);
        FloatVector sum2 =
                values.mul(FloatVector.fromArray(FLOAT, matrix, at2 + last)).blend(zero, covered);
        FloatVector sum3 =
                values.mul(FloatVector.fromArray(FLOAT, matrix, at3 + last)).blend(zero, covered);
        for (int k = 0; k < last; k += LANES) {
            values = FloatVector.fromArray(FLOAT, x, xAt + k);
            sum0 = values.fma(FloatVector.fromArray(FLOAT, matrix, at + k), sum0);
            sum1 = values.fma(FloatVector.fromArray(FLOAT, matrix, at1 + k), sum1);
            sum2 = values.fma(FloatVector.fromArray(FLOAT, matrix, at2 + k), sum2);
            sum3 = values.fma(FloatVector.fromArray(FLOAT, matrix, at3 + k), sum3);
        }
        // reduceLanes adds in another order once compiled. This leaves sum i in lane i, always in the same order.
        FloatVector low = sum0.blend(sum1, LaneBits.BIT_0)
                .add(sum1.blend(sum0, LaneBits.BIT_0).rearrange(LaneBits.FLIP_0));
        FloatVector high = sum2.blend(sum3, LaneBits.BIT_0)
                .add(sum3.blend(sum2, LaneBits.BIT_0).rearrange(LaneBits.FLIP_0));
        FloatVector sums = low.blend(high, LaneBits.BIT_1)
                .add(high.blend(low, LaneBits.BIT_1).rearrange(LaneBits.FLIP_1));
        if (LANES > 4) {
            sums = sums.add(sums.rearrange(LaneBits.FLIP_2));
        }
        if (LANES > 8) {
            sums = sums.add(sums.rearrange(LaneBits.FLIP_3));
        }
        addFirst(count, sums.lane(0), sums.lane(1), sums.lane(2), sums.lane(3), y, yAt, yStride);
    }

    @Override
    void addRow(float scale, float[] matrix, int at, int length, float[] y, int yAt) {
        int whole = length & -LANES;
        FloatVector x = FloatVector.broadcast(FLOAT, scale);
        for (int j = 0; j < whole; j += LANES) {
            x.fma(FloatVector.fromArray(FLOAT, matrix, at + j), FloatVector.fromArray(FLOAT, y, yAt + j))
                    .intoArray(y, yAt + j);
        }
        super.addRow(scale, matrix, at + whole, length - whole, y, yAt + whole);
    }

    @Override
    void addEightRows(float[] x, int xAt, float[] matrix, int at, int stride, int length, float[] y, int yAt) {
        int whole = length & -LANES;
        addEightRowsOfVectors(x, xAt, matrix, at, stride, whole, y, yAt);
        if (whole < length) {
            super.addEightRows(x, xAt, matrix, at + whole, stride, length - whole, y, yAt + whole);
        }
    }

    private static void addEightRowsOfVectors(
            float[] x, int xAt, float[] matrix, int at, int stride, int length, float[] y, int yAt) {
        FloatVector x0 = FloatVector.broadcast(FLOAT, x[xAt]);
        FloatVector x1 = FloatVector.broadcast(FLOAT, x[xAt + 1]);
        FloatVector x2 = FloatVector.broadcast(FLOAT, x[xAt + 2]);
        FloatVector x3 = FloatVector.broadcast(FLOAT, x[xAt + 3]);
        FloatVector x4 = FloatVector.broadcast(FLOAT, x[xAt + 4]);
        FloatVector x5 = FloatVector.broadcast(FLOAT, x[xAt + 5]);
        FloatVector x6 = FloatVector.broadcast(FLOAT, x[xAt + 6]);
        FloatVector x7 = FloatVector.broadcast(FLOAT, x[xAt + 7]);
        int at1 = at + stride, at2 = at1 + stride, at3 = at2 + stride, at4 = at3 + stride;
        int at5 = at4 + stride, at6 = at5 + stride, at7 = at6 + stride;
        for (int j = 0; j < length; j += LANES) {
            FloatVector sum = FloatVector.fromArray(FLOAT, y, yAt + j);
            sum = x0.fma(FloatVector.fromArray(FLOAT, matrix, at + j), sum);
            sum = x1.fma(FloatVector.fromArray(FLOAT, matrix, at1 + j), sum);
            sum = x2.fma(FloatVector.fromArray(FLOAT, matrix, at2 + j), sum);
            sum = x3.fma(FloatVector.fromArray(FLOAT, matrix, at3 + j), sum);
            sum = x4.fma(FloatVector.fromArray(FLOAT, matrix, at4 + j), sum);
            sum = x5.fma(FloatVector.fromArray(FLOAT, matrix, at5 + j), sum);
            sum = x6.fma(FloatVector.fromArray(FLOAT, matrix, at6 + j), sum);
            sum = x7.fma(FloatVector.fromArray(FLOAT, matrix, at7 + j), sum);
            sum.intoArray(y, yAt + j);
        }
    }
}
