package io.tilewright;

import static io.tilewright.Fixtures.all;
import static io.tilewright.Fixtures.counting;
import static io.tilewright.Fixtures.fails;
import static io.tilewright.Fixtures.holds;
import static io.tilewright.Fixtures.indices;
import static io.tilewright.Fixtures.place;
import static io.tilewright.Fixtures.row;
import static io.tilewright.Kernels.colIndices;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.rowIndices;
import static io.tilewright.Kernels.where;
import static io.tilewright.Kernels.zeros;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class TileTest {
    private static final float NAN = Float.NaN;
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @Test
    void onlyUnitAxesBroadcast() {
        Tensor x = counting(2, 3);
        holds(x.load(0, x.cols()).add(x.load(x.rows(), 2)), 2, 3, 4, 5, 6, 7);
        fails(() -> all(x).add(x.load(range(1), x.cols())), place(0), "row counts of add", "2 and 1", "unit axis");
        holds(where(colIndices(x.cols()).le(rowIndices(x.rows())), all(x), -1), 0, -1, -1, 3, 4, -1);
        fails(() -> where(row(1, 2).gt(0), row(1, 2, 3), 0), "where", "2 and 3");
    }

    @Test
    void axisKindsSurviveTransposeSliceAndMatmul() {
        Tile x = all(counting(2, 3));
        holds(x.add(row(10, 20).transpose()), 10, 11, 12, 23, 24, 25);
        holds(x.add(row(9, 1, 2, 3).slice(range(1), range(1, 4))), 1, 3, 5, 4, 6, 8);
        holds(x.add(row(1, 1).matmul(x)), 3, 6, 9, 6, 9, 12);
        fails(() -> row(1).slice(range(0), range(1)), "unit axis");
        fails(() -> x.slice(range(3), range(1)), "[0, 3)", "2 x 3");
        fails(() -> x.matmul(x), "3 and 2");
    }

    @Test
    void scalarsAreRoundedToFloatFirst() {
        holds(row(3).mul(0.1), 3 * 0.1f);
        holds(where(row(0.1f, NAN).eq(0.1), 1, 2), 1, 2);
        holds(row(NAN, 3e9f, -1.9f).toInt().toFloat(), 0, 0x1p31f, -1);
    }

    @Test
    void reductionsHaveIdentitiesAndKeepNaN() {
        Tile x = all(counting(2, 3));
        holds(x.rowSum(), 3, 12);
        holds(x.colProd(), 0, 4, 10);
        assertEquals(15, x.sum());
        Tile empty = zeros(range(1), range(0));
        holds(empty.rowMax(), -INFINITY);
        holds(empty.rowProd(), 1);
        assertEquals(INFINITY, empty.min());
        assertEquals(NAN, row(1, NAN, 2).max());
        holds(empty.matmul(empty.transpose()), 0);
    }

    @Test
    void extremesAreTheFirstWithNaNBeforeAll() {
        Range cols = range(5, 8);
        holds(row(-0f, 0, -1).rowArgMax(cols).toFloat(), 5);
        holds(row(1, NAN, NAN).rowArgMin(cols).toFloat(), 6);
        holds(row().rowArgMax(range(4, 4)).toFloat(), -1);
        fails(() -> row(1).rowArgMax(cols), "1 and 3");
    }

    @Test
    void intArithmeticIsJavas() {
        holds(indices(-7, 7).div(2).toFloat(), -3, 3);
        holds(indices(-7, 7).rem(2).toFloat(), -1, 1);
        assertThrows(ArithmeticException.class, () -> indices(1).div(0));
    }

    @Test
    void functionsKeepTheirTrueRange() {
        holds(row(-INFINITY, -0f, INFINITY, NAN).erf(), -1, -0f, 1, NAN);
        holds(row(-INFINITY, 0, INFINITY, NAN).erfc(), 2, 1, 0, NAN);
        holds(row(-100, 1000).sigmoid(), (float) Math.exp(-100), 1);
        holds(row(-0f, 4).rsqrt(), -INFINITY, 0.5f);
    }

    @Test
    void refusesATilePastTheLimit() {
        fails(() -> zeros(range(70_000), range(70_000)), "70000 x 70000", "limit");
    }
}
