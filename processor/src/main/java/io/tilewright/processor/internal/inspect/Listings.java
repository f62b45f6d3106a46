package io.tilewright.processor.internal.inspect;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Printer;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits texts into lines, and finds the place in the user's source that each line stems from. */
final class Listings {
    /**
     * One line of a listing.
     *
     * @param places its own, like {@code Dense.java:12}, and then those of the calls that lead there
     * @param loop the fused loop that it calls or is part of
     */
    record Line(
            int number,
            String text,
            List<String> places,
            @Nullable String loop) {}

    private static final Pattern LOOP_START = Pattern.compile("(?:loop| +static \\w+) ([^ (]+)\\(");
    private static final Pattern LOOP_CALL = Pattern.compile("\\bLoopsOf[^ .]+\\.([^ (]+)\\(");

    private final Map<String, Inspection.Loop> loops = new HashMap<>();

    private final Map<String, Map<Integer, String>> linesInUse = new LinkedHashMap<>();
    private final Pattern place;

    Listings(List<Kernel> kernels, List<Inspection.Loop> fused) {
        fused.forEach(loop -> loops.put(loop.name(), loop));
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
            shown.forEach((number, text) -> lines.add(
                    new Line(number, text, used.containsKey(number) ? List.of(file + ":" + number) : List.of(), null)));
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
                        placesIn(placed.get(i).substring(plain.get(i).length())),
                        null))
                .toList();
    }

    /**
     * The lines of Java or of loop IR. A comment that names a place covers the code after it, up to a blank line or the
     * end of its block. One that is indented further after its slashes is for a line that the one before calls.
     */
    List<Line> generated(String code) {
        List<Line> lines = new ArrayList<>();
        List<String> path = new ArrayList<>();
        int depth = 0;
        Inspection.Loop loop = null;
        String loopEnd = "";
        for (String text : code.lines().toList()) {
            String bare = text.stripLeading();
            int indent = text.length() - bare.length();
            Matcher start = LOOP_START.matcher(text);
            if (start.lookingAt() && loops.containsKey(start.group(1))) {
                loop = loops.get(start.group(1));
                loopEnd = " ".repeat(indent) + "}";
                path.clear();
            }
            List<String> named = placesIn(bare);
            if (!named.isEmpty() && indent > 0 && (bare.startsWith("/") || bare.startsWith("*"))) {
                int calls = bare.startsWith("//")
                        ? (bare.length() - bare.substring(2).stripLeading().length() - 3) / 2
                        : 0;
                path.subList(Math.clamp(calls, 0, path.size()), path.size()).clear();
                path.addAll(loop == null ? named.subList(0, 1) : pathTo(named.getFirst(), loop));
                depth = bare.startsWith("*") ? indent - 1 : indent;
            } else if (bare.isEmpty()) {
                path.clear();
            } else if (indent < depth) {
                depth = -1;
            }
            Matcher call = LOOP_CALL.matcher(bare);
            boolean covered = depth > 0 && !path.isEmpty();
            lines.add(new Line(
                    lines.size() + 1,
                    text,
                    covered ? List.copyOf(path.reversed()) : named,
                    loop != null ? loop.name() : call.find() ? call.group(1) : null));
            loop = text.equals(loopEnd) ? null : loop;
        }
        return lines;
    }

    /** A loop's comments leave the calls out. */
    private static List<String> pathTo(String place, Inspection.Loop loop) {
        return loop.locations().stream()
                .filter(location -> location.place().equals(place))
                .findFirst()
                .map(location -> location.path().stream().map(Location::place).toList())
                .orElse(List.of(place));
    }

    private List<String> placesIn(String text) {
        return place.matcher(text).results().map(MatchResult::group).toList();
    }
}
