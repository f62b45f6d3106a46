package io.tilewright.benchmarks.measure;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DType;
import io.tilewright.collective.World;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecodingTest {
    private static final LlamaFile.Shape SMALL = new LlamaFile.Shape(2, 6, 3, 96, 101);

    @Test
    void compiledAndShardedRunsAgreeWithThePlainOne() throws IOException {
        for (DType type : Decoding.TYPES) {
            try (LlamaFile file = new LlamaFile(SMALL, type)) {
                float[] plain = Decoding.logitsOfAFewTokens(file, 1, false);
                assertTrue(IntStream.range(0, plain.length).anyMatch(i -> plain[i] > 1));
                assertArrayEquals(plain, Decoding.logitsOfAFewTokens(file, 1, true), 1e-4f, type.name());
                assertArrayEquals(plain, Decoding.logitsOfAFewTokens(file, 2, true), 1e-4f, type.name());
            }
        }
    }

    @Test
    void theCacheStandsForTheTokensBefore() throws IOException {
        try (LlamaFile file = new LlamaFile(SMALL, DType.Q8_0);
                World world = World.threads(1)) {
            Decoder atOnce = new Decoder(file, 0, 1, true);
            Decoder inTurn = new Decoder(file, 0, 1, true);
            world.run(comm -> {
                atOnce.step(comm, 0, 9, 8, 7);
                IntStream.range(0, 3).forEach(position -> inTurn.step(comm, position, 9 - position));
            });
            assertArrayEquals(atOnce.logits(), inTurn.logits(), 1e-4f);
        }
    }
}
