package io.tilewright.processor.internal.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.pipeline.Version;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes every change to generated code show in review. */
class GoldenTest {
    private static final Path FOLDER = Path.of("src/test/resources/golden");

    @ParameterizedTest
    @CsvSource({"Dense, Compiled", "Dense, LoopsOf", "LogSumExp, Compiled", "LogSumExp, LoopsOf", "Sharded, Compiled"})
    void generatedCodeIsAsRecordedInEveryBuild(String name, String prefix) throws IOException {
        Path recorded = FOLDER.resolve(prefix + name + ".java.txt");
        if (Boolean.getBoolean("tilewright.test.recordGolden")) {
            Files.writeString(recorded, generate(name, prefix));
        }
        String expected = Files.readString(recorded).replace("\r\n", "\n");
        assertEquals(
                expected,
                generate(name, prefix),
                "to accept this change, run with -Dtilewright.test.recordGolden=true");
        assertEquals(expected, generate(name, prefix), "a second build differs");
    }

    private static String generate(String name, String prefix) throws IOException {
        return Compiled.of(Sources.exactly(name, Files.readString(FOLDER.resolve(name + ".java"))))
                .source(prefix + name)
                .replace(Version.RELEASE + " (interface", "RELEASE (interface");
    }
}
