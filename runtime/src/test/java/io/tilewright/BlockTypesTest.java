package io.tilewright;

import static io.tilewright.DType.Q4_0;
import static io.tilewright.DType.Q8_0;
import static io.tilewright.Kernels.range;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.testing.RandomBlocks;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockTypesTest {
    private static final List<DType> TYPES = List.of(Q8_0, Q4_0);

    private final Random random = new Random(17);

    @Test
    void bytesMeanTheSameWhereverTheyLie(@TempDir Path folder) throws IOException {
        for (DType type : TYPES) {
            byte[] bytes = RandomBlocks.bytes(random, type, 5 * 96);
            byte[] padded = new byte[bytes.length + 3];
            System.arraycopy(bytes, 0, padded, 3, bytes.length);
            MemorySegment inArray = MemorySegment.ofArray(padded).asSlice(3);
            try (Arena arena = Arena.ofConfined();
                    FileChannel file = FileChannel.open(Files.write(folder.resolve(type.name()), padded))) {
                for (MemorySegment memory : List.of(
                        MemorySegment.ofArray(bytes),
                        inArray,
                        inArray.asReadOnly(),
                        arena.allocate(bytes.length).copyFrom(inArray),
                        file.map(FileChannel.MapMode.READ_ONLY, 3, bytes.length, arena))) {
                    Tensor tensor = Tensor.wrap(memory, type, 5, 96);
                    float[] expected = decode(type, bytes);
                    assertArrayEquals(expected, tensor.toArray());
                    assertEquals(expected[2 * 96 + 51], tensor.get(2, 51));
                    assertEquals(expected[4 * 96 + 15], tensor.transpose().getDouble(15, 4));
                }
            }
        }
    }

    private static float[] decode(DType type, byte[] bytes) {
        int size = type == Q8_0 ? 34 : 18;
        float[] values = new float[bytes.length / size * 32];
        for (int i = 0; i < values.length; i++) {
            int block = i / 32 * size;
            float scale = Float.float16ToFloat((short) (Byte.toUnsignedInt(bytes[block]) + 256 * bytes[block + 1]));
            int code = type == Q8_0
                    ? bytes[block + 2 + i % 32]
                    : ((bytes[block + 2 + i % 16] >> (i % 32 / 16 * 4)) & 15) - 8;
            values[i] = scale * code;
        }
        return values;
    }

    @Test
    void quantizingFollowsTheRulesForTiesAndExtremes() {
        assertEquals(
                "003c" + "7f01ff03fd00" + "00".repeat(26),
                quantized(Q8_0, 127, 0.5f, -0.5f, 2.5f, -2.5f, Math.nextDown(0.5f)));
        // The first extreme gets the nibble 0, and an equal one of the other sign is clipped to 15.
        assertEquals("003c" + "808f8988" + "88".repeat(12), quantized(Q4_0, -8, 8, 0.5f, -0.5f));
        assertEquals("00bc" + "808f" + "88".repeat(14), quantized(Q4_0, 8, -8));
        // The inverse of these scales overflows.
        assertEquals("00".repeat(34), quantized(Q8_0, 1e-38f));
        assertEquals("0080" + "88".repeat(16), quantized(Q4_0, 1e-38f));
    }

    private static String quantized(DType type, float... first) {
        byte[] block = new byte[type == Q8_0 ? 34 : 18];
        Tensor.wrap(block, type).copyFrom(Tensor.wrap(Arrays.copyOf(first, 32)));
        return HexFormat.of().formatHex(block);
    }

    @Test
    void viewsShowTheSameElementsAsThoseOfFloats() {
        for (DType type : TYPES) {
            Tensor blocks = RandomBlocks.tensor(random, type, 3, 20, 128);
            assertEquals(views(blocks.to(DType.F32)), views(blocks));
            assertArrayEquals(new float[64], Tensor.zeros(type, 2, 32).toArray());
            assertEquals(0, Tensor.zeros(type, 4, 0).transpose().toArray().length);
        }
    }

    private static List<String> views(Tensor stack) {
        Tensor middle = stack.slice(2, range(32, 96));
        return List.of(
                        middle,
                        middle.transpose(),
                        middle.select(1, 7),
                        middle.reshape(60, 2, 32),
                        stack.reshape(30, 256),
                        stack.transpose().slice(2, range(3, 4)))
                .stream()
                .flatMap(
                        view -> List.of(
                                view.toArray(),
                                view.to(DType.F64).to(DType.F32).toArray(),
                                view.to(DType.BF16).toArray())
                                .stream())
                .map(Arrays::toString)
                .toList();
    }

    @Test
    void blocksThatRunTheSameWayAreCopiedAndOthersQuantizedAgain() {
        for (DType type : TYPES) {
            Tensor square = RandomBlocks.tensor(random, type, 64, 64);
            assertArrayEquals(square.toArray(), square.to(type).toArray());
            Tensor turned = Tensor.zeros(type, 64, 64).transpose();
            turned.copyFrom(square.transpose());
            assertArrayEquals(square.transpose().toArray(), turned.toArray());

            float[] again = square.transpose().to(DType.F32).to(type).toArray();
            assertArrayEquals(again, square.transpose().to(type).toArray());
            square.copyFrom(square.transpose());
            assertArrayEquals(again, square.toArray());

            float[] first = square.slice(1, range(32)).slice(0, range(63)).toArray();
            Tensor shifted = square.slice(1, range(32)).slice(0, range(1, 64));
            shifted.copyFrom(square.slice(1, range(32)).slice(0, range(63)));
            assertArrayEquals(first, shifted.toArray());
        }
    }

    @Test
    void aValueThatNoBlockHoldsLeavesTheTargetAsItWas() {
        for (DType type : TYPES) {
            Tensor target = RandomBlocks.tensor(random, type, 40, 320);
            float[] before = target.toArray();
            Tensor source = Tensor.zeros(40, 320);
            List<String> causes = List.of("NaN", "an infinity", "scale would overflow");
            float[] values = {Float.NaN, Float.POSITIVE_INFINITY, -9e6f};
            for (int i = 0; i < values.length; i++) {
                source.set(39, 319, values[i]);
                refuses(causes.get(i), () -> target.copyFrom(source));
                assertArrayEquals(before, target.toArray());
            }
        }
    }

    @Test
    void whatWouldCutOrChangePartOfABlockIsRefused() {
        Tensor matrix = Tensor.zeros(Q8_0, 4, 64);
        refuses("no whole number of Q8_0 blocks, which have 34 bytes", () -> Tensor.wrap(new byte[32], Q8_0, 32));
        refuses(
                "no whole number of Q4_0 blocks",
                () -> Tensor.wrap(Arena.ofAuto().allocate(34), Q4_0));
        refuses("holds 64, in blocks of 18 bytes", () -> Tensor.wrap(new byte[36], Q4_0, 3, 32));
        refuses("must be a multiple", () -> Tensor.wrap(new byte[36], Q4_0, 4, 16));
        refuses("must be a multiple", () -> Tensor.zeros(Q8_0, 32, 33));
        refuses("must be a multiple", () -> Tensor.zeros(32, 8).to(Q4_0));
        refuses("would cut a block", () -> matrix.slice(1, range(8, 40)));
        refuses("would cut a block", () -> matrix.transpose().select(0, 0));
        refuses("would cut a block", () -> matrix.reshape(16, 16));
        refuses("set cannot write", () -> matrix.set(0, 0, 1));
        refuses("fill cannot write", () -> matrix.fill(0));
        refuses("holds Q8_0", () -> matrix.getInt(0, 0));
    }

    private static void refuses(String words, Runnable action) {
        contains(assertThrows(KernelException.class, action::run).getMessage(), words);
    }
}
