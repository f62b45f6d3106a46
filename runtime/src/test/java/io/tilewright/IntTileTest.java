package io.tilewright;

import static io.tilewright.Fixtures.fails;
import static io.tilewright.Fixtures.holds;
import static io.tilewright.Fixtures.indices;
import static io.tilewright.Fixtures.intRow;
import static io.tilewright.Fixtures.row;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.where;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.util.List;
import org.junit.jupiter.api.Test;

class IntTileTest {

    private static final int MIN = Integer.MIN_VALUE;
    private static final int MAX = Integer.MAX_VALUE;

    @Test
    void bitOperationsAreJavas() {
        IntTile a = intRow(-6, 5, MIN);
        holds(a.and(3), 2, 1, 0);
        holds(a.or(intRow(1, 2, 3)).xor(1), -6, 6, MIN + 2);
        holds(a.shiftLeft(33), -12, 10, 0);
        holds(a.shiftRight(1), -3, 2, MIN / 2);
        holds(a.shiftRightUnsigned(-1), 1, 0, 1);
        holds(a.not(), 5, -6, MAX);
        holds(a.neg().abs(), 6, 5, MIN);
        holds(a.bitCount(), 30, 2, 1);
        holds(where(a.lt(0), 7, a), 7, 5, 7);
    }

    @Test
    void bitsSurviveAsFloats() {
        holds(row(1, -0f).toBits(), 0x3f80_0000, MIN);
        holds(intRow(0x7fc0_1234, 1).bitsToFloat().transpose().toBits(), 0x7fc0_1234, 1);
    }

    @Test
    void sumsWrapAndEmptyExtremesAreTheTypesLimits() {
        assertEquals(MIN + 1, intRow(MAX, 1, 1).sum());
        holds(intRow(MAX, 1, 1).rowCumSum(), MAX, MIN, MIN + 1);
        holds(indices(3, -4, 16_777_217).colMax(), 16_777_217);
        holds(intRow().rowMax(), MIN);
        assertEquals(MAX, intRow().min());
    }

    @Test
    void bytesSaturateAndIntsWrap() {
        for (Tensor bytes :
                List.of(Tensor.zeros(DType.U8, 3), Tensor.wrap(Arena.ofAuto().allocate(3), DType.U8))) {
            bytes.store(range(3), intRow(-1, 200, 300));
            holds(bytes.loadIntsAsRow(range(3)), 0, 200, 255);
            bytes.storeAdd(range(3), intRow(MIN, MAX, -55));
            holds(bytes, 0, 255, 200);
            bytes.store(range(3), row(Float.NaN, 128.5f, Float.POSITIVE_INFINITY));
            holds(bytes.loadAsRow(range(3)), 0, 128, 255);
            holds(bytes.to(DType.I8), 0, 127, 127);
        }
        Tensor signed = Tensor.wrap(new byte[] {-100, 100}, DType.I8, 1, 2);
        signed.storeAdd(0, signed.cols(), signed.loadInts(0, signed.cols()));
        holds(signed, -128, 127);
        Tensor wide = Tensor.wrap(new int[] {MAX});
        wide.storeAdd(range(1), intRow(1));
        assertEquals(MIN, wide.getInt(0));
    }

    @Test
    void unsignedBytesAreWrappedAndConverted() {
        assertEquals(200, Tensor.wrap(new byte[] {(byte) 200}, DType.U8).getInt(0));
        holds(Tensor.wrap(new float[] {-1, 0.5f, 1.5f, 300}).to(DType.U8), 0, 0, 2, 255);
        fails(() -> Tensor.wrap(new byte[4], DType.F32), "byte[]", "F32");
    }
}
