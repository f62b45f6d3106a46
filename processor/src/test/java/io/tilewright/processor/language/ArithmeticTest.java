package io.tilewright.processor.language;

import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.whole;
import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.processor.testing.Garbage;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Elementwise arithmetic rounds as Java's, and reductions keep their rules, before and after the JIT compiles them. */
@Tag("c2")
class ArithmeticTest {
    interface Meaning {
        float of(float a, float b);
    }

    /** An expression on tiles a and b, and the same on floats. */
    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    enum Formula {
        ADD("a.add(b)", (a, b) -> a + b),
        SUB("a.sub(b)", (a, b) -> a - b),
        DIV("a.div(b)", (a, b) -> a / b),
        NEVER_FUSED("a.mul(b).add(-1)", (a, b) -> a * b + -1),
        NEVER_REORDERED("a.add(1e8).sub(1e8).mul(b)", (a, b) -> (a + 1e8f - 1e8f) * b),
        NO_RECIPROCAL("a.div(3).mul(0.1)", (a, _) -> a / 3 * 0.1f),
        NO_IDENTITIES("a.add(0).mul(b.sub(b).add(1))", (a, b) -> (a + 0) * (Float.isFinite(b) ? 1 : NaN)),
        TIMES_ZERO("a.mul(0)", (a, _) -> Float.isFinite(a) ? Math.copySign(0, a) : NaN),
        MIN("a.min(b)", Math::min),
        MAX("a.max(b)", Math::max),
        CLAMP("a.max(0).min(1)", (a, _) -> Math.min(Math.max(a, 0), 1)),
        SIGNS("a.abs().neg().min(b.neg())", (a, b) -> Math.min(-Math.abs(a), -b)),
        ROOT("a.sqrt().reciprocal()", (a, _) -> 1 / (float) Math.sqrt(a)),
        FLOOR("a.floor()", (a, _) -> (float) Math.floor(a)),
        RINT("a.rint()", (a, _) -> (float) Math.rint(a)),
        ORDER(
                "where(a.lt(b), 1, 0).add(where(a.le(b), 2, 0)).add(where(a.gt(b), 4, 0)).add(where(a.ge(b), 8, 0))",
                (a, b) -> (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a > b ? 4 : 0) + (a >= b ? 8 : 0)),
        EQUALITY("where(a.eq(b), 1, 0).add(where(a.ne(b), 2, 0))", (a, b) -> (a == b ? 1 : 0) + (a != b ? 2 : 0)),
        NEGATED("where(a.lt(b).not(), a, b)", (a, b) -> !(a < b) ? a : b),
        LOGIC(
                "where(a.ne(a).or(b.ge(0).and(a.le(1).not())), b, -7)",
                (a, b) -> Float.isNaN(a) || (b >= 0 && !(a <= 1)) ? b : -7),
        TO_INT("a.toInt().rem(1000).toFloat()", (a, _) -> (float) ((int) a % 1000)),
        WRAPS("a.toInt().mul(3).add(b.toInt()).sub(1).toFloat()", (a, b) -> (float) (((int) a) * 3 + (int) b - 1)),
        INT_DIV("a.toInt().div(b.toInt().min(-1)).toFloat()", (a, b) ->
                (float) quotient((int) a, Math.min((int) b, -1))),
        INT_CHOICE("where(a.toInt().gt(b.toInt()), a.toInt().max(2), 5).toFloat()", (a, b) ->
                (float) ((int) a > (int) b ? Math.max((int) a, 2) : 5));

        private final String tiles;
        private final Meaning floats;

        Formula(String tiles, Meaning floats) {
            this.tiles = tiles;
            this.floats = floats;
        }

        String kernel() {
            return """
                    @VectorKernel static void %s(Tensor x, Tensor y, Tensor z, int times) {
                      Range r = x.rows(), c = x.cols();
                      for (int i = 0; i < times; i++) { Tile a = x.load(r, c), b = y.load(r, c); z.store(r, c, %s); }
                    }
                    """.formatted(this, tiles);
        }
    }

