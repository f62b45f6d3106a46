package io.tilewright.library;

import static io.tilewright.library.Reference.assertClose;
import static io.tilewright.library.Reference.assertRefused;
import static io.tilewright.library.Reference.random;
import static io.tilewright.library.Reference.rows;

import io.tilewright.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RotaryTest {
    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "false, 30000", "true, 17"})
    void turnsEachPairByItsAngle(boolean interleaved, int position) {
        int positions = 9;
        int pairs = 5;
        Tensor input = Functional.splitHeads(random(1, positions, 3 * 2 * pairs), 3);
        double[][] expected = rows(input);
        for (int row = 0; row < expected.length; row++) {
            for (int pair = 0; pair < pairs; pair++) {
                int first = interleaved ? 2 * pair : pair;
                int second = first + (interleaved ? 1 : pairs);
                double angle = Math.atan2(expected[row][second], expected[row][first])
                        + (position + row % positions) / Math.pow(10_000, (double) pair / pairs);
                double length = Math.hypot(expected[row][first], expected[row][second]);
                expected[row][first] = length * Math.cos(angle);
                expected[row][second] = length * Math.sin(angle);
            }
        }
        Tensor table = Functional.rotaryTable(position + positions, 2 * pairs, 10_000);
        Tensor out = Tensor.zeros(input.shape());
        Functional.rotaryEmbedding(input, table, position, interleaved, out);
        Functional.rotaryEmbedding(input, table, position, interleaved, input);
        assertClose(expected, out, 1e-6);
        assertClose(expected, input, 1e-6);
    }

    @Test
    void wrongShapesNameTheArgument() {
        Tensor x = Tensor.zeros(2, 3, 4);
        Tensor table = Functional.rotaryTable(5, 4, 100);
        assertRefused("width", () -> Functional.rotaryTable(5, 3, 100));
        assertRefused("input", () -> Functional.rotaryEmbedding(table, table, 0, false, table));
        assertRefused("table", () -> Functional.rotaryEmbedding(x, table, 3, false, x));
        assertRefused("table", () -> Functional.rotaryEmbedding(x, Tensor.zeros(5, 6), 0, false, x));
        assertRefused("table", () -> Functional.rotaryEmbedding(x, x, 0, false, x));
    }
}
