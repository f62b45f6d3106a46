package io.tilewright.processor.internal.emit.source;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lays out JavaPoet's text as a person would: fields and short comments close together, and no line too long. */
public final class SourceLayout {
    private static final int COLUMNS = 120;
    private static final String CONTINUATION = "    ";
    private static final String ELLIPSIS = " ...";
    private static final Pattern FIELD = Pattern.compile(" +(?:[\\w.<>?\\[\\]$]+ )+[^ ()]+(?: = .*|;)");

    /** Where a statement may break: after the first two, and before the others. */
    private static final List<String> BREAKS =
            List.of(", ", " = ", " && ", " || ", " ? ", " : ", " + ", " - ", " * ", " / ", " & ", " | ", " ^ ");

    private final StringBuilder text = new StringBuilder();

    private SourceLayout() {}

    public static String tidy(String source) {
        SourceLayout layout = new SourceLayout();
        List<String> lines = source.lines().toList();
        int next = 0;
        while (next < lines.size()) {
            next += layout.add(lines, next);
        }
        return layout.text.toString();
    }

    /** Adds what starts at this line, and returns how many lines that took. */
    private int add(List<String> lines, int at) {
        String line = lines.get(at);
        String second = at + 1 < lines.size() ? lines.get(at + 1) : "";
        String third = at + 2 < lines.size() ? lines.get(at + 2) : "";
        if (line.endsWith(" /**") || line.equals("/**")) {
            String joined = line + second.stripLeading().substring(1) + " */";
            if (third.strip().equals("*/") && joined.length() <= COLUMNS) {
                fit(joined);
                return 3;
            }
        }
        if (line.endsWith(") {") && second.equals(indentOf(line) + "}") && !isComment(line)) {
            fit(line + "}");
            return 2;
        }
        fit(line);
        return second.isEmpty()
                        && line.endsWith(";")
                        && FIELD.matcher(third).matches()
                        && !indentOf(line).isEmpty()
                ? 2
                : 1;
    }

    private void fit(String line) {
        if (line.length() <= COLUMNS) {
            text.append(line).append('\n');
        } else if (!isComment(line)) {
            breakStatement(line);
        } else if (line.startsWith(" ") && line.stripLeading().startsWith("//")) {
            // It quotes the user's line, whose place comes first.
            int end = COLUMNS - ELLIPSIS.length();
            text.append(line, 0, Math.max(line.offsetByCodePoints(end + 1, -1), line.indexOf("//") + 2))
                    .append(ELLIPSIS)
                    .append('\n');
        } else {
            breakComment(line);
        }
    }

    private void breakComment(String line) {
        String margin = line.startsWith("//") ? "//            " : indentOf(line) + "* ";
        String rest = line;
        for (int end = rest.lastIndexOf(' ', COLUMNS);
                rest.length() > COLUMNS && end > margin.length();
                end = rest.lastIndexOf(' ', COLUMNS)) {
            text.append(rest, 0, end).append('\n');
            rest = margin + rest.substring(end + 1);
        }
        text.append(rest).append('\n');
    }

    private void breakStatement(String line) {
        String margin = indentOf(line) + CONTINUATION;
        String rest = line;
        while (rest.length() > COLUMNS) {
            Break best = bestBreak(rest, margin.length());
            if (best == null) {
                break;
            }
            String head = rest.substring(0, best.at());
            text.append(best.inString() ? head + '"' : head.stripTrailing()).append('\n');
            rest = margin
                    + (best.inString()
                            ? "+ \"" + rest.substring(best.at())
                            : rest.substring(best.at()).stripLeading());
        }
        text.append(rest).append('\n');
    }

    /** {@code cost} is lower for a better place. */
    private record Break(int at, int cost, boolean inString) {}

    /** The last of the places in the fewest parentheses, unless that wastes most of the line. A string is cut last of all. */
    private static @Nullable Break bestBreak(String line, int margin) {
        Break best = null;
        int depth = 0;
        boolean inString = false;
        for (int i = 0; i < COLUMNS - 2; i++) {
            char letter = line.charAt(i);
            Break here = null;
            if (inString) {
                inString = letter != '"';
                here = letter == ' ' ? new Break(i + 1, Integer.MAX_VALUE, true) : null;
                i += letter == '\\' ? 1 : 0;
            } else if (letter == '"') {
                inString = true;
            } else if (letter == '(' || letter == '[') {
                depth++;
                here = new Break(i + 1, 2 * depth + 1, false);
            } else if (letter == ')' || letter == ']') {
                depth--;
            } else {
                here = operatorBreak(line, i, 2 * depth);
            }
            // Each break must leave less to do than there was.
            if (here != null && here.at() > margin + CONTINUATION.length()) {
                boolean wasteful = best != null && best.at() < COLUMNS / 2 && !here.inString();
                best = best == null || wasteful || here.cost() <= best.cost() ? here : best;
            }
        }
        return best;
    }

    private static @Nullable Break operatorBreak(String line, int at, int cost) {
        for (int i = 0; i < BREAKS.size(); i++) {
            if (line.startsWith(BREAKS.get(i), at)) {
                return new Break(i < 2 ? at + BREAKS.get(i).length() : at, cost, false);
            }
        }
        return null;
    }

    private static boolean isComment(String line) {
        String start = line.stripLeading();
        return start.startsWith("//") || start.startsWith("*");
    }

    private static String indentOf(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }
}
