package io.tilewright.consumers;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the snippets that users copy the same as the projects that are built here. */
class InstallPageTest {
    @ParameterizedTest
    @CsvSource({
        "docs/install.md, xml, parent/pom.xml",
        "docs/install.md, java, class-path/src/main/java/example/Scale.java",
        "docs/install.md, kotlin, class-path/build.gradle.kts"
    })
    void theFirstSnippetInALanguageIsBuilt(String page, String language, String builtFile) throws IOException {
        Matcher snippet = Pattern.compile("```" + language + "\\R(.+?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../..", page)));
        assertTrue(snippet.find(), page + " has no " + language);
        String built = Files.readString(Path.of("src/it", builtFile));
        assertTrue(oneLine(built).contains(oneLine(snippet.group(1))), page + " differs from " + builtFile);
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
