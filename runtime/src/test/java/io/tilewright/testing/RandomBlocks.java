package io.tilewright.testing;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.Random;

/** Blocks with random codes and scales, which no quantizer would choose. */
public final class RandomBlocks {
    private RandomBlocks() {}

    public static Tensor tensor(Random random, DType type, int... shape) {
        return Tensor.wrap(bytes(random, type, Arrays.stream(shape).reduce(1, Math::multiplyExact)), type, shape);
    }

    public static byte[] bytes(Random random, DType type, int count) {
        int size = type == DType.Q8_0 ? 34 : 18;
        byte[] bytes = new byte[count / 32 * size];
        random.nextBytes(bytes);
        for (int block = 0; block < bytes.length; block += size) {
            bytes[block + 1] &= (byte) 0xbf; // A scale below 2, and so finite.
        }
        return bytes;
    }
}
