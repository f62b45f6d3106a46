package io.tilewright.processor.internal.inspect;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Printer;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits texts into lines, and finds the place in the user's source that each line stems from. */
final class Listings {
    /** {@code place} is like {@code Dense.java:12}. */
    record Line(int number, String text, @Nullable String place) {}

    private final Map<String, Map<Integer, String>> linesInUse = new LinkedHashMap<>();
    private final Pattern place;

    Listings(List<Kernel> kernels) {
        for (Kernel kernel : kernels) {
            use(kernel.location());
            kernel.body().walk(op -> use(op.location()));
            FifoUse.in(kernel.body()).forEach(end -> use(end.fifo().location()));
        }
        String files = linesInUse.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|"));
        place = Pattern.compile("(?<![\\w$])(?:" + files + "):\\d+");
    }

    private void use(Location location) {
        for (Location step = location; step != null; step = step.caller()) {
            linesInUse.computeIfAbsent(step.file(), _ -> new TreeMap<>()).put(step.line(), step.source());
        }
    }

    /** Each file whole where its text is given, and otherwise the lines that the kernels use. */
    Map<String, List<Line>> sources(Map<String, String> texts) {
        Map<String, List<Line>> files = new LinkedHashMap<>();
        linesInUse.forEach((file, used) -> {
            Map<Integer, String> shown = new TreeMap<>(used);
            List<String> whole = texts.getOrDefault(file, "").lines().toList();
            IntStream.range(0, whole.size()).forEach(i -> shown.put(i + 1, whole.get(i)));
            List<Line> lines = new ArrayList<>();
            shown.forEach((number, text) ->
                    lines.add(new Line(number, text, used.containsKey(number) ? file + ":" + number : null)));
            files.put(file, lines);
        });
        return files;
    }

    /** The lines of printed IR, without the comments that give their places. */
    List<Line> ir(Kernel kernel) {
        List<String> plain = Printer.print(kernel, false).lines().toList();
        List<String> placed = Printer.print(kernel, true).lines().toList();
        return IntStream.range(0, plain.size())
                .mapToObj(i -> new Line(
                        i + 1,
                        plain.get(i),
                        firstPlace(placed.get(i).substring(plain.get(i).length()))))
                .toList();
    }

    /** A comment in the class that names a place covers the code after it, up to a blank line or the end of its block. */
    List<Line> generated(String java) {
        List<Line> lines = new ArrayList<>();
        String current = null;
        int depth = 0;
        for (String text : java.lines().toList()) {
            String code = text.stripLeading();
            int indent = text.length() - code.length();
            String named = firstPlace(code);
            if (named != null && indent > 0 && (code.startsWith("/") || code.startsWith("*"))) {
                current = named;
                depth = code.startsWith("*") ? indent - 1 : indent;
            } else if (code.isEmpty() || indent < depth) {
                current = null;
            }
            lines.add(new Line(lines.size() + 1, text, named != null ? named : current));
        }
        return lines;
    }

    private @Nullable String firstPlace(String text) {
        Matcher matcher = place.matcher(text);
        return matcher.find() ? matcher.group() : null;
    }
}
