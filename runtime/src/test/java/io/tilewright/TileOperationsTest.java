package io.tilewright;

import static io.tilewright.Fixtures.all;
import static io.tilewright.Fixtures.counting;
import static io.tilewright.Fixtures.fails;
import static io.tilewright.Fixtures.holds;
import static io.tilewright.Fixtures.indices;
import static io.tilewright.Fixtures.intRow;
import static io.tilewright.Fixtures.row;
import static io.tilewright.Kernels.full;
import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.randomInts;
import static io.tilewright.Kernels.randomNormal;
import static io.tilewright.Kernels.randomUniform;
import static io.tilewright.Kernels.range;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** Scans, ranks, gathers and random numbers in the plain Java run. */
class TileOperationsTest {

    private static final float NAN = Float.NaN;
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @Test
    void functionsHaveMathsSpecialValues() {
        holds(row(NAN, -8, -2, 1).pow(row(0, 0.5f, 3, INFINITY)), 1, NAN, -8, NAN);
        holds(row(1e-20f, -INFINITY).expm1(), 1e-20f, -1);
        holds(row(-0.5f, 1.25f).ceil(), -0f, 2);
    }

    @Test
    void aMaskAnswersOverItsOwnShape() {
        Mask nan = row(1, NAN, NAN).isNaN();
        assertEquals(2, nan.count());
        assertTrue(nan.any() && !nan.all() && nan.or(nan.not()).all());
        assertTrue(row().isNaN().all() && !row().isNaN().any());
    }

    @Test
    void scansAreInclusive() {
        Tile x = all(counting(2, 3)).add(1);
        holds(x.rowCumSum(), 1, 3, 6, 4, 9, 15);
        holds(x.colCumSum(), 1, 2, 3, 5, 7, 9);
        holds(x.rowCumProd(), 1, 2, 6, 4, 20, 120);
        holds(x.toDouble().colCumProd(), 1, 2, 3, 4, 10, 18);
        holds(row(1, INFINITY, 1, -INFINITY).rowCumSum(), 1, INFINITY, INFINITY, NAN);
    }

    @Test
    void longSumsDoNotDrift() {
        int n = 1 << 20;
        Tile tenths = full(range(1), range(n), 0.1);
        assertEquals(0.1f * n, tenths.sum());
        holds(tenths.transpose().colSum(), 0.1f * n);
        holds(tenths.matmul(full(range(n), range(1), 1)), 0.1f * n);
        DoubleTile doubles = tenths.toDouble().mul(0).add(0.1);
        assertEquals(0.1 * n, doubles.rowCumSum().max(), 1e-15 * n);
        assertEquals(0.01 * n, doubles.matmul(doubles.transpose()).sum(), 1e-14 * n);
    }

    @Test
    void theTopHasNaNFirstTiesInOrderAndPadding() {
        Tile x = row(-0f, 3, NAN, 0, 3);
        holds(x.rowTop(6), NAN, 3, 3, -0f, 0, -INFINITY);
        holds(x.rowArgTop(range(10, 15), 6), 12, 11, 14, 10, 13, -1);
        holds(all(counting(2, 3)).toDouble().rowTop(1), 2, 5);
        holds(x.rowTop(0));
        fails(() -> x.rowTop(-1), "rowTop", "-1");
        fails(() -> x.rowArgTop(range(4), 1), "5 and 4");
        fails(() -> x.rowTop(1).add(x), "1 and 5");
    }

    @Test
    void takeColsBroadcastsRowsEitherWay() {
        Tile x = all(counting(2, 3));
        holds(x.takeCols(intRow(2, 0)), 2, 0, 5, 3);
        holds(x.sub(x.takeCols(indices(1, 2))), -1, 0, 1, -2, -1, 0);
        holds(intRow(7, 8).takeCols(indices(1, 0, 1)), 8, 7, 8);
        fails(() -> x.takeCols(intRow(3)), "position 3", "2 x 3");
        fails(() -> x.takeCols(indices(0, 0, 0)), "2 and 3");
    }

    @Test
    void scattersGoInOrderAndCheckFirst() {
        Tensor y = Tensor.zeros(3, 2).select(1, 1);
        IntTile at = intRow(2, 0, 2);
        y.scatter(at, row(1, 2, 3));
        y.scatterAdd(at, row(10, 20, 30));
        holds(y.gather(at), 43, 22, 43);
        fails(() -> y.scatter(intRow(0, 3), row(1, 1)), "3");
        fails(() -> y.scatterAdd(at, row(1)), "3 and 1");
        fails(() -> y.scatterAdd(at, 1), "holds F32", "I32");
        holds(y.gatherDoubles(intRow(0, 1, 2)), 22, 0, 43);
        Tensor counts = Tensor.zeros(DType.I32, 3);
        counts.scatterAdd(at, 2);
        holds(counts.gatherInts(indices(0, 1, 2)), 2, 0, 4);
        fails(() -> grid(range(2), _ -> counts.scatterAdd(intRow(0, 2), 1)), "same element");
    }

    @Test
    void randomBitsAreThreefrysKnownAnswers() {
        holds(randomInts(0, range(1), range(1)), 0x6b200159);
        holds(randomInts(-1, range(-1, 0), range(-1, 0)), 0x1cb996fc);
        Range row = range(1).shift(0x243f6a88);
        Range col = range(1).shift(0x85a308d3);
        long seed = 0x03707344_13198a2eL;
        holds(randomInts(seed, row, col), 0xc4923a9c);
        holds(randomUniform(seed, row, col), 0xc4923a * 0x1p-24f);
        double normal = Math.sqrt(-2 * Math.log(0xc4923b * 0x1p-24)) * Math.cos(Math.TAU * 0x483df7 * 0x1p-24);
        assertEquals(normal, randomNormal(seed, row, col).sum(), 1e-7);
    }

    @Test
    void randomElementsDependOnlyOnTheirIndices() {
        IntTile part = randomInts(5, range(4), range(6)).slice(range(1, 3), range(2, 5));
        assertTrue(part.eq(randomInts(5, range(1, 3), range(2, 5))).all());
        assertFalse(part.eq(randomInts(6, range(1, 3), range(2, 5))).any());
    }
}
