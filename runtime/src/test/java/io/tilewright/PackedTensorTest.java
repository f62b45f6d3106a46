package io.tilewright;

import static io.tilewright.Fixtures.fails;
import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackedTensorTest {
    @ParameterizedTest
    @EnumSource(names = {"F32", "F64", "F16", "BF16", "I8", "Q8_0", "Q4_0"})
    void aStackHoldsWhatToGivesItsColumns(DType type) {
        Tensor stack = fractions(2, 3, 70, 96);
        Tensor expected = stack.to(type).transpose();
        Tensor packed = stack.transpose().packed(type);
        assertEquals(type, packed.dtype());
        assertArrayEquals(expected.shape(), packed.shape());
        assertSameValues(expected, packed);
        assertSameValues(expected, expected.packed(type));
        assertSameValues(expected, packed.packed(type));
        assertSameValues(expected, packed.packed(DType.F64).packed(DType.F32));
        assertSameValues(expected.select(1, 2), packed.select(1, 2));

        Tensor matrix = packed.select(0, 1).select(0, 2);
        Tensor model = expected.select(0, 1).select(0, 2);
        assertEquals(model.getDouble(49, 67), matrix.getDouble(49, 67));
        assertEquals(model.getDouble(35, 3), matrix.getDouble(35, 3));
        for (Range rows : matrix.rows().split(47)) {
            for (Range cols : matrix.cols().split(33)) {
                assertEquals(
                        0,
                        matrix.loadDoubles(rows, cols)
                                .sub(model.loadDoubles(rows, cols))
                                .abs()
                                .max());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Q8_0", "Q4_0"})
    void blocksPassThroughPanelsUnchanged(DType type) {
        byte[] before = new byte[21 * 2 * (type == DType.Q8_0 ? 34 : 18)];
        new SplittableRandom(1).nextBytes(before);
        byte[] after = new byte[before.length];
        Tensor packed = Tensor.wrap(before, type, 21, 64).transpose().packed(type);
        Tensor.wrap(after, type, 21, 64).transpose().copyFrom(packed.packed(type));
        assertArrayEquals(before, after);
    }

    @Test
    void blocksThatRunTheOtherWayAreQuantizedAgain() {
        Tensor rows = fractions(64, 32).to(DType.Q4_0);
        Tensor packed = rows.packed(DType.Q4_0);
        assertSameValues(rows.to(DType.F32).packed(DType.Q4_0), packed);
        assertSameValues(packed.to(DType.F32).to(DType.Q4_0), packed.to(DType.Q4_0));
    }

    @Test
    void anEmptyMatrixPacks() {
        assertArrayEquals(
                new int[] {0, 5}, Tensor.zeros(0, 5).packed(DType.Q8_0).shape());
        assertEquals(0, Tensor.zeros(3, 32, 0).packed(DType.Q4_0).select(0, 2).toArray().length);
    }

    @Test
    void namesWhatCannotBePacked() {
        fails(() -> Tensor.zeros(48, 32).packed(DType.Q8_0), "multiple of 32");
        fails(() -> Tensor.zeros(32).packed(DType.F16), "must be a matrix");
        fails(() -> Tensor.zeros(2, 2).packed(DType.U8), "not as U8");
        fails(() -> Tensor.zeros(DType.I32, 2, 2).packed(DType.F64), "holds I32");
        fails(() -> Tensor.zeros(DType.F64, 2, 2).packed(), "holds F64");
        Tensor stack = Tensor.zeros(2, 32, 4).packed(DType.BF16);
        fails(() -> stack.select(1, 0), "packed");
        fails(() -> stack.slice(0, range(1)), "packed");
        fails(() -> stack.select(0, 0).fill(1), "read-only");
    }

    private static Tensor fractions(int... shape) {
        int count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        return Tensor.wrap(new SplittableRandom(2).doubles(count, -9, 9).toArray(), shape)
                .to(DType.F32);
    }

    private static void assertSameValues(Tensor expected, Tensor actual) {
        assertArrayEquals(expected.to(DType.F32).toArray(), actual.to(DType.F32).toArray());
    }
}
