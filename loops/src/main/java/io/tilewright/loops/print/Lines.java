package io.tilewright.loops.print;

/** Indented lines of Java, broken where they would be too long. */
public final class Lines {
    private static final int WIDTH = 120;
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();
    private int depth;

    public Lines(int depth) {
        this.depth = depth;
    }

    public Lines statement(String code) {
        return line(code + ";");
    }

    /** Starts a block, whose header may be empty. */
    public Lines open(String header) {
        line(header.isEmpty() ? "{" : header + " {");
        depth++;
        return this;
    }

    /** Ends one block and starts the next on the same line, as {@code else} does. */
    public Lines reopen(String header) {
        depth--;
        return open("} " + header);
    }

    public Lines close() {
        depth--;
        return line("}");
    }

    public Lines comment(String words) {
        String rest = words;
        int room = WIDTH - INDENT.length() * depth - "// ".length();
        while (rest.length() > room && rest.lastIndexOf(' ', room) > 0) {
            int end = rest.lastIndexOf(' ', room);
            raw(depth, "// " + rest.substring(0, end).stripTrailing());
            rest = rest.substring(end + 1);
        }
        return raw(depth, "// " + rest);
    }

    public Lines blank() {
        text.append('\n');
        return this;
    }

    /** Adds lines that have their own indentation. */
    public Lines add(Lines others) {
        text.append(others.text);
        return this;
    }

    public Lines line(String code) {
        String rest = code;
        int level = depth;
        while (INDENT.length() * level + rest.length() > WIDTH) {
            int end = bestBreak(rest, WIDTH - INDENT.length() * level);
            if (end <= 0) {
                break;
            }
            raw(level, rest.substring(0, end).stripTrailing());
            rest = rest.substring(end).stripLeading();
            level = depth + 2;
        }
        return raw(level, rest);
    }

    /** The last of the least nested places in the second half of the room where a call, argument or operand starts. */
    private static int bestBreak(String code, int room) {
        int best = -1;
        int bestNesting = Integer.MAX_VALUE;
        int nesting = 0;
        boolean quoted = false;
        for (int i = 1; i <= room; i++) {
            char before = code.charAt(i - 1);
            char next = code.charAt(i);
            quoted ^= before == '"';
            nesting += before == '(' || before == '[' ? 1 : before == ')' || before == ']' ? -1 : 0;
            boolean breaks =
                    (before == ')' && next == '.') || before == ',' || (before == ' ' && "?:&|+".indexOf(next) >= 0);
            if (breaks && !quoted && (nesting <= bestNesting || best < room / 2)) {
                best = i;
                bestNesting = nesting;
            }
        }
        return best;
    }

    private Lines raw(int level, String code) {
        text.repeat(INDENT, level).append(code).append('\n');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
