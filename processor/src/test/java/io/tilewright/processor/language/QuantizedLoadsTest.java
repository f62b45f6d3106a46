package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.whole;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.internal.memory.DTypes;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generated code reads Q8_0 and Q4_0 as the plain run does, and writes them only in whole blocks. */
class QuantizedLoadsTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void copies(Tensor w, Tensor y, Range r, Range c) { y.store(r, c, w.load(r, c)); }
            @VectorKernel static void fuses(Tensor w, Tensor y, Range r, Range c) { Tile t = w.load(r, c); y.store(r, c, t.sub(t.rowMax()).mul(w.load(r.start(), c)).add(w.load(r, c.start()))); }
            @VectorKernel static void turns(Tensor w, Tensor y, Range r, Range c) { y.transpose().store(c, r, w.load(r, c).transpose()); }
            @VectorKernel static void pads(Tensor w, Tensor y, Range r, Range c) { y.store(r, c, w.loadPadded(r.shift(-2), c.shift(9), 7)); }
            @VectorKernel static void gathers(Tensor w, Tensor y, Range r, Range c) { y.store(r, c, w.gatherRows(rowIndices(r).mul(7).rem(w.size(0)), c)); }
            @VectorKernel static void gets(Tensor w, Tensor y, Range r, Range c) { for (int j = c.start(); j < c.end(); j++) y.set(0, j, w.get(r.start(), j)); }
            @VectorKernel static void doubles(Tensor w, Tensor y, Range r, Range c) { y.store(r, c, w.loadDoubles(r, c).div(3).add(w.loadDoublesPadded(r.shift(1), c, 7)).add(w.gatherDoubleRows(rowIndices(r), c)).toFloat()); }
            @VectorKernel static float vectors(Tensor v, Tensor y, Range c) { y.store(c, v.loadAsRow(c).neg()); return v.loadAsColumn(c).max(); }
            @HostKernel static Tensor converts(Tensor x, DType type) { Tensor q = Tensor.zeros(type, x.shape()); q.slice(1, range(32)).copyFrom(x.to(type).slice(1, range(32, 64))); return q.to(DType.F32); }
            @VectorKernel static void adds(Tensor w) { w.storeAdd(w.rows(), w.cols(), w.load(w.rows(), w.cols())); }
            @VectorKernel static void sets(Tensor w) { for (int j = 0; j < 3; j++) w.set(0, j, 1); }
            @VectorKernel static void cuts(Tensor w) { w.slice(1, range(5, 37)).fill(0); }
            @VectorKernel static void ints(Tensor w, Tensor y) { y.store(w.rows(), w.cols(), w.loadInts(w.rows(), w.cols()).toFloat()); }
            """);

    private static final int ROWS = 64;
    private static final int COLS = 160;

    /** In an array, in native memory at an odd address, and transposed. */
    private static List<Tensor> weights(int rows, int cols) {
        Tensor values = Tensor.zeros(rows, cols);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                values.set(i, j, (float) Math.sin(i * cols + j) * (1 + (i + j / 32) % 5));
            }
        }
        List<Tensor> all = new ArrayList<>();
        for (DType type : List.of(DType.Q8_0, DType.Q4_0)) {
            long bytes = DTypes.bytes(type, (long) rows * cols);
            Tensor offHeap = Tensor.wrap(Arena.ofAuto().allocate(bytes + 1).asSlice(1), type, rows, cols);
            offHeap.copyFrom(values);
            all.addAll(List.of(
                    values.to(type), offHeap, values.transpose().to(type).transpose()));
        }
        return all;
    }

    @Test
    void everyLoadOverRangesThatCutBlocks() {
        List<List<Range>> regions = List.of(
                List.of(range(3, 6), range(COLS)),
                List.of(range(1, 40), range(17, 130)),
                List.of(range(ROWS), range(30, 35)),
                List.of(range(33, 34), range(64, 65)));
        for (Tensor w : weights(ROWS, COLS)) {
            for (String kernel : List.of("copies", "fuses", "turns", "pads", "gathers", "gets", "doubles")) {
                for (List<Range> region : regions) {
                    RUNS.agree(kernel, () -> List.of(w, Tensor.zeros(ROWS, COLS), region.get(0), region.get(1)));
                }
            }
            Tensor vector = w.to(w.dtype()).select(0, 5);
            RUNS.agree("vectors", () -> List.of(vector, Tensor.zeros(COLS), range(7, COLS - 3)));
        }
    }

    @Test
    void rowsThatAreExpandedInSeveralPieces() {
        for (Tensor w : weights(32, 2208)) {
            RUNS.agree("fuses", () -> List.of(w, Tensor.zeros(3, 2208), range(3), range(1, 2208)));
        }
    }

    @Test
    void aHostKernelMakesThemInMemoryThatItUsedBefore() {
        for (DType type : List.of(DType.Q4_0, DType.Q8_0, DType.Q4_0)) {
            RUNS.agree("converts", () -> List.of(whole(3, 96), type));
        }
        RUNS.fail("converts", List.of("[3, 40]", "multiple"), whole(3, 40), DType.Q8_0);
    }

    @Test
    void refusalsNameTheirCause() {
        Tensor w = Tensor.zeros(DType.Q4_0, 2, 64);
        RUNS.fail("copies", List.of("Q4_0", "a tile cannot write"), whole(2, 64), w, w.rows(), w.cols());
        RUNS.fail("adds", List.of("Q4_0", "a tile cannot write"), w);
        RUNS.fail("sets", List.of("Q4_0", "set cannot write"), w);
        RUNS.fail("cuts", List.of("would cut a block"), w);
        RUNS.fail("ints", List.of("Q4_0", "an IntTile needs"), w, whole(2, 64));
    }
}
