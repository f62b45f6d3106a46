package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.tilewright.DType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The bytes of one block of Q8_0 or Q4_0, as GGUF has them: a little-endian F16 scale, and then the codes. */
public final class BlockFormat {
    /** The elements in a block. */
    public static final int LENGTH = 32;

    public static final int SCALE_BYTES = 2;

    private static final int HALF = LENGTH / 2;

    /** The nibble that stands for zero. */
    private static final int BIAS = 8;

    private BlockFormat() {}

    /** The bytes in a block. */
    public static int bytes(DType type) {
        return SCALE_BYTES + (type == DType.Q8_0 ? LENGTH : HALF);
    }

    /** An element's value, which a float holds exactly. */
    static float element(Storage memory, long index) {
        if (memory.hasBlocksInPanels()) {
            return BlockPanels.element(memory, index);
        }
        long block = index - index % LENGTH;
        int position = (int) (index % LENGTH);
        float scale = Float.float16ToFloat((short) ((read(memory, block, 0) & 0xff) | read(memory, block, 1) << 8));
        if (memory.type() == DType.Q8_0) {
            return scale * read(memory, block, SCALE_BYTES + position);
        }
        int pair = read(memory, block, SCALE_BYTES + position % HALF);
        return scale * (((position < HALF ? pair : pair >> 4) & 0xf) - BIAS);
    }

    /** Whether a block can hold this value: it is finite, and so is the scale that it needs. */
    static boolean holds(DType type, float value) {
        return Float.isFinite(Float.float16ToFloat(Float.floatToFloat16(step(type, value))));
    }

    /** Writes the block for {@link #LENGTH} adjacent values, all of which it {@linkplain #holds holds}. */
    static void encode(DType type, float[] values, int at, byte[] block, int blockAt) {
        float step = step(type, extreme(values, at));
        float inverse = Float.isFinite(1 / step) ? 1 / step : 0;
        short scale = Float.floatToFloat16(step);
        block[blockAt] = (byte) scale;
        block[blockAt + 1] = (byte) (scale >> 8);
        int codes = blockAt + SCALE_BYTES;
        if (type == DType.Q8_0) {
            for (int j = 0; j < LENGTH; j++) {
                block[codes + j] = (byte) roundHalfAway(values[at + j] * inverse);
            }
        } else {
            for (int j = 0; j < HALF; j++) {
                block[codes + j] =
                        (byte) (nibble(values[at + j] * inverse) | nibble(values[at + j + HALF] * inverse) << 4);
            }
        }
    }

    /** Writes blocks of positive zeros. In Q4_0, bytes of zero would be negative ones. */
    static void zero(Storage memory, long first, long count) {
        int size = bytes(memory.type());
        byte[] block = new byte[size];
        Arrays.fill(block, SCALE_BYTES, size, (byte) (memory.type() == DType.Q8_0 ? 0 : BIAS << 4 | BIAS));
        MemorySegment run = memory.segment().asSlice(memory.byteOffset(first), DTypes.bytes(memory.type(), count));
        MemorySegment.copy(block, 0, run, JAVA_BYTE, 0, count == 0 ? 0 : size);
        for (long done = size; done < run.byteSize(); done *= 2) {
            MemorySegment.copy(run, 0, run, done, Math.min(done, run.byteSize() - done));
        }
    }

    private static byte read(Storage memory, long block, int offset) {
        return memory.array() instanceof byte[] bytes
                ? bytes[memory.arrayIndex(block) + offset]
                : memory.segment().get(JAVA_BYTE, memory.byteOffset(block) + offset);
    }

    /** The scale, before it is rounded to F16, of a block whose element of largest magnitude is {@code extreme}. */
    private static float step(DType type, float extreme) {
        return type == DType.Q8_0 ? Math.abs(extreme) / Byte.MAX_VALUE : extreme / -BIAS;
    }

    /** The first element of largest magnitude. */
    private static float extreme(float[] values, int at) {
        int largest = 0;
        for (int j = 0; j < LENGTH; j++) {
            largest = Math.max(largest, magnitudeBits(values[at + j]));
        }
        int first = at;
        while (magnitudeBits(values[first]) != largest) {
            first++;
        }
        return values[first];
    }

    /** These order as magnitudes do, with NaN last. */
    static int magnitudeBits(float value) {
        return Float.floatToRawIntBits(value) & Integer.MAX_VALUE;
    }

    private static int roundHalfAway(float value) {
        // Adding a whole half would round the float just below one up.
        return (int) (value + Math.copySign(Math.nextDown(0.5f), value));
    }

    private static int nibble(float scaled) {
        return Math.min(0xf, (int) (scaled + (BIAS + 0.5f)));
    }
}