    private static final float[] VALUES = {
        NaN,
        Float.intBitsToFloat(0xffc00001),
        NEGATIVE_INFINITY,
        POSITIVE_INFINITY,
        0f,
        -0f,
        1,
        -1,
        0.5f,
        -0.5f,
        2.5f,
        -3.5f,
        1 + 0x1p-12f,
        1 - 0x1p-13f,
        0.1f,
        7,
        Float.MIN_VALUE,
        -Float.MIN_NORMAL,
        Float.MAX_VALUE,
        0x1p31f,
        -0x1p31f,
        0x1p23f + 1,
        -3e9f
    };

    private static final BothRuns RUNS =
            new BothRuns(Arrays.stream(Formula.values()).map(Formula::kernel).collect(Collectors.joining()) + """
            @VectorKernel static void byRow(Tensor x, Tensor y, int times) {
              Range r = x.rows(), c = x.cols();
              for (int i = 0; i < times; i++) {
                Tile t = x.load(r, c);
                y.store(r, 0, t.rowSum());
                y.store(r, 1, t.rowProd());
                y.store(r, 2, t.rowMax());
                y.store(r, 3, t.rowMin());
                y.store(r, 4, t.rowArgMax(c.shift(10)).toFloat());
                y.store(r, 5, t.rowArgMin(c.shift(10)).toFloat());
              }
            }
            @VectorKernel static void byColumn(Tensor x, Tensor y) {
              Range c = x.cols();
              Tile t = x.load(x.rows(), c);
              y.store(0, c, t.colSum());
              y.store(1, c, t.colProd());
              y.store(2, c, t.colMax());
              y.store(3, c, t.colMin());
            }
            @VectorKernel static void overall(Tensor x, Tensor y) {
              Tile t = x.load(x.rows(), x.cols());
              y.set(0, t.sum());
              y.set(1, t.max());
              y.set(2, t.min());
            }
            @VectorKernel static void pastTheEnd(Tensor x, Tensor y) {
              Range r = x.rows();
              Tile t = x.load(r, x.cols());
              y.store(r, 0, t.add(1).rowSum());
              y.store(r, 1, t.neg().rowMax());
              y.store(r, 2, t.rowMin());
              y.store(r, 3, t.div(t).rowProd());
              y.store(r, 4, t.toInt().div(t.toInt()).toFloat().rowSum());
            }
            @VectorKernel static void inPlace(Tensor x, Tensor y, int width, int times) {
              Range r = x.rows(), c = range(1, width + 1);
              for (int i = 0; i < times; i++) {
                x.store(r, c, x.load(r, c).neg().add(colIndices(c).toFloat()));
                y.store(0, c, x.load(r, c).colSum());
              }
            }
            @VectorKernel static void divides(Tensor x, int by) { x.loadInts(x.rows(), x.cols()).div(by); }
            """);

    @ParameterizedTest
    @EnumSource
    void everyPairGivesJavasBitsColdAndWarm(Formula formula) {
        int n = VALUES.length;
        float[] left = new float[n * n];
        float[] right = new float[n * n];
        float[] expected = new float[n * n];
        for (int i = 0; i < n * n; i++) {
            left[i] = VALUES[i / n];
            right[i] = VALUES[i % n];
            expected[i] = formula.floats.of(left[i], right[i]);
        }
        RUNS.agree(formula.name(), () -> List.of(matrix(n, left), matrix(n, right), Tensor.zeros(n, n), 1))
                .assertHolds(2, expected);
        Tensor warm = Tensor.zeros(n, n);
        warmUp(times -> RUNS.program.call(formula.name(), matrix(n, left), matrix(n, right), warm, times));
        assertArrayEquals(expected, warm.toArray());
    }

