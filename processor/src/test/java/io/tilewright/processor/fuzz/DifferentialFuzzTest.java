package io.tilewright.processor.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Runs the fuzzer over consecutive seeds. docs/testing.md has the command for a long run. */
class DifferentialFuzzTest {
    private static final long FIRST_SEED = Long.getLong("tilewright.fuzz.seed", 0);
    private static final long COUNT = Long.getLong("tilewright.fuzz.count", 20);
    private static final int BATCH = 20;

    @Test
    void generatedCodeAgreesWithThePlainJavaRun() throws Exception {
        assertTrue(FIRST_SEED >= 0 && COUNT > 0, "tilewright.fuzz.seed must be at least 0, and its count at least 1");
        Fuzzer fuzzer = new Fuzzer();
        long end = FIRST_SEED + COUNT;
        for (long seed = FIRST_SEED; seed < end; seed += BATCH) {
            List<Finding> findings = fuzzer.check(LongStream.range(seed, Math.min(end, seed + BATCH))
                    .mapToObj(Source::generate)
                    .toList());
            if (!findings.isEmpty()) {
                fail(Shrinker.shrink(findings.getFirst(), fuzzer).report());
            }
        }
        System.out.printf("Seeds %d to %d: %s%n", FIRST_SEED, end - 1, fuzzer.summary());
    }

    @Test
    void aSeedAlwaysGivesTheSameProgram() {
        assertEquals(Source.generate(7), Source.generate(7));
    }
}
