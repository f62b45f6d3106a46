package io.tilewright.library;

import static io.tilewright.library.Reference.assertClose;
import static io.tilewright.library.Reference.assertRefused;
import static io.tilewright.library.Reference.random;
import static io.tilewright.library.Reference.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProductsTest {
    @ParameterizedTest
    @CsvSource({"1, 1, 1", "1, 96, 300", "5, 33, 7", "130, 70, 200", "0, 4, 3", "3, 0, 2", "3, 4, 0"})
    void multipliesMatrices(int m, int k, int n) {
        Tensor a = random(1, m, k);
        Tensor transposed = random(2, n, k);
        double[][] expected = Reference.dots(rows(a), rows(transposed));
        Tensor out = random(3, m, n);
        Functional.matmul(a, transposed.transpose().to(DType.F32), out);
        assertClose(expected, out, 1e-4);
        assertClose(expected, Functional.matmul(a, transposed.transpose()), 1e-4);
        assertClose(expected, Functional.matmul(a, transposed.transpose().packed()), 1e-4);
    }

    @ParameterizedTest
    @EnumSource(names = {"F16", "BF16", "I8", "Q8_0", "Q4_0"})
    void takesNarrowWeights(DType type) {
        Tensor weight = random(2, 70, 64).to(type);
        for (int m : new int[] {1, 19}) {
            Tensor input = random(1, m, 64);
            double[][] expected = Reference.dots(rows(input), rows(weight));
            assertClose(expected, Functional.matmul(input, weight.transpose()), 1e-4);
            assertClose(expected, Functional.matmul(input, weight.transpose().packed(type)), 1e-4);
            assertClose(expected, Functional.linear(input, weight, null, Activation.NONE), 1e-4);
        }
    }

    @Test
    void keepsThePrecisionOfDoubles() {
        Tensor a = Tensor.wrap(new SplittableRandom(1).doubles(2 * 37 * 50).toArray(), 2, 37, 50);
        Tensor stack = Tensor.wrap(new SplittableRandom(2).doubles(2 * 50 * 41).toArray(), 2, 50, 41);
        for (Tensor b : List.of(stack.select(0, 1), random(3, 50, 9))) {
            assertClose(Reference.dots(rows(a), rows(b.transpose())), Functional.matmul(a, b), 1e-13);
        }
        assertClose(
                Reference.dots(rows(a.select(0, 1)), rows(stack.select(0, 1).transpose())),
                Functional.matmul(a, stack).select(0, 1),
                1e-13);
        assertRefused("out", () -> Functional.matmul(a, stack, Tensor.zeros(2, 37, 41)));
        assertRefused("weight", () -> Functional.linear(random(1, 2, 41), stack.select(0, 0), null, Activation.NONE));
        assertRefused("input", () -> Functional.softmax(a));
    }

    @Test
    void joinsLeadingAxes() {
        Tensor b = random(2, 6, 5);
        for (int[] shape : new int[][] {{6}, {2, 3, 6}, {2, 1, 3, 6}}) {
            Tensor a = random(1, shape);
            Tensor product = Functional.matmul(a, b);
            shape[shape.length - 1] = 5;
            assertArrayEquals(shape, product.shape());
            assertClose(Reference.dots(rows(a), rows(b.transpose())), product, 1e-5);
        }
    }

    @Test
    void multipliesStacksMatrixByMatrix() {
        Tensor a = random(1, 3, 9, 20);
        Tensor b = random(2, 3, 20, 17);
        Tensor product = Functional.matmul(a, b);
        for (int i = 0; i < 3; i++) {
            assertClose(
                    Reference.dots(rows(a.select(0, i)), rows(b.select(0, i).transpose())), product.select(0, i), 1e-5);
        }
    }

    @ParameterizedTest
    @EnumSource
    void layersAddTheBiasAndActivate(Activation activation) {
        DoubleUnaryOperator function = switch (activation) {
            case NONE -> x -> x;
            case RELU -> x -> Math.max(x, 0);
            case GELU -> Reference::gelu;
            case SILU -> x -> x / (1 + Math.exp(-x));
        };
        Tensor input = random(1, 2, 11, 8);
        Tensor weight = random(2, 75, 8);
        for (Tensor bias : Arrays.asList(random(3, 75), null)) {
            double[][] expected = Reference.dots(rows(input), rows(weight));
            for (double[] row : expected) {
                Arrays.setAll(row, j -> function.applyAsDouble(row[j] + (bias == null ? 0 : bias.get(j))));
            }
            assertClose(expected, Functional.linear(input, weight, bias, activation), 1e-5);
            assertClose(
                    expected, Functional.addmm(bias, input, weight.transpose().packed(), activation), 1e-5);
        }
    }

    @Test
    void wrongShapesNameTheArgument() {
        Tensor a = Tensor.zeros(2, 3);
        Tensor b = Tensor.zeros(3, 4);
        assertRefused("b", () -> Functional.matmul(a, a));
        assertRefused("b", () -> Functional.matmul(a, Tensor.zeros(3)));
        assertRefused("a", () -> Functional.matmul(a, Tensor.zeros(1, 3, 4)));
        assertRefused("out", () -> Functional.matmul(a, b, Tensor.zeros(2, 5)));
        assertRefused("out", () -> Functional.matmul(a, b, Tensor.zeros(3, 4)));
        assertRefused("out", () -> Functional.matmul(a, b, Tensor.zeros(8)));
        assertRefused("b", () -> Functional.matmul(a, null));
        assertRefused("weight", () -> Functional.linear(a, b, null, Activation.NONE));
        assertRefused("weight", () -> Functional.linear(a, Tensor.zeros(3), null, Activation.NONE));
        assertRefused("bias", () -> Functional.addmm(Tensor.zeros(5), a, b, Activation.NONE));
        assertRefused("bias", () -> Functional.addmm(Tensor.zeros(1, 4), a, b, Activation.NONE));
    }
}
