package io.tilewright.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The tokens and embeddings that Hugging Face's tokenizer and ONNX Runtime give. */
final class Reference {
    static final Path SENTENCES = Path.of("src/test/resources/minilm/sentences.txt");

    private static final ObjectMapper JSON = new ObjectMapper();

    @SuppressWarnings("ArrayRecordComponent")
    record Sentence(String text, int[] tokens, float[] embedding) {}

    private Reference() {}

    static List<Sentence> expected() throws IOException {
        return parse(Files.readString(SENTENCES.resolveSibling("expected.jsonl"), UTF_8));
    }

    /** A text that is cut at 512 tokens. */
    static Sentence longest() throws IOException {
        return parse(Files.readString(SENTENCES.resolveSibling("long.jsonl"), UTF_8))
                .getFirst();
    }

    static List<Sentence> parse(String jsonLines) throws IOException {
        List<Sentence> sentences =
                JSON.readerFor(Sentence.class).<Sentence>readValues(jsonLines).readAll();
        assertEquals(jsonLines.lines().count(), sentences.size(), "one object on each line");
        return sentences;
    }

    static void assertMatches(List<Sentence> expected, String jsonLines) throws IOException {
        List<Sentence> actual = parse(jsonLines);
        assertEquals(expected.size(), actual.size());
        for (int i = 0; i < expected.size(); i++) {
            Sentence sentence = expected.get(i);
            assertEquals(sentence.text(), actual.get(i).text());
            assertArrayEquals(sentence.tokens(), actual.get(i).tokens(), sentence.text());
            assertArrayEquals(sentence.embedding(), actual.get(i).embedding(), 1e-4f, sentence.text());
        }
    }
}
