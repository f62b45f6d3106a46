package io.tilewright.processor.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Checks errors against marks in the source. A line that ends in {@code // error: [tag] words} must get exactly one
 * error, whose message holds each of the words (the tag is just one of them), and no other line may get any.
 */
public final class Errors {

    private Errors() {}

    public static void assertMarked(Compilation compilation) {
        assertMarked(compilation, "error", compilation.errors());
    }

    /** Likewise for lines that end in {@code // warning: words}. There must be no error. */
    public static void assertMarkedWarnings(Compilation compilation) {
        assertEquals(List.of(), compilation.errors());
        assertMarked(
                compilation,
                "warning",
                compilation.warnings().stream()
                        .filter(warning -> warning.getLineNumber() > 0)
                        .toList());
    }

    private static void assertMarked(
            Compilation compilation, String kind, List<Diagnostic<? extends JavaFileObject>> reported) {
        Pattern pattern = Pattern.compile("// " + kind + ": (.*)");
        Map<String, String> marks = new LinkedHashMap<>();
        compilation.sourceFiles().forEach(source -> collectMarks(source, pattern, marks));
        assertFalse(marks.isEmpty(), "no line is marked");
        List<String> expected = new ArrayList<>();
        marks.forEach((place, words) -> expected.add(place + " " + words));
        List<String> actual = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : reported) {
            String place = (error.getSource() == null ? "" : error.getSource().getName()) + ":" + error.getLineNumber();
            String message = error.getMessage(Locale.ROOT);
            String words = marks.get(place);
            boolean matches = words != null && Stream.of(words.split(" ", -1)).allMatch(message::contains);
            actual.add(place + " " + (matches ? words : message));
        }
        assertEquals(
                expected.stream().sorted().toList(), actual.stream().sorted().toList());
    }

    private static void collectMarks(JavaFileObject source, Pattern pattern, Map<String, String> marks) {
        try {
            List<String> lines = source.getCharContent(true).toString().lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                Matcher mark = pattern.matcher(lines.get(i));
                if (mark.find()) {
                    marks.put(source.getName() + ":" + (i + 1), mark.group(1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
