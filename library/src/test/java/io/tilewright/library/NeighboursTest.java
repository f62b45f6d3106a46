package io.tilewright.library;

import static io.tilewright.Kernels.range;
import static io.tilewright.library.Reference.assertRefused;
import static io.tilewright.library.Reference.dot;
import static io.tilewright.library.Reference.random;
import static io.tilewright.library.Reference.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NeighboursTest {
    /** The later shapes have several chunks, a k above a chunk, several batches of queries and several waves. */
    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1",
        "0, 5, 3, 2",
        "3, 9, 4, 0",
        "7, 50, 19, 50",
        "2, 2500, 33, 7",
        "9, 2051, 8, 1100",
        "520, 1024, 2, 1024",
        "5, 263000, 2, 3"
    })
    void findsWhatASearchInDoublesFinds(int count, int points, int width, int k) {
        for (Metric metric : Metric.values()) {
            assertFinds(random(1, count, width), random(2, points, width), k, metric);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F16", "BF16", "I8", "Q8_0", "Q4_0"})
    void readsPointsOfAnyType(DType type) {
        for (Metric metric : Metric.values()) {
            assertFinds(random(1, 2, 3, 64), random(2, 90, 64).to(type), 4, metric);
            assertFinds(random(1, 64), random(2, 90, 64).to(type), 4, metric);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40})
    void tellsApartPointsThatLieCloseTogetherFarFromTheOrigin(int count) {
        Tensor points = Tensor.zeros(40, 2);
        for (int i = 0; i < 40; i++) {
            points.set(i, 0, 5000 + i * i / 64f);
            points.set(i, 1, -3000);
        }
        assertFinds(points.slice(0, range(count)), points, 3, Metric.EUCLIDEAN);
    }

    @ParameterizedTest
    @EnumSource
    void tiesGoToTheLowerIndexAndNanComesLast(Metric metric) {
        Tensor points = Tensor.zeros(3000, 2);
        points.set(0, 0, Float.NaN);
        IntStream.of(2999, 7, 1500).forEach(i -> points.set(i, 0, 1));
        int[] found = Functional.nearest(Tensor.wrap(new float[] {1, 0}), points, 3000, metric)
                .toIntArray();
        assertArrayEquals(new int[] {7, 1500, 2999, 1, 2}, Arrays.copyOf(found, 5));
        assertEquals(0, found[2999]);
    }

    @Test
    void namesTheArgumentThatIsWrong() {
        Tensor queries = random(1, 2, 4);
        Tensor points = random(2, 5, 4);
        Tensor scores = Tensor.zeros(2, 3);
        Tensor indices = Tensor.zeros(DType.I32, 2, 3);
        assertRefused("k", () -> Functional.nearest(queries, points, 6, Metric.DOT));
        assertRefused("k", () -> Functional.nearest(queries, points, -1, Metric.DOT));
        assertRefused("points", () -> Functional.nearest(queries, random(2, 5, 3), 1, Metric.DOT));
        assertRefused("points", () -> Functional.nearest(queries, random(2, 4), 1, Metric.DOT));
        assertRefused("points", () -> Functional.nearest(queries, points.to(DType.F64), 1, Metric.DOT));
        assertRefused("scores", () -> Functional.nearest(queries, points, 3, Metric.DOT, Tensor.zeros(1, 3), indices));
        assertRefused("scores", () -> Functional.nearest(queries, points, 2, Metric.DOT, scores, indices));
        assertRefused("indices", () -> Functional.nearest(queries, points, 3, Metric.DOT, scores, Tensor.zeros(2, 3)));
    }

    /** Rounding may swap near ties, so each place must hold a point of its own with the score of that place. */
    private static void assertFinds(Tensor queries, Tensor points, int k, Metric metric) {
        Tensor indices = Functional.nearest(queries, points, k, metric);
        Tensor scores = Tensor.zeros(indices.shape());
        Functional.nearest(queries, points, k, metric, scores, Tensor.zeros(DType.I32, indices.shape()));
        int[] found = indices.toIntArray();
        float[] reported = scores.toArray();
        double[][] asked = rows(queries);
        double[][] all = rows(points);
        assertEquals(asked.length * k, found.length);
        for (int i = 0; i < asked.length; i++) {
            double[] query = asked[i];
            double[] exact = Arrays.stream(all)
                    .mapToDouble(point -> score(query, point, metric))
                    .toArray();
            double[] rising = Arrays.stream(exact).sorted().toArray();
            assertEquals(k, Arrays.stream(found, i * k, (i + 1) * k).distinct().count());
            for (int place = 0; place < k; place++) {
                double expected = rising[metric == Metric.EUCLIDEAN ? place : all.length - 1 - place];
                assertEquals(expected, exact[found[i * k + place]], 2e-5, metric::name);
                assertEquals(expected, reported[i * k + place], 2e-5, metric::name);
            }
        }
    }

    private static double score(double[] query, double[] point, Metric metric) {
        return switch (metric) {
            case DOT -> dot(query, point);
            case COSINE -> dot(query, point) / Math.sqrt(dot(query, query) * dot(point, point));
            case EUCLIDEAN ->
                Math.sqrt(IntStream.range(0, query.length)
                        .mapToDouble(i -> Math.pow(query[i] - point[i], 2))
                        .sum());
        };
    }
}
