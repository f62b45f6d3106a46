package io.tilewright.processor.language;

import static io.tilewright.DType.F64;
import static io.tilewright.DType.I32;
import static io.tilewright.processor.language.BothRuns.matrix;
import static io.tilewright.processor.language.BothRuns.offHeap;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gathers, scatters and {@code takeCols}. */
class IndexedAccessTest {
    private static final BothRuns RUNS = new BothRuns("""
            static IntTile all(Tensor at) { return at.loadInts(at.rows(), at.cols()); }
            @VectorKernel static void floats(Tensor at, Tensor v) { v.scatterAdd(all(at), v.gather(all(at)).mul(0.7)); v.scatter(all(at).div(2), all(at).toFloat().add(v.gather(all(at)))); }
            @VectorKernel static void doubles(Tensor at, Tensor v) { v.scatterAdd(all(at), v.gatherDoubles(all(at)).mul(0.7)); v.scatter(all(at).div(2), v.gatherDoubles(all(at))); }
            @VectorKernel static void ints(Tensor at, Tensor v) { v.scatterAdd(all(at), v.gatherInts(all(at)).mul(999_999_999)); v.scatter(all(at).div(2), v.gatherInts(all(at)).add(1)); }
            @VectorKernel static void widens(Tensor at, Tensor v, Tensor y) { y.store(y.rows(), y.cols(), v.gatherDoubles(all(at))); }
            @VectorKernel static void counts(Tensor at, Tensor v) { v.scatterAdd(all(at), 3); }
            @VectorKernel static void writes(Tensor at, Tensor v, Tensor x) { v.scatter(all(at), x.load(x.rows(), x.cols())); }
            @VectorKernel static void permutes(Tensor v) { IntTile t = v.loadIntsAsRow(v.axis(0)); v.scatter(t, t.add(10)); }
            @VectorKernel static void takes(Tensor at, Tensor x, Tensor y) { y.store(y.rows(), y.cols(), x.load(x.rows(), x.cols()).takeCols(all(at))); }
            @VectorKernel static void spreads(Tensor at, Tensor x, Tensor y) {
              Range r = x.rows(), c = x.cols(), k = at.cols();
              y.store(r, k, x.load(0, c).takeCols(all(at)).add(x.load(r, c).takeCols(at.loadInts(0, k)).mul(10)));
              y.storeAdd(r, k, x.load(r, c).takeCols(at.loadInts(r, 0)).mul(100).add(zeros(r, k)));
            }
            """);

    @ParameterizedTest
    @CsvSource({
        "floats, F32", "floats, F16", "floats, BF16", "floats, I8", "floats, U8",
        "doubles, F64", "ints, I32", "ints, I8", "ints, U8", "counts, I32"
    })
    void repeatedIndicesAreAppliedInOrder(String kernel, DType type) {
        for (int width : new int[] {0, 1, 203}) {
            Tensor at = Tensor.wrap(new Random(width).ints(3L * width, 0, 11).toArray(), width, 3)
                    .transpose();
            RUNS.agree(kernel, () -> List.of(at, whole(11).to(type)));
            RUNS.agree(kernel, () -> List.of(at, offHeap(whole(11, 2).to(type)).select(1, 1)));
        }
    }

    @Test
    void doublesAreGatheredFromEveryTypeThatATileLoads() {
        Tensor at = Tensor.wrap(new int[] {63, 0, 31, 32}, 2, 2);
        for (DType type : List.of(DType.F32, DType.BF16, DType.U8, DType.Q8_0, DType.Q4_0)) {
            RUNS.agree("widens", () -> List.of(at, whole(64).to(type), Tensor.zeros(F64, 2, 2)));
        }
    }

    @Test
    void aScatterMayOverwriteWhatItsTilesWereLoadedFrom() {
        RUNS.agree("permutes", () -> List.of(Tensor.wrap(new int[] {1, 2, 3, 4, 5, 6, 7, 8, 0})))
                .assertHoldsExactly(0, 10, 11, 12, 13, 14, 15, 16, 17, 18);
    }

    @Test
    void theRowsOfTakeColsBroadcastEitherWay() {
        Tensor at = Tensor.wrap(new int[] {2, 0, 1, 1}, 2, 2);
        Tensor x = matrix(2, 1, 2, 3, 4, 5, 6);
        RUNS.agree("takes", () -> List.of(at, x, Tensor.zeros(2, 2))).assertHolds(2, 3, 1, 5, 5);
        RUNS.agree("spreads", () -> List.of(at, x, Tensor.zeros(2, 2))).assertHolds(2, 333, 311, 562, 542);
        RUNS.fail("takes", List.of("2", "1"), at, whole(1, 3), whole(2, 2));
    }

    @Test
    void aBadIndexIsRefusedBeforeAnythingIsWritten() {
        for (int bad : new int[] {-5, 37, Integer.MIN_VALUE}) {
            Tensor at = Tensor.zeros(I32, 2, 21);
            at.setInt(1, 20, bad);
            Tensor target = Tensor.zeros(37);
            Tensor tally = Tensor.zeros(I32, 37);
            List<String> words = List.of("37", String.valueOf(bad));
            RUNS.fail("writes", words, at, target, whole(2, 21));
            RUNS.fail("floats", words, at, target);
            RUNS.fail("counts", words, at, tally);
            RUNS.fail("takes", words, at, whole(2, 37), whole(2, 21));
            assertArrayEquals(new float[37], target.toArray());
            assertArrayEquals(new int[37], tally.toIntArray());
        }
    }

    @Test
    void anotherTypeOrShapeIsRefused() {
        Tensor at = Tensor.zeros(I32, 2, 21);
        RUNS.fail("counts", List.of("F32", "I32"), at, whole(3));
        RUNS.fail("floats", List.of("F64"), at, Tensor.zeros(F64, 3));
        RUNS.fail("floats", List.of("Q8_0"), at, Tensor.zeros(DType.Q8_0, 32));
        RUNS.fail("floats", List.of("[3, 4]"), at, whole(3, 4));
        RUNS.fail("writes", List.of("21", "19"), at, whole(3), whole(2, 19));
    }
}
