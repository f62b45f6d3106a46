package io.tilewright.processor.internal.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.pipeline.Version;
import io.tilewright.processor.testing.Compiled;
import io.tilewright.processor.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Makes every change to generated code show in review. */
class GoldenTest {
    private static final Path FOLDER = Path.of("src/test/resources/golden");

    @ParameterizedTest
    @ValueSource(strings = {"Dense", "LogSumExp", "Sharded"})
    void generatedCodeIsAsRecordedInEveryBuild(String name) throws IOException {
        Path recorded = FOLDER.resolve("Compiled" + name + ".java.txt");
        if (Boolean.getBoolean("tilewright.test.recordGolden")) {
            Files.writeString(recorded, generate(name));
        }

        String expected = Files.readString(recorded).replace("\r\n", "\n");
        assertEquals(expected, generate(name), "to accept this change, run with -Dtilewright.test.recordGolden=true");
        assertEquals(expected, generate(name), "a second build differs");
    }

    private static String generate(String name) throws IOException {
        return Compiled.of(Sources.exactly(name, Files.readString(FOLDER.resolve(name + ".java"))))
                .source("Compiled" + name)
                .replace(Version.RELEASE + " (interface", "RELEASE (interface");
    }
}
