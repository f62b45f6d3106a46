package io.tilewright.internal.matmul;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.tile.Load;
import io.tilewright.internal.tile.TileBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The values on which the fast conversions of thin products could go wrong. */
class NarrowWeightsTest {
    private static final int SIDE = 96;

    @Test
    void halvesMayBeInfiniteOrSubnormal() {
        float[] special = {Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN, 0x1p-24f, -0x3p-20f, 65504};
        Tensor weights = Tensor.zeros(DType.F16, SIDE, SIDE);
        for (int i = 0; i < special.length; i++) {
            weights.set(15 * i, 95 - 19 * i, special[i]);
        }
        for (float activation : new float[] {1, -1e30f, 1e-25f, 0}) {
            check(activation, weights);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Q8_0", "Q4_0"})
    void zerosAddNothingToATinyOrHugeSum(DType type) {
        Tensor floats = Tensor.zeros(SIDE, SIDE);
        for (int i = 0; i < SIDE; i += 2) {
            floats.set(i, i, 1e-4f * (i - 40));
        }
        for (float activation : new float[] {0.1f, 1e38f, 1e-30f, Float.POSITIVE_INFINITY}) {
            check(activation, floats.to(type));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Q8_0", "Q4_0"})
    void aScaleInAFileMayBeInfinite(DType type) {
        Tensor ones = Tensor.zeros(SIDE, SIDE);
        ones.fill(1);
        byte[] bytes = new byte[SIDE * SIDE / 32 * (type == DType.Q8_0 ? 34 : 18)];
        Tensor weights = Tensor.wrap(bytes, type, SIDE, SIDE);
        weights.copyFrom(ones);
        bytes[0] = 0;
        bytes[1] = 0x7c;
        check(1e-9f, weights);
    }

    /** Multiplies one row and five by the weights, in each layout. */
    private static void check(float activation, Tensor weights) {
        for (Tensor b :
                List.of(weights, weights.transpose(), weights.transpose().packed(weights.dtype()))) {
            for (int rows : new int[] {1, 5}) {
                TileBuffer left = new TileBuffer(DType.F32);
                left.allocate(rows, SIDE, null);
                left.fill(activation);
                TileBuffer right = new TileBuffer(DType.F32);
                Load.operand(right, Tensors.view(b), 0, SIDE, 0, SIDE, null);
                TileBuffer product = new TileBuffer(DType.F32);
                product.allocate(rows, SIDE, null);
                new Matmul().multiply(product, left, false, right, false, false);
                for (int j = 0; j < SIDE; j++) {
                    double sum = 0;
                    for (int k = 0; k < SIDE; k++) {
                        sum += (double) activation * b.get(k, j);
                    }
                    float expected = (float) sum;
                    float tolerance = Float.isFinite(expected) ? 1e-5f * Math.abs(expected) : 0;
                    assertEquals(
                            expected, ((float[]) product.data)[j], tolerance, b + ", " + rows + " rows, column " + j);
                }
            }
        }
    }
}
