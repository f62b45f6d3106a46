package io.tilewright.sample;

import java.io.PrintWriter;
import java.util.Locale;

/** A running count of lines on standard error. */
final class Progress {
    private final PrintWriter err;
    private final boolean shown;
    private final long startNanos = System.nanoTime();
    private long lines;
    private int drawnWidth;

    Progress(PrintWriter err, boolean shown) {
        this.err = err;
        this.shown = shown;
    }

    void add(int moreLines) {
        lines += moreLines;
    }

    void draw() {
        if (shown) {
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            String text = String.format(Locale.ROOT, "%,d lines, %,.0f a second", lines, lines / seconds);
            err.append(text).flush();
            drawnWidth = text.length();
        }
    }

    /** Frees the terminal's line for other output. */
    void erase() {
        if (drawnWidth > 0) {
            err.append("\r" + " ".repeat(drawnWidth) + "\r").flush();
            drawnWidth = 0;
        }
    }
}
