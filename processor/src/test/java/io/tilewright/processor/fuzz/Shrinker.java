package io.tilewright.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Deletes statements, blocks and methods from a failing program for as long as it fails in the same way. */
final class Shrinker {
    private static final int MOST_ATTEMPTS = 200;

    /** Without these a pipeline would lose its balance, or a method its result. */
    private static final Pattern KEPT = Pattern.compile("^ {4}return|^ *\\(\\) ->|^ *[})]|^ {2}record| run\\(");

    private static final Pattern PIPELINE_PART = Pattern.compile("\\.push\\(|\\.pop\\w*\\(|\\bfifo\\d+[,).]");
    private static final Pattern DECLARATION =
            Pattern.compile("^ *(?:@\\w+ )?(?:static )?(?!return)\\w+ (\\w+)(?: =|\\()");

    private Shrinker() {}

    static Finding shrink(Finding finding, Fuzzer fuzzer) throws Exception {
        Finding smallest = finding;
        int attempts = 0;
        for (boolean progress = !finding.kind().equals(Fuzzer.HANG); progress; ) {
            progress = false;
            List<String> lines = smallest.source().text().lines().toList();
            for (int first = 0; first < lines.size() && attempts < MOST_ATTEMPTS; first++) {
                List<String> rest = without(lines, first);
                if (rest == null) {
                    continue;
                }
                attempts++;
                List<Finding> found =
                        fuzzer.check(List.of(new Source(finding.source().seed(), String.join("\n", rest))));
                if (!found.isEmpty() && found.getFirst().kind().equals(finding.kind())) {
                    smallest = found.getFirst();
                    lines = rest;
                    first--;
                    progress = true;
                }
            }
        }
        return smallest;
    }

    /** The lines without the statement or method that starts at {@code first}, or null if it must stay. */
    private static List<String> without(List<String> lines, int first) {
        String opening = lines.get(first);
        int last = first;
        while (last + 1 < lines.size() && continues(lines.get(last + 1), indentation(opening))) {
            last++;
        }
        String removed = String.join("\n", lines.subList(first, last + 1));
        boolean method = indentation(opening) == 2;
        boolean selfContained = method || removed.contains("concurrently(");
        if (indentation(opening) == 0
                || KEPT.matcher(opening).find()
                || (!selfContained && PIPELINE_PART.matcher(removed).find())) {
            return null;
        }
        List<String> rest = new ArrayList<>(lines);
        rest.subList(first, last + 1).clear();
        String remaining = String.join("\n", rest);
        boolean stillUsed = DECLARATION
                .matcher(opening)
                .results()
                .anyMatch(declared -> Pattern.compile("\\b" + declared.group(1) + "\\b")
                        .matcher(remaining)
                        .find());
        return stillUsed ? null : rest;
    }

    private static boolean continues(String line, int indentation) {
        return indentation(line) > indentation || (indentation(line) == indentation && line.matches(" *([})]|else).*"));
    }

    private static int indentation(String line) {
        return line.length() - line.stripLeading().length();
    }
}
