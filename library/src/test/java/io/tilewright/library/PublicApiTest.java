package io.tilewright.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pins what users can name. A line of the listing may be added, never removed. */
class PublicApiTest {
    @Test
    void isAsListed() throws IOException, URISyntaxException {
        assertListed("\\w+", "public-api.txt");
    }

    /** Other jars' kernels link to these, whose names count the overloads: a new overload must come after the others. */
    @Test
    void framesAreAsListed() throws IOException, URISyntaxException {
        assertListed("CompiledFunctional\\$\\w+", "frames.txt");
    }

    private static void assertListed(String classPattern, String fileName) throws IOException, URISyntaxException {
        Path folder = Path.of(Functional.class.getResource("Functional.class").toURI())
                .getParent();
        StringWriter text = new StringWriter();
        try (Stream<Path> files = Files.list(folder)) {

            Stream<String> classes = files.map(Path::toString)
                    .filter(name -> name.matches(".*[/\\\\]" + classPattern + "\\.class"))
                    .sorted();
            String[] arguments = Stream.concat(Stream.of("-protected"), classes).toArray(String[]::new);
            assertEquals(
                    0,
                    ToolProvider.findFirst("javap")
                            .orElseThrow()
                            .run(new PrintWriter(text), new PrintWriter(text), arguments));
        }
        List<String> listing = Stream.of(text.toString().split("Compiled from .*\\R"))
                .filter(type -> type.startsWith("public"))
                .flatMap(String::lines)
                .map(line -> line.replaceAll("(java\\.lang|io\\.tilewright(\\.library)?)\\.", ""))
                .toList();
        Path file = Path.of("src/test/resources", fileName);
        if (Boolean.getBoolean("tilewright.test.recordApi")) {
            Files.write(file, listing);
        }
        assertIterableEquals(
                Files.readAllLines(file), listing, "to accept an addition, run with -Dtilewright.test.recordApi=true");
    }
}
