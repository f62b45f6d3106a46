package io.tilewright;

import static io.tilewright.Fixtures.counting;
import static io.tilewright.Fixtures.doubleRow;
import static io.tilewright.Fixtures.fails;
import static io.tilewright.Fixtures.holds;
import static io.tilewright.Fixtures.indices;
import static io.tilewright.Fixtures.intRow;
import static io.tilewright.Fixtures.row;
import static io.tilewright.Kernels.concurrently;
import static io.tilewright.Kernels.fifo;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.where;
import static io.tilewright.Kernels.zeros;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DoubleTileTest {

    @Test
    void nothingPassesThroughAFloat() {
        holds(doubleRow(3, 1e300).mul(0.1).add(1e-50), 3 * 0.1, 1e300 * 0.1);
        holds(zeros(range(1), range(2)).toDouble().add(0.1), 0.1, 0.1);
        holds(where(row(-1, 1).lt(0), 0.1, doubleRow(2, 0.2)), 0.1, 0.2);
        holds(where(doubleRow(0.1, 0.1f).eq(0.1), intRow(1, 2), 0), 1, 0);
        holds(doubleRow(1 + 0x1p-40, 1).matmul(doubleRow(1, -1).transpose()), 0x1p-40);
        holds(doubleRow(-740).sigmoid(), StrictMath.exp(-740));
        assertEquals(1 + 0x1p-40, doubleRow(1, 1 + 0x1p-40).max());
    }

    @Test
    void conversionsAreCasts() {
        holds(doubleRow(Double.NaN, -1e300, 16_777_217.9).toInt(), 0, Integer.MIN_VALUE, 16_777_217);
        holds(doubleRow(1e300, 0.1).toFloat(), Float.POSITIVE_INFINITY, 0.1f);
        holds(intRow(16_777_217).toDouble(), 16_777_217);
    }

    @Test
    void loadsWhatATileLoadsAndStoresOnlyToDoubles() {
        Tensor x = counting(2, 3).to(DType.BF16);
        holds(x.loadDoubles(1, x.cols()).add(x.loadDoubles(x.rows(), 0)), 3, 4, 5, 6, 7, 8);
        holds(x.loadDoublesPadded(range(1, 3), range(2, 3), 0.1), 5, 0.1);
        holds(x.gatherDoubleRows(indices(1, 0), range(1)), 3, 0);
        fails(() -> x.to(DType.I32).loadDoubles(0, x.cols()), "holds I32", "DoubleTile");
        fails(() -> x.store(0, range(1), doubleRow(1)), "holds BF16", "F64");
    }

    @Test
    void addsInEveryFormOfAStore() {
        Tensor y = Tensor.zeros(DType.F64, 2, 2);
        y.storeAdd(0, y.cols(), doubleRow(0.1, 0.2));
        y.storeAdd(y.rows(), 1, doubleRow(1, 2).transpose());
        y.select(0, 1).storeAdd(range(1), doubleRow(1e-50));
        y.scatterAddRows(indices(0, 0), range(1), doubleRow(0.2, 0.3).transpose());
        holds(y.loadDoubles(y.rows(), y.cols()), 0.1 + 0.2 + 0.3, 1.2, 1e-50, 2);
    }

    @Test
    void aFifoCarriesAnyOneType() {
        Fifo doubles = fifo(1).splitCols(2);
        Fifo ints = fifo(1);
        concurrently(
                () -> {
                    doubles.lane(0).push(doubleRow(0.1));
                    doubles.lane(1).push(doubleRow(0.2, 0.3));
                    ints.push(intRow(16_777_217));
                },
                () -> {
                    holds(doubles.popDoubles(), 0.1, 0.2, 0.3);
                    holds(ints.popInts(), 16_777_217);
                });
        fails(() -> concurrently(() -> ints.push(intRow(1)), ints::pop), "IntTile and Tile", "one type");
    }
}