    @Test
    void extremesFollowMathAndIndicesTakeTheFirst() {
        Tensor x = matrix(4, 3, -1, 3, -1, /**/ -0f, 0, 0, -0f, /**/ 9, NaN, -9, NaN, /**/ -0f, -0f, -0f, -0f);
        Tensor y = RUNS.agree("byRow", () -> List.of(x, Tensor.zeros(4, 6), 1)).tensor(1);
        assertArrayEquals(new float[] {4, 9, 3, -1, 10, 11}, y.select(0, 0).toArray());
        assertArrayEquals(new float[] {0, 0, 0, -0f, 10, 10}, y.select(0, 1).toArray());
        assertArrayEquals(
                new float[] {NaN, NaN, NaN, NaN, 11, 11}, y.select(0, 2).toArray());
        assertEquals(-0f, y.get(3, 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 16, 33, 70, 131})
    void anExtremeIsFoundInEveryLane(int width) {
        for (float odd : new float[] {NaN, VALUES[1], POSITIVE_INFINITY, NEGATIVE_INFINITY, 0f, -0f, -5}) {
            Tensor x = Tensor.zeros(width, width);
            x.fill(odd == 0 ? -odd : -1);
            for (int i = 0; i < width; i++) {
                x.set(i, i, odd);
            }
            float[] cold = RUNS.agree("byRow", () -> List.of(x, Tensor.zeros(width, 6), 1))
                    .tensor(1)
                    .toArray();
            Tensor warm = Tensor.zeros(width, 6);
            warmUp(times -> RUNS.program.call("byRow", x, warm, times));
            assertArrayEquals(cold, warm.toArray());
            RUNS.agree("byColumn", () -> List.of(x, Tensor.zeros(4, width)));
            RUNS.agree("overall", () -> List.of(x, Tensor.zeros(3)));
        }
    }

    @Test
    void emptyReductionsGiveTheIdentity() {
        RUNS.agree("byRow", () -> List.of(whole(1, 0), whole(1, 6), 1))
                .assertHolds(1, 0, 1, NEGATIVE_INFINITY, POSITIVE_INFINITY, -1, -1);
        RUNS.agree("byColumn", () -> List.of(whole(0, 1), whole(4, 1)))
                .assertHolds(1, 0, 1, NEGATIVE_INFINITY, POSITIVE_INFINITY);
        Stream.of(whole(0, 3), whole(3, 0))
                .forEach(empty -> RUNS.agree("overall", () -> List.of(empty, whole(3)))
                        .assertHolds(1, 0, NEGATIVE_INFINITY, POSITIVE_INFINITY));
    }

    @Test
    void lanesPastARowsEndTakeNoPart() {
        RUNS.agree("pastTheEnd", () -> List.of(matrix(1, 2, 5, 3), Tensor.zeros(1, 5)))
                .assertHolds(1, 13, -2, 2, 1, 3);
    }

    @Test
    void aRowOfAnyWidthIsUpdatedOnceAndItsNeighboursAreLeft() {
        warmUp(times -> RUNS.program.call("inPlace", whole(3, 40), whole(1, 40), 21, times));
        for (int width = 0; width <= 38; width++) {
            int columns = width;
            RUNS.agree("inPlace", () -> List.of(whole(3, 40), whole(1, 40), columns, 1));
        }
    }

    @Test
    void anIntegerDivisionByZeroThrowsEvenIfUnused() {
        assertThrows(ArithmeticException.class, () -> RUNS.program.call("divides", Tensor.zeros(DType.I32, 1, 3), 0));
        RUNS.agree("divides", () -> List.of(Tensor.zeros(DType.I32, 0, 3), 0));
    }

    private static int quotient(int dividend, int divisor) {
        return dividend / divisor;
    }

    /** Repeats the kernel until C2 has compiled its loops. */
    private static void warmUp(IntConsumer repeat) {
        Garbage.assertSteady("the warm kernel", () -> repeat.accept(1), () -> repeat.accept(50));
    }
}
