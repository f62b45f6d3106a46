package io.tilewright.sample.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Tells the Unicode encodings apart by the first bytes of a text. */
final class Encodings {
    private static final int MOST_BYTES = 1 << 16;

    private Encodings() {}

    /** Leaves the stream where it was. */
    static Charset detect(BufferedInputStream in) throws IOException {
        byte[] start = peek(in);
        try (BOMInputStream marked = BOMInputStream.builder()
                .setByteArray(start)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            return marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : unmarked(start);
        }
    }

    /** Waits for no more bytes than a mark has, since a program at the other end of a pipe may wait for an answer. */
    private static byte[] peek(BufferedInputStream in) throws IOException {
        in.mark(MOST_BYTES);
        long arrived = in.readNBytes(ByteOrderMark.UTF_32LE.length()).length + (long) in.available();
        in.reset();
        byte[] start = in.readNBytes((int) Math.min(arrived, MOST_BYTES));
        in.reset();
        return start;
    }

    /** UTF-16 shows in the zero halves of its spaces and Latin letters. */
    private static Charset unmarked(byte[] start) {
        int[] zeros = new int[2];
        for (int i = 0; i < start.length; i++) {
            if (start[i] == 0) {
                zeros[i % 2]++;
            }
        }
        int most = Math.max(zeros[0], zeros[1]);
        boolean common = most >= Math.max(2, start.length / 16);
        boolean oneSided = most > 4 * Math.min(zeros[0], zeros[1]);
        if (common && oneSided) {
            return most == zeros[0] ? UTF_16BE : UTF_16LE;
        }
        return UTF_8;
    }
}
