package io.tilewright.library;

import static io.tilewright.library.Reference.assertClose;
import static io.tilewright.library.Reference.assertRefused;
import static io.tilewright.library.Reference.random;
import static io.tilewright.library.Reference.rows;

import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NormalizationsTest {
    private static final double EPS = 1e-3;

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8, 21, 25, 384})
    void normalizesEachRow(int width) {
        Tensor input = random(1, 2, 37, width);
        Tensor weight = random(2, width);
        Tensor bias = random(3, width);
        assertClose(each(input, Reference::softmax), Functional.softmax(input), 1e-6);
        assertClose(each(input, row -> scaled(row, null, null)), Functional.rmsNorm(input, null, EPS), 1e-5);
        assertClose(each(input, row -> scaled(row, weight, null)), Functional.rmsNorm(input, weight, EPS), 1e-5);
        for (Tensor gain : Arrays.asList(weight, null)) {
            for (Tensor shift : Arrays.asList(bias, null)) {
                assertClose(
                        each(input, row -> scaled(centred(row), gain, shift)),
                        Functional.layerNorm(input, gain, shift, EPS),
                        1e-5);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 50})
    void worksInPlace(int width) {
        Tensor x = random(1, 600, width);
        double[][] expected = each(x, row -> Reference.softmax(scaled(centred(scaled(row, null, null)), null, null)));
        Functional.rmsNorm(x, null, EPS, x);
        Functional.layerNorm(x, null, null, EPS, x);
        Functional.softmax(x, x);
        assertClose(expected, x, 1e-6);
    }

    @Test
    void survivesLargeValues() {
        Tensor input = Tensor.of(new float[][] {{1e4f, 1e4f + 1, 1e4f - 4}, {-1e4f, -1e4f, -1e4f + 3}});
        assertClose(each(input, Reference::softmax), Functional.softmax(input), 1e-6);
        assertClose(
                each(input, row -> scaled(centred(row), null, null)),
                Functional.layerNorm(input, null, null, EPS),
                1e-5);
    }

    @Test
    void wrongShapesNameTheArgument() {
        Tensor input = Tensor.zeros(2, 3);
        assertRefused("out", () -> Functional.softmax(input, Tensor.zeros(3, 2)));
        assertRefused("out", () -> Functional.softmax(input, Tensor.zeros(6)));
        assertRefused("weight", () -> Functional.rmsNorm(input, Tensor.zeros(4), EPS));
        assertRefused("bias", () -> Functional.layerNorm(input, null, input, EPS));
    }

    private static double[][] each(Tensor input, UnaryOperator<double[]> function) {
        return Arrays.stream(rows(input)).map(function).toArray(double[][]::new);
    }

    private static double[] centred(double[] row) {
        double mean = Arrays.stream(row).average().orElseThrow();
        return Arrays.stream(row).map(x -> x - mean).toArray();
    }

    private static double[] scaled(double[] row, Tensor weight, Tensor bias) {
        double root = Math.sqrt(Reference.dot(row, row) / row.length + EPS);
        double[] result = new double[row.length];
        Arrays.setAll(
                result, j -> row[j] / root * (weight == null ? 1 : weight.get(j)) + (bias == null ? 0 : bias.get(j)));
        return result;
    }
}
