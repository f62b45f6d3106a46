package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.offHeap;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loops over stacks of small matrices, most of whose rounds the runtime does by itself. */
class StackedProductsTest {
    private static final BothRuns RUNS = new BothRuns("""
            static Tile all(Tensor x) { return x.load(x.rows(), x.cols()); }
            static DoubleTile wide(Tensor x) { return x.loadDoubles(x.rows(), x.cols()); }
            @CubeKernel static void pairs(Tensor a, Tensor b, Tensor c, int axis, int first, int end, Range r, Range k, Range n) { for (int i = first; i < end; i++) c.select(axis, i).store(r, n, a.select(axis, i).load(r, k).matmul(b.select(axis, i).load(k, n))); }
            @CubeKernel static void byOne(Tensor a, Tensor b, Tensor c) {
              Tile right = all(b.select(0, 2));
              for (int i = 0; i < a.size(0); i++) {
                c.select(0, i).storeAdd(c.axis(1), c.axis(2), all(a.select(0, i)).matmul(right));
              }
            }
            @CubeKernel static void byOneAgain(Tensor a, Tensor b, Tensor c) {
              for (int i = 0; i < a.size(0); i++) {
                c.select(0, i).store(c.axis(1), c.axis(2), all(a.select(0, 2)).matmul(all(b.select(0, i))));
              }
            }
            @CubeKernel static void summed(Tensor a, Tensor b, Tensor c) {
              Tensor total = c.select(0, 1);
              for (int i = 0; i < a.size(0); i++) {
                total.storeAdd(total.rows(), total.cols(), all(a.select(0, i)).matmul(all(b.select(0, i))));
              }
            }
            @CubeKernel static void ofDoubles(Tensor a, Tensor b, Tensor c) {
              for (int i = 0; i < a.size(0); i++) {
                c.select(0, i).store(c.axis(1), c.axis(2), wide(a.select(0, i)).matmul(wide(b.select(0, i))));
              }
            }
            """);

    private static final List<String> OF_FLOATS = List.of("byOne", "byOneAgain", "summed");

    @ParameterizedTest
    @CsvSource({
        "9,1,1,1",
        "9,4,4,4",
        "20,300,2,4",
        "9,3,2,4",
        "9,3,3,1",
        "9,5,5,5",
        "9,2,7,3",
        "4,16,16,16",
        "4,2,70,9",
        "4,0,2,2",
        "4,2,0,2"
    })
    void eachRoundHasItsOwnMatrices(int count, int m, int k, int n) {
        for (String kernel : OF_FLOATS) {
            RUNS.agree(kernel, () -> List.of(whole(count, m, k), whole(count, k, n), whole(count, m, n)));
        }
        RUNS.agree(
                "ofDoubles",
                () -> List.of(
                        whole(count, m, k).to(DType.F64),
                        whole(count, k, n).to(DType.F64),
                        Tensor.zeros(DType.F64, count, m, n)));
        RUNS.agree(
                "pairs",
                () -> List.of(
                        whole(m, count, k),
                        whole(k, count, n),
                        whole(m, count, n),
                        1,
                        1,
                        count - 1,
                        range(m),
                        range(k),
                        range(n)));
    }

    @Test
    void operandsMayLieAnywhere() {
        for (String kernel : OF_FLOATS) {
            RUNS.agree(
                    kernel,
                    () -> List.of(offHeap(whole(9, 4, 4)), whole(9, 4, 4).packed(), whole(9, 4, 4)));
            RUNS.agree(
                    kernel,
                    () -> List.of(whole(9, 4, 4), whole(9, 4, 4), whole(9, 4, 4).to(DType.F16)));
            RUNS.agree(
                    kernel,
                    () -> List.of(whole(9, 4, 4), whole(9, 4, 4), whole(9, 4, 4).transpose()));
        }
    }

    @Test
    void aRoundMayWriteWhatItOrALaterOneReads() {
        for (int shift = 0; shift < 3; shift++) {
            Range written = range(shift, shift + 5);
            for (String kernel : OF_FLOATS) {
                RUNS.agree(kernel, () -> {
                    Tensor both = whole(8, 2, 2);
                    return List.of(both.slice(0, range(1, 6)), whole(5, 2, 2), both.slice(0, written));
                });
                RUNS.agree(kernel, () -> {
                    Tensor both = whole(8, 2, 2);
                    return List.of(whole(5, 2, 2), both.slice(0, range(1, 6)), both.slice(0, written));
                });
            }
        }
    }

    @Test
    void aShortStackFailsInItsRoundAfterTheEarlierOnes() {
        Tensor a = whole(9, 4, 4);
        Tensor b = whole(9, 4, 4).slice(0, range(6));
        Tensor expected = Tensor.zeros(9, 4, 4);
        RUNS.program.plain("pairs", a, b, expected, 0, 0, 6, range(4), range(4), range(4));
        Tensor actual = Tensor.zeros(9, 4, 4);
        RUNS.fail("pairs", List.of("index 6"), a, b, actual, 0, 0, 9, range(4), range(4), range(4));
        assertArrayEquals(expected.toArray(), actual.toArray());
    }

    @Test
    void eachOfTheseLoopsRunsAhead() {
        assertEquals(
                5,
                RUNS.program
                        .source("CompiledSample")
                        .lines()
                        .filter(line -> line.contains("Stacks.runAhead("))
                        .count());
    }
}
