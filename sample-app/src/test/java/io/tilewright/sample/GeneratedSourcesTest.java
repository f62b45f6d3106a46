package io.tilewright.sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tour sends people to read these files. */
class GeneratedSourcesTest {
    private static final Path WRITTEN = Path.of("src/main/java/io/tilewright/sample/kernels");
    private static final Path GENERATED = Path.of("target/generated-sources/annotations/io/tilewright/sample/kernels");

    @ParameterizedTest
    @ValueSource(strings = {"Bert.java", "Mlp.java"})
    void aLineOfSourceBecomesAtMostEight(String file) throws IOException {
        int written = Files.readAllLines(WRITTEN.resolve(file)).size();
        int generated = Files.readAllLines(GENERATED.resolve("Compiled" + file)).size();
        assertTrue(generated <= 8 * written, written + " lines became " + generated);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"CompiledBert", "CompiledMlp", "CompiledFlashAttention", "LoopsOfBert", "LoopsOfFlashAttention"})
    void isMarkedAndFitsTheWidth(String className) throws IOException {
        List<String> lines = Files.readAllLines(GENERATED.resolve(className + ".java"));
        assertTrue(lines.stream().anyMatch(line -> line.startsWith("@Generated(")));
        assertEquals(
                List.of(), lines.stream().filter(line -> line.length() > 120).toList());
    }
}
