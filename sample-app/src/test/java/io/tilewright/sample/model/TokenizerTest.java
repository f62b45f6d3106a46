package io.tilewright.sample.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TokenizerTest {
    private static Tokenizer tokenizer;

    @BeforeAll
    static void load() throws IOException {
        tokenizer = Tokenizer.load();
    }

    @Test
    void cutsOnlyWhatDoesNotFit() {
        Tokenizer.Tokens full = tokenizer.tokenize("word ".repeat(126));
        Tokenizer.Tokens over = tokenizer.tokenize("word ".repeat(127));
        assertEquals(128, full.ids().length);
        assertFalse(full.cut());
        assertTrue(over.cut());
        assertArrayEquals(full.ids(), over.ids());
    }

    @Test
    void takesAnyLimitThatTheModelAllows() {
        assertArrayEquals(
                new int[] {101, 7592, 102},
                tokenizer.tokenize("hello[MASK]hello", 3).ids());
        assertFalse(tokenizer.tokenize("word ".repeat(510), 512).cut());
        assertThrows(IllegalArgumentException.class, () -> tokenizer.tokenize("hello", 1));
        assertThrows(IllegalArgumentException.class, () -> tokenizer.tokenize("hello", 513));
    }

    @Test
    void keepsSpecialTokensWhole() {
        assertArrayEquals(new int[] {101, 7592, 103, 7592, 102}, ids("hello[MASK]hello"));
    }

    @Test
    void ignoresCaseAccentsAndInvisibleCharacters() {
        assertArrayEquals(ids("cafe softly"), ids("CAFE\u0301\u3000so\u00adft\u200bly\u0007"));
    }

    @Test
    void aWordWithAnUnknownPartIsUnknown() {
        assertArrayEquals(new int[] {101, 100, 102}, ids("hello🚀"));
    }

    private static int[] ids(String text) {
        return tokenizer.tokenize(text).ids();
    }
}
