package io.tilewright.processor.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.tilewright.processor.internal.diagnostics.Message;
import io.tilewright.processor.internal.pipeline.Version;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual's links and tables to the tree. */
class DocsTextTest {
    private static final Pattern TAG_ROW = Pattern.compile("^\\| `([a-z-]+)` \\|", Pattern.MULTILINE);
    private static final Pattern ARTIFACT_VERSION =
            Pattern.compile("tilewright-[a-z]+(?:[-:]|</artifactId>\\s*<version>)(\\d+\\.\\d+\\.\\d+(?:-\\w+)?)");
    private static final Pattern MACHINE_PATH =
            Pattern.compile("(?<![\\w./])/(?:home|Users|root|tmp|work|usr/lib/jvm)/\\S*|\\b[A-Z]:\\\\\\S*");

    static List<Page> pages() {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksResolve(Page page) {
        assertEquals(
                List.of(),
                page.relativeLinks().stream()
                        .filter(link -> !resolves(page, link))
                        .toList(),
                page + " has broken links");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void noPathOfOneMachineIsNamed(Page page) {
        assertEquals(
                List.of(),
                MACHINE_PATH
                        .matcher(page.text())
                        .results()
                        .map(MatchResult::group)
                        .toList(),
                page.toString());
    }

    @Test
    void readmeLinksToEveryPage() {
        Page readme = Page.named("README.md");
        List<Path> linked =
                readme.relativeLinks().stream().map(Page.ROOT::resolve).toList();
        assertEquals(
                List.of(readme),
                pages().stream().filter(page -> !linked.contains(page.file())).toList());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void artifactsHaveTheVersionOfThePom(Page page) {
        assertEquals(
                List.of(),
                ARTIFACT_VERSION
                        .matcher(page.text())
                        .results()
                        .filter(artifact -> !artifact.group(1).equals(Version.RELEASE))
                        .map(MatchResult::group)
                        .toList(),
                page + " should name " + Version.RELEASE);
    }

    @Test
    void errorsPageHasOneRowForEachTag() throws IOException, ClassNotFoundException {
        List<String> catalogue = catalogue().stream().map(Message::tag).sorted().toList();
        List<String> rows = TAG_ROW.matcher(Page.named("docs/errors.md").text())
                .results()
                .map(row -> row.group(1))
                .sorted()
                .toList();
        assertFalse(catalogue.isEmpty());
        assertEquals(catalogue, rows);
    }

    /** The constants of every enum of messages, found by its source so that a new one is not missed. */
    private static List<Message> catalogue() throws IOException, ClassNotFoundException {
        String packageName = Message.class.getPackageName();
        List<Message> messages = new ArrayList<>();
        try (DirectoryStream<Path> sources =
                Files.newDirectoryStream(Path.of("src/main/java", packageName.replace('.', '/')), "[A-Z]*.java")) {
            for (Path source : sources) {
                Class<?> type = Class.forName(
                        packageName + "." + source.getFileName().toString().replace(".java", ""));
                if (type.isEnum() && Message.class.isAssignableFrom(type)) {
                    messages.addAll(List.of(type.asSubclass(Message.class).getEnumConstants()));
                }
            }
        }
        return messages;
    }

    private static boolean resolves(Page page, String link) {
        String[] fileAndAnchor = link.split("#", 2);
        Path file = fileAndAnchor[0].isEmpty() ? page.file() : page.file().resolveSibling(fileAndAnchor[0]);
        return Files.exists(file)
                && (fileAndAnchor.length == 1 || Page.at(file).anchors().contains(fileAndAnchor[1]));
    }
}
