package io.tilewright.sample.text;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** Reads the non-blank lines of a text. */
public final class LineReader implements Closeable {
    private static final Pattern BLANK = Pattern.compile("[\\p{IsWhite_Space}\\p{Cc}\\p{Cf}]*");
    private static final int LOOKAHEAD = 1 << 16;

    // Half a surrogate pair, which no text holds, stands for a bad byte. A reader that threw at the byte would drop
    // the good lines in its buffer, and could not say which line is bad.
    private static final char BAD_BYTE = Character.MAX_HIGH_SURROGATE;

    private record Text(BufferedReader reader, Charset charset) {}

    private final String name;
    private final BufferedInputStream in;
    private final @Nullable Charset namedCharset;
    private @Nullable Text text;
    private long number;

    /** Reads {@code in}, which errors call {@code name}. With no charset, it detects UTF-8, UTF-16 and UTF-32. */
    public LineReader(String name, InputStream in, @Nullable Charset charset) {
        this.name = name;
        this.in = new BufferedInputStream(in);
        this.namedCharset = charset;
    }

    /** Returns what errors call this text. */
    public String name() {
        return name;
    }

    /** Waits for the next line and returns it, or null at the end. */
    public @Nullable Line next() throws IOException {
        return read(true);
    }

    /** Returns the next line if it has arrived, or else null. It may leave a very long line to {@link #next}. */
    public @Nullable Line poll() throws IOException {
        return read(false);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private @Nullable Line read(boolean wait) throws IOException {
        Text text = open();
        while (wait || hasWholeLine(text.reader())) {
            String line = text.reader().readLine();
            if (line == null) {
                break;
            }
            number++;
            requireText(line, text.charset());
            if (!BLANK.matcher(line).matches()) {
                // Joined files have a mark at the start of each part.
                return new Line(number, line.charAt(0) == ByteOrderMark.UTF_BOM ? line.substring(1) : line);
            }
        }
        return null;
    }

    private Text open() throws IOException {
        if (text == null) {
            Charset charset = namedCharset == null ? Encodings.detect(in) : namedCharset;
            var decoder = charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(BAD_BYTE));
            text = new Text(new BufferedReader(new InputStreamReader(in, decoder)), charset);
        }
        return text;
    }

    private static boolean hasWholeLine(BufferedReader reader) throws IOException {
        reader.mark(LOOKAHEAD + 2);
        boolean whole = false;
        for (int i = 0; i < LOOKAHEAD && !whole && reader.ready(); i++) {
            int c = reader.read();
            whole = c == '\n' || c == '\r';
        }
        reader.reset();
        return whole;
    }

    private void requireText(String line, Charset charset) throws IOException {
        if (line.codePoints().anyMatch(c -> c == BAD_BYTE)) {
            throw unreadable("is not valid " + charset + "; name its encoding, as in --encoding windows-1252");
        }
        if (namedCharset == null && line.indexOf('\0') >= 0) {
            throw unreadable("holds a zero byte, so it may not be text; to read it anyway, name its --encoding");
        }
    }

    private IOException unreadable(String why) {
        return new IOException(name + ": line " + number + " " + why);
    }
}
