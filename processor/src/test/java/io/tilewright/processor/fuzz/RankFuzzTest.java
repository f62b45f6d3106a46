package io.tilewright.processor.fuzz;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Fuzzes collectives in kernels, on thread ranks. docs/testing.md has the command for a long run. */
class RankFuzzTest {
    private static final long FIRST_SEED = Long.getLong("tilewright.fuzz.seed", 0);
    private static final long COUNT = Long.getLong("tilewright.fuzz.count", 20);
    private static final int BATCH = 20;
    private static final int TRIALS = 4;

    @Test
    void generatedCodeAgreesWithThePlainJavaRun() throws Exception {
        assertTrue(FIRST_SEED >= 0 && COUNT > 0, "tilewright.fuzz.seed must be at least 0, and its count at least 1");
        long end = FIRST_SEED + COUNT;
        for (long seed = FIRST_SEED; seed < end; seed += BATCH) {
            List<RankProgram> programs = LongStream.range(seed, Math.min(end, seed + BATCH))
                    .mapToObj(RankProgram::generate)
                    .toList();
            Batch batch =
                    Batch.compile(programs.stream().map(RankProgram::source).toList());
            for (RankProgram program : programs) {
                Finding finding = batch.problem() == null ? compare(program.source(), batch) : check(program);
                if (finding != null) {
                    fail(shrink(program, finding).report());
                }
            }
            assertTrue(batch.problem() == null, "only in its batch, " + batch.problem() + ": " + batch.detail());
        }
    }

    private static Finding shrink(RankProgram program, Finding finding) throws IOException, ClassNotFoundException {
        for (int statement = 0; statement < program.statements().size(); statement++) {
            Finding smaller = check(program.without(statement));
            if (smaller != null && smaller.kind().equals(finding.kind())) {
                return shrink(program.without(statement), smaller);
            }
        }
        return finding;
    }

    private static Finding check(RankProgram program) throws IOException, ClassNotFoundException {
        Source source = program.source();
        Batch batch = Batch.compile(List.of(source));
        return batch.problem() == null ? compare(source, batch) : new Finding(source, batch.problem(), batch.detail());
    }

    /** Null if there is no difference. */
    private static Finding compare(Source source, Batch batch) throws ClassNotFoundException {
        ClassLoader loader = new BatchLoader(batch.classes());
        Class<?> plain = loader.loadClass(Source.className(source.seed()));
        Class<?> compiled = loader.loadClass("Compiled" + Source.className(source.seed()));
        Dice dice = new Dice(-source.seed());
        for (int number = 0; number < TRIALS; number++) {
            RankTrial trial = RankTrial.random(dice, number == 0);
            Outcome expected = trial.run(_ -> plain);
            if (expected.failure() != null) {
                return new Finding(source, "the plain Java run failed", trial + ": " + expected.describe());
            }
            String difference = trial.run(_ -> compiled).differenceFrom(expected);
            if (difference != null) {
                return new Finding(source, "generated code differs", trial + ": " + difference);
            }
            difference = trial.run(rank -> rank % 2 == 0 ? compiled : plain).differenceFrom(expected);
            if (difference != null) {
                return new Finding(source, "a world of both kinds of rank differs", trial + ": " + difference);
            }
        }
        return null;
    }

    private static final class BatchLoader extends ClassLoader {
        private final Map<String, byte[]> classes;

        BatchLoader(Map<String, byte[]> classes) {
            super(RankFuzzTest.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
