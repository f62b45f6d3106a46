package io.tilewright.library;

import static io.tilewright.Kernels.range;
import static io.tilewright.library.Reference.assertClose;
import static io.tilewright.library.Reference.assertRefused;
import static io.tilewright.library.Reference.random;
import static io.tilewright.library.Reference.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AttentionTest {
    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1",
        "4, 2, 7, 7",
        "3, 1, 70, 600",
        "2, 2, 530, 530",
        "1, 1, 50, 1100",
        "1, 1, 3, 124000",
        "2, 1, 9, 4",
        "2, 2, 0, 3"
    })
    void matchesTheDefinition(int heads, int groups, int queries, int keys) {
        Tensor query = random(1, heads, queries, 12);
        Tensor key = random(2, groups, keys, 12);
        Tensor value = random(3, groups, keys, 5);
        assertClose(
                expected(query, key, value, keys),
                Functional.scaledDotProductAttention(query, key, value, false),
                1e-5);
        assertClose(
                expected(query, key, value, 0), Functional.scaledDotProductAttention(query, key, value, true), 1e-5);
    }

    @Test
    void takesABatch() {
        Tensor query = random(1, 3, 4, 6, 8);
        Tensor key = random(2, 3, 2, 6, 8);
        Tensor out = Functional.scaledDotProductAttention(query, key, key, true);
        for (int i = 0; i < 3; i++) {
            assertClose(expected(query.select(0, i), key.select(0, i), key.select(0, i), 0), out.select(0, i), 1e-5);
        }
    }

    @Test
    void splitHeadsIsAViewOfTheColumns() {
        Tensor joined = random(1, 5, 12);
        Functional.splitHeads(joined, 3).select(0, 2).set(4, 1, 99);
        assertEquals(99, joined.get(4, 9));
        assertClose(
                rows(joined.slice(1, range(4, 8))),
                Functional.splitHeads(joined, 3).select(0, 1),
                0);
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F16"})
    void aCacheGivesWhatTheWholeSequenceDoes(DType type) {
        Tensor query = Functional.splitHeads(random(1, 20, 6 * 8), 6);
        Tensor key = random(2, 2, 20, 8).to(type);
        Tensor value = random(3, 2, 20, 8).to(type);
        Tensor keyCache = Tensor.zeros(type, 2, 32, 8);
        Tensor valueCache = Tensor.zeros(type, 2, 32, 8);
        Tensor out = Functional.splitHeads(Tensor.zeros(20, 6 * 8), 6);
        for (Range step : new Range[] {range(0, 11), range(11, 12), range(12, 13), range(13, 20)}) {
            Functional.cachedAttention(
                    query.slice(1, step),
                    key.slice(1, step),
                    value.slice(1, step),
                    keyCache,
                    valueCache,
                    step.start(),
                    out.slice(1, step));
        }
        assertClose(expected(query, key, value, 0), out, 1e-5);
    }

    @Test
    void wrongShapesNameTheArgumentAndLeaveTheCache() {
        Tensor x = random(1, 4, 3, 8);
        Tensor cache = Tensor.zeros(4, 5, 8);
        Tensor out = Tensor.zeros(4, 3, 8);
        assertRefused("query", () -> Functional.scaledDotProductAttention(Tensor.zeros(3, 8), x, x, false));
        assertRefused("key", () -> Functional.scaledDotProductAttention(x, Tensor.zeros(4, 3, 7), x, false));
        assertRefused(
                "key",
                () -> Functional.scaledDotProductAttention(x, Tensor.zeros(3, 3, 8), Tensor.zeros(3, 3, 8), false));
        assertRefused("value", () -> Functional.scaledDotProductAttention(x, x, cache, false));
        assertRefused("out", () -> Functional.scaledDotProductAttention(x, x, x, false, cache));
        assertRefused("heads", () -> Functional.splitHeads(Tensor.zeros(3, 8), 3));
        assertRefused("input", () -> Functional.splitHeads(x, 2));
        assertRefused("keyCache", () -> Functional.cachedAttention(x, x, x, cache, cache, 3, out));
        assertRefused("position", () -> Functional.cachedAttention(x, x, x, cache, cache, -1, out));
        assertRefused("out", () -> Functional.cachedAttention(x, x, x, cache, cache, 0, Tensor.zeros(4, 3, 7)));
        assertArrayEquals(new float[4 * 5 * 8], cache.toArray());
    }

    /** Query i sees the keys up to {@code ahead + i}. */
    private static double[][] expected(Tensor query, Tensor key, Tensor value, int ahead) {
        int length = query.size(1);
        double[][] result = new double[query.size(0) * length][];
        for (int head = 0; head < query.size(0); head++) {
            int group = head * key.size(0) / query.size(0);
            double[][] scores = Reference.dots(rows(query.select(0, head)), rows(key.select(0, group)));
            for (int i = 0; i < length; i++) {
                double[] visible = Arrays.copyOf(scores[i], Math.min(ahead + i + 1, key.size(1)));
                scores[i] = Reference.softmax(Arrays.stream(visible)
                        .map(x -> x / Math.sqrt(key.size(2)))
                        .toArray());
            }
            System.arraycopy(
                    Reference.dots(scores, rows(value.select(0, group).transpose())), 0, result, head * length, length);
        }
        return result;
    }
}
