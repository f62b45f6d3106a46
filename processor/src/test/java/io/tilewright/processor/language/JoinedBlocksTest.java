package io.tilewright.processor.language;

import static io.tilewright.Kernels.range;
import static io.tilewright.processor.language.BothRuns.whole;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.launch.JoinedBlocks;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Generated code runs several written blocks as one where the cut cannot show, and only there. */
class JoinedBlocksTest {
    private static final BothRuns RUNS = new BothRuns("""
            @VectorKernel static void block(Tensor x, Tensor w, Tensor y, Range r, Range c) { y.store(r, c, x.load(r, c).mul(2).add(w.loadAsRow(c))); }
            @HostKernel static void squares(Tensor x, Tensor w, Tensor y) { grid(x.rows().split(3), range(2, x.size(1)).split(5), (r, c) -> block(x, w, y, r, c)); }
            @VectorKernel static void rows(Tensor x, Tensor y) { for (Range r : x.rows().split(4)) y.store(r, x.cols(), x.load(r, x.cols()).add(1)); }
            @VectorKernel static void lessFirst(Tensor x) { for (Range r : x.rows().split(4)) x.store(r, x.cols(), x.load(r, x.cols()).sub(x.load(0, x.cols()))); }
            @VectorKernel static void turned(Tensor x, Tensor y) { for (Range r : x.axis(0).split(4)) y.store(r, 0, x.loadAsColumn(r).add(1)); }
            @VectorKernel static void bySize(Tensor x) { for (Range r : x.axis(0).split(4)) x.store(r, x.loadAsRow(r).mul(r.size())); }
            @VectorKernel static void byStart(Tensor x) { for (Range r : x.axis(0).split(4)) x.store(r, x.loadAsRow(r).add(r.start())); }
            @VectorKernel static void diagonal(Tensor x) { for (Range r : x.rows().split(4)) x.store(r, r, x.load(r, r).add(1)); }
            @VectorKernel static void repeated(Tensor x, Tensor y) { for (Range r : y.axis(0).split(4)) y.store(r, x.loadAsRow(range(r.size()))); }
            @VectorKernel static void centred(Tensor x) { for (Range r : x.axis(0).split(4)) x.store(r, x.loadAsRow(r).sub(x.loadAsRow(r).max())); }
            @VectorKernel static void byElement(Tensor x) { for (Range r : x.axis(0).split(4)) x.store(r, x.loadAsRow(r).add(x.get(0))); }
            """);

    @Test
    void theSummaryNamesTheSplitsThatMayBeJoined() {
        List<String> lines = RUNS.program
                .source("CompiledSample")
                .lines()
                .filter(line -> line.startsWith("//   blocks"))
                .map(line -> line.replaceAll(".*:(\\d+)\\)", "$1"))
                .toList();

        assertEquals(List.of("2", "2", "3", "4", "5"), lines);
    }

    @Test
    void joinedBlocksGiveTheSameInEveryLayout() {
        List<UnaryOperator<Tensor>> layouts =
                List.of(x -> x, x -> x.transpose().to(DType.F32).transpose(), x -> x.to(DType.F16), BothRuns::offHeap);
        for (UnaryOperator<Tensor> in : layouts) {
            for (UnaryOperator<Tensor> out : layouts) {
                RUNS.agree(
                        "squares", () -> List.of(in.apply(whole(41, 53)), whole(53), out.apply(Tensor.zeros(43, 53))));
                RUNS.agree("rows", () -> List.of(in.apply(whole(1030, 70)), out.apply(Tensor.zeros(1030, 70))));
            }
        }
    }

    @Test
    void aBlockSeesWhatEarlierOnesHaveStored() {
        RUNS.agree("rows", () -> {
            Tensor all = whole(31, 9);
            return List.of(all.slice(0, range(30)), all.slice(0, range(1, 31)));
        });
        RUNS.agree("rows", () -> {
            Tensor square = whole(18, 18);
            return List.of(square, square.transpose());
        });
        RUNS.agree("turned", () -> {
            Tensor square = whole(18, 18);
            return List.of(square.select(0, 9), square);
        });
        RUNS.agree("lessFirst", () -> List.of(whole(18, 9)));
        RUNS.agree("byElement", () -> List.of(whole(18)));
    }

    @Test
    void aCutThatShowsIsKept() {
        for (String kernel : List.of("bySize", "byStart", "centred")) {
            RUNS.agree(kernel, () -> List.of(whole(18)));
        }
        RUNS.agree("diagonal", () -> List.of(whole(18, 18)));
        RUNS.agree("repeated", () -> List.of(whole(18), Tensor.zeros(18)));
    }

    @Test
    void theBlocksBeforeOneThatFailsAreStored() {
        Tensor y = Tensor.zeros(10, 1);

        RUNS.fail("rows", List.of("8", "12"), Tensor.zeros(18, 1), y);

        assertArrayEquals(new float[] {1, 1, 1, 1, 1, 1, 1, 1, 0, 0}, y.toArray());
    }

    @Test
    void blocksAcrossTheGrainBecomeLongRunsAndEveryThreadKeepsWork() {
        Tensor rowMajor = Tensor.zeros(4096, 512);
        Tensor columnMajor = Tensor.zeros(512, 4096).transpose();

        assertEquals(64, rowsTogether(rowMajor, 1));
        assertEquals(1024, rowsTogether(columnMajor, 1));
        assertEquals(256, rowsTogether(columnMajor, 8));
        assertEquals(8, rowsTogether(columnMajor, 1024));
    }

    private static int rowsTogether(Tensor target, int threads) {
        int[] size = new int[1];
        Tilewright.withThreads(
                threads, () -> size[0] = JoinedBlocks.size(true, 8, target.size(0), Tensors.view(target), 0, true));
        return size[0];
    }
}
