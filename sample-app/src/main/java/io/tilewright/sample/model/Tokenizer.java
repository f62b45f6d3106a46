package io.tilewright.sample.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The model's WordPiece tokenizer. Threads may share one. */
public final class Tokenizer {
    /** The tokens around every sentence, {@code [CLS]} and {@code [SEP]}, and so the lowest limit. */
    public static final int MARKERS = 2;

    private static final Pattern SPECIAL_TOKEN = Pattern.compile("\\[(?:PAD|UNK|CLS|SEP|MASK)]");
    private static final int LONGEST_WORD = 100;

    /** A sentence as the encoder takes it, and whether its end was cut off to fit. */
    @SuppressWarnings("ArrayRecordComponent") // The encoder takes arrays, and nothing compares these records.
    public record Tokens(int[] ids, boolean cut) {}

    private final Map<String, Integer> vocabulary;

    private Tokenizer(Map<String, Integer> vocabulary) {
        this.vocabulary = vocabulary;
    }

    /** Reads the vocabulary from the tokenizer's file on the class path. */
    public static Tokenizer load() throws IOException {
        JsonFactory json = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
        Map<String, Integer> vocabulary = new HashMap<>();
        try (InputStream stream = ModelFiles.openTokenizer();
                JsonParser parser = new FilteringParserDelegate(
                        json.createParser(stream),
                        new JsonPointerBasedFilter("/model/vocab"),
                        TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                        false)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_NUMBER_INT) {
                    vocabulary.put(parser.currentName(), parser.getIntValue());
                }
            }
        }
        return new Tokenizer(vocabulary);
    }

    /** Returns at most {@link Encoder#MAX_TOKENS} ids, from {@code [CLS]} to {@code [SEP]}. */
    public Tokens tokenize(String text) {
        return tokenize(text, Encoder.MAX_TOKENS);
    }

    /** Returns at most {@code maxTokens} ids, which must be from {@link #MARKERS} to {@link Encoder#POSITIONS}. */
    public Tokens tokenize(String text, int maxTokens) {
        requireLimit(maxTokens);
        List<Integer> ids = new ArrayList<>();
        ids.add(special("[CLS]"));
        Matcher special = SPECIAL_TOKEN.matcher(text);
        int from = 0;
        while (ids.size() < maxTokens && special.find()) {
            addWords(text.substring(from, special.start()), ids, maxTokens);
            ids.add(special(special.group()));
            from = special.end();
        }
        addWords(text.substring(from), ids, maxTokens);
        boolean cut = ids.size() >= maxTokens;
        if (cut) {
            ids.subList(maxTokens - 1, ids.size()).clear();
        }
        ids.add(special("[SEP]"));
        return new Tokens(ids.stream().mapToInt(Integer::intValue).toArray(), cut);
    }

    static void requireLimit(int maxTokens) {
        if (maxTokens < MARKERS || maxTokens > Encoder.POSITIONS) {
            throw new IllegalArgumentException(
                    "the limit must be " + MARKERS + " to " + Encoder.POSITIONS + " tokens, but is " + maxTokens);
        }
    }

    private void addWords(String text, List<Integer> ids, int maxTokens) {
        for (Iterator<String> words = Words.of(text); ids.size() < maxTokens && words.hasNext(); ) {
            ids.addAll(pieces(words.next()));
        }
    }

    /** Takes the longest known piece again and again. A word with any unknown part is unknown as a whole. */
    private List<Integer> pieces(String word) {
        if (word.codePointCount(0, word.length()) > LONGEST_WORD) {
            return List.of(special("[UNK]"));
        }
        List<Integer> pieces = new ArrayList<>();
        int start = 0;
        int end = word.length();
        while (start < end) {
            Integer piece = vocabulary.get((start == 0 ? "" : "##") + word.substring(start, end));
            if (piece == null) {
                end--;
            } else {
                pieces.add(piece);
                start = end;
                end = word.length();
            }
        }
        return start == word.length() ? pieces : List.of(special("[UNK]"));
    }

    private int special(String token) {
        Integer id = vocabulary.get(token);
        if (id == null) {
            throw new IllegalStateException("the tokenizer's vocabulary lacks " + token);
        }
        return id;
    }
}
