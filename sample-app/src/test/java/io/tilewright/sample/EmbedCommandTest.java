package io.tilewright.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.sample.Reference.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbedCommandTest {
    // Five ranks get uneven shards, and one of thirteen gets no head.
    @ParameterizedTest
    @ValueSource(strings = {"1", "2", "3", "5", "13"})
    void matchesTheReference(String ranks) throws IOException {
        Run run = Run.of("embed", "--ranks", ranks, Reference.SENTENCES.toString());
        Reference.assertMatches(Reference.expected(), run.successfulOutput());
        assertEquals(
                "warning: " + Reference.SENTENCES + ": line 15 was cut to 128 tokens",
                run.err().strip());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void embedsAsManyTokensAsTheModelHasPositions(String ranks) throws IOException {
        List<Sentence> expected = List.of(Reference.expected().getFirst(), Reference.longest());
        String text = expected.stream().map(Sentence::text).collect(Collectors.joining("\n", "", "\n"));
        Run run = Run.withInput(text, "embed", "--max-tokens=512", "--ranks", ranks, "-");
        Reference.assertMatches(expected, run.successfulOutput());
        assertEquals(
                "warning: standard input: line 2 was cut to 512 tokens",
                run.err().strip());
    }

    @ParameterizedTest
    @CsvSource({"bf16, 1", "q8_0, 1", "Q8_0, 13"})
    void narrowWeightsKeepEachEmbeddingsDirection(String type, String ranks) throws IOException {
        Run run = Run.of("embed", "--weights", type, "--ranks", ranks, Reference.SENTENCES.toString());
        List<Sentence> actual = Reference.parse(run.successfulOutput());
        List<Sentence> expected = Reference.expected();
        assertEquals(expected.size(), actual.size());
        for (int i = 0; i < expected.size(); i++) {
            double cosine = 0;
            double largestChange = 0;
            for (int j = 0; j < expected.get(i).embedding().length; j++) {
                float exact = expected.get(i).embedding()[j];
                cosine += exact * actual.get(i).embedding()[j];
                largestChange =
                        Math.max(largestChange, Math.abs(exact - actual.get(i).embedding()[j]));
            }
            assertEquals(1, cosine, 0.001, expected.get(i).text());
            assertTrue(largestChange > 1e-5, "the weights are still floats");
        }
    }

    @Test
    void theLowestLimitLeavesOnlyTheMarkers() throws IOException {
        String out = Run.withInput("Hello", "embed", "--max-tokens=2", "-").successfulOutput();
        assertArrayEquals(new int[] {101, 102}, Reference.parse(out).getFirst().tokens());
    }

    @Test
    void anOptionOverrulesTheTerminalOnProgress() {
        byte[] text = {'a'};
        assertTrue(Run.with(text, false, "embed", "--progress", "-").err().contains("1 lines"));
        assertEquals("", Run.with(text, true, "embed", "--no-progress", "-").err());
    }

    @Test
    void keepsOrderAcrossBatchesAndShowsProgressOnATerminal() throws IOException {
        List<Sentence> expected = Collections.nCopies(25, Reference.expected().subList(0, 3)).stream()
                .flatMap(List::stream)
                .toList();
        String text = expected.stream().map(Sentence::text).collect(Collectors.joining("\r\n\r\n", "\uFEFF", ""));
        Run run = Run.with(text.getBytes(UTF_16LE), true, "embed", "-");
        Reference.assertMatches(expected, run.successfulOutput());
        assertTrue(run.err().contains("64 lines") && run.err().contains("75 lines"), run.err());
        assertTrue(run.err().endsWith(" \r"), "the count is erased at the end");
    }

    @Test
    void printsTheLinesBeforeABadByte() throws IOException {
        Run run = Run.with("Hello\n\ncaf\u00e9 au lait\n".getBytes(ISO_8859_1), false, "embed", "--ranks=2", "-");
        run.assertOneLineError(1, "standard input: line 3 is not valid UTF-8");
        Reference.assertMatches(Reference.expected().subList(0, 1), run.out());
    }

    @Test
    void readsANamedEncoding() throws IOException {
        Sentence accented = Reference.expected().get(4);
        Run run = Run.with(accented.text().getBytes(ISO_8859_1), false, "embed", "--encoding=windows-1252", "-");
        Reference.assertMatches(List.of(accented), run.successfulOutput());
    }

    @Test
    void printsNothingForBlankInput() {
        assertEquals(new Run(0, "", ""), Run.withInput(" \n\n", "embed", "-"));
    }

    @Test
    void namesAFileThatCannotBeRead(@TempDir Path folder) {
        Run.of("embed", folder.resolve("absent.txt").toString()).assertOneLineError(1, "absent.txt");
        Run.of("embed", "--ranks=2", folder.toString()).assertOneLineError(1, "cannot read " + folder);
    }

    @Test
    void refusesBadOptions() {
        Run.of("embed").assertOneLineError(2, "FILE");
        Run.of("embed", "--ranks=0", "-").assertOneLineError(2, "--ranks");
        Run.of("embed", "--ranks=100000", "-").assertOneLineError(1, "100000");
        for (String limit : List.of("1", "513", "-5", "many")) {
            Run.of("embed", "--max-tokens=" + limit, "-").assertOneLineError(2, "from 2 to 512");
        }
        Run.of("embed", "--weights=q4_k", "-").assertOneLineError(2, "is not f32, bf16 or q8_0");
        Run.of("embed", "--encoding=morse", "-").assertOneLineError(2, "no encoding named 'morse'");
    }

    @Test
    void failsWhenItsOutputIsLost() {
        OutputStream fullDisk = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        StringWriter err = new StringWriter();
        Streams streams =
                new Streams(new ByteArrayInputStream(new byte[] {'a'}), fullDisk, new PrintWriter(err), () -> false);
        new Run(Main.run(streams, "embed", "-"), "", err.toString()).assertOneLineError(1, "No space left");
    }
}
