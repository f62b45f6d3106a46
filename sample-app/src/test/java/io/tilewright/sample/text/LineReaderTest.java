package io.tilewright.sample.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
    @ParameterizedTest
    @CsvSource({
        "UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true",
        "UTF-16LE, false", "UTF-16BE, false", "UTF-32LE, true", "UTF-32BE, true"
    })
    void readsEveryUnicodeEncodingAndLineEnding(Charset charset, boolean marked) throws IOException {
        for (String ending : List.of("\n", "\r\n", "\r")) {
            String text = (marked ? "\uFEFF" : "") + String.join(ending, "naïve 東京", "", " \t", " ship it 🚀 ");
            assertEquals(List.of(new Line(1, "naïve 東京"), new Line(4, " ship it 🚀 ")), read(text.getBytes(charset)));
        }
    }

    @Test
    void charactersAndEndingsMayStraddleTheBuffer() throws IOException {
        List<Line> lines = read("é🚀x\r\n".repeat(70_000).getBytes(UTF_8));
        assertEquals(70_000, lines.size());
        assertEquals(new Line(70_000, "é🚀x"), lines.getLast());
        assertTrue(lines.stream().allMatch(line -> line.text().equals("é🚀x")));
    }

    @Test
    void dropsTheMarksOfJoinedFiles() throws IOException {
        assertEquals(List.of(new Line(1, "a"), new Line(2, "b")), read("\uFEFFa\n\uFEFFb\n".getBytes(UTF_8)));
    }

    @Test
    void namesTheLineThatIsNotText() {
        byte[] utf16 = "\uFEFFone\ntwo".getBytes(UTF_16LE);
        assertUnreadable(Arrays.copyOf(utf16, utf16.length - 1), "notes: line 2 is not valid UTF-16LE");
        assertUnreadable(new byte[] {'a', '\n', 'b', '\n', (byte) 0xC3}, "notes: line 3 is not valid UTF-8");
        assertUnreadable("one\ntw\0o\n".getBytes(UTF_8), "notes: line 2 holds a zero byte");
    }

    @Test
    void keepsAZeroByteOnceTheEncodingIsNamed() throws IOException {
        try (LineReader reader = new LineReader("notes", new ByteArrayInputStream(new byte[] {'a', 0}), UTF_8)) {
            assertEquals(new Line(1, "a\0"), reader.next());
        }
    }

    @Test
    void charactersThatResembleABadByteAreText() throws IOException {
        String text = "\uFFFD " + Character.toString(0x10FFFD);
        assertEquals(List.of(new Line(1, text)), read(text.getBytes(UTF_8)));
    }

    @Test
    void aLineThatIsTooLongToPollIsNotLost() throws IOException {
        String longLine = "x".repeat(200_000);
        byte[] bytes = ("a\r\n" + longLine + "\r\nb").getBytes(UTF_8);
        try (LineReader reader = new LineReader("notes", new ByteArrayInputStream(bytes), null)) {
            assertEquals(new Line(1, "a"), reader.next());
            assertNull(reader.poll());
            assertEquals(new Line(2, longLine), reader.next());
            assertEquals(new Line(3, "b"), reader.next());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    @Timeout(60)
    void aPipeIsNotWaitedOnBeyondAWholeLine(String ending) throws IOException {
        PipedOutputStream writer = new PipedOutputStream();
        try (LineReader reader = new LineReader("pipe", new PipedInputStream(writer), null)) {
            writer.write(("one" + ending).getBytes(UTF_8));
            assertEquals(new Line(1, "one"), reader.next());
            assertNull(reader.poll());
            writer.write("sec".getBytes(UTF_8));
            assertNull(reader.poll());
            writer.write(("ond" + ending).getBytes(UTF_8));
            assertEquals(new Line(2, "second"), reader.poll());
        }
    }

    private static void assertUnreadable(byte[] bytes, String start) {
        String message = assertThrows(IOException.class, () -> read(bytes)).getMessage();
        assertTrue(message.startsWith(start), message);
    }

    private static List<Line> read(byte[] bytes) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (LineReader reader = new LineReader("notes", new ByteArrayInputStream(bytes), null)) {
            for (Line line = reader.next(); line != null; line = reader.next()) {
                lines.add(line);
            }
        }
        return lines;
    }
}
