package io.tilewright.processor.internal.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.tile.Declare;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopStateTest {
    private static Stages kernel(String body) {
        return new Stages("@CubeKernel static void kernel(Tensor x, Range all, int n) {\n" + body + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"acc.add(x.load(i, all))", "x.load(i, all).add(acc)"})
    void anAdditiveRecurrenceIsAnInitialStoreAndAnAccumulationInPlace(String step) {
        Stages stages = kernel(
                "Tile acc = fullRow(all, 0); for (int i = 0; i < n; i++) acc = " + step + "; x.store(0, all, acc);");

        assertEquals("""
        tile.splat
        for carrying acc
          load.matrix
          fused {tile.add}
        buffer.store
        """, stages.outline("protect-views"));
        assertEquals("""
        buffer.allocate
        into.tile.splat acc
        for
          into.load.matrix xTile
          into.fused acc {tile.add}
        buffer.store
        """, stages.outline("lower-loop-state"));
        assertEquals(List.of("acc (Sample.java:2) is updated in place"), stages.carriedTiles);
    }

    @Test
    void storeAddIsTheSameAccumulationIntoTheTensor() {
        Stages stages = kernel("for (int i = 0; i < n; i++) x.storeAdd(all, all, full(all, all, i));");

        assertEquals("""
        for
          tile.splat
          store.add
        """, stages.outline("simplify-lowered"));
        assertEquals("""
        for
          buffer.open_for_add
          into.fused xOut {tile.splat tile.add}
          buffer.close
        """, stages.outline("lower-loop-state"));
    }

    @Test
    void aMatmulAddsStraightIntoItsAccumulator() {
        Stages stages = kernel("""
        Tile acc = full(all, all, 1);
        for (int i = 0; i < n; i++) acc = acc.add(x.load(all, all).matmul(x.load(all, all)));
        x.store(all, all, acc);
        """);

        assertEquals("""
        buffer.allocate
        into.tile.splat acc
        for
          into.load.operand xTile
          into.load.operand xTile
          into.matmul.add acc
        buffer.store
        """, stages.outline("lower-loop-state"));
    }

    @Test
    void aMatmulNeverAddsIntoItsOwnFactor() {
        Stages stages = kernel("""
        Tile acc = full(all, all, 1);
        for (int i = 0; i < n; i++) acc = acc.add(acc.matmul(acc));
        x.store(all, all, acc);
        """);

        assertEquals("""
        buffer.allocate
        into.tile.splat acc
        for
          buffer.copy
          into.matmul.add acc
          buffer.swap
        buffer.store
        """, stages.outline("lower-loop-state"));
    }

    @Test
    void aRotationTradesBuffersAndCopiesNothing() {
        Stages stages = kernel("""
        Tile a = fullRow(all, 1), b = fullRow(all, 2), c = fullRow(all, 3);
        for (int i = 0; i < n; i++) { Tile first = a; a = b; b = c; c = first; }
        x.store(0, all, a);
        """);

        assertEquals(
                "for carrying a carrying b carrying c\n",
                stages.outline("protect-views").replaceAll("(tile|buffer)\\..*\n", ""));
        assertEquals("""
        for
          buffer.swap
          buffer.swap
        buffer.store
        """, stages.outline("lower-loop-state").replaceAll(".*(allocate|splat).*\n", ""));
        assertEquals(
                3,
                stages.carriedTiles.stream()
                        .filter(note -> note.endsWith("has a state slot"))
                        .count());
    }

    @Test
    void anAccumulatorWhoseOldValueIsReadLaterIsNotWrittenOver() {
        Stages stages = kernel("""
        Tile total = fullRow(all, 0);
        for (int i = 0; i < n; i++) {
          Tile old = total;
          total = total.add(1);
          x.store(0, all, total.transpose().transpose());
          x.store(1, all, old);
        }
        """);

        assertEquals(List.of("total (Sample.java:3) has a state slot"), stages.carriedTiles);
    }

    @Test
    void conditionalAndNestedUpdatesShareOneBuffer() {
        Stages stages = kernel("""
        Tile acc = fullRow(all, 0);
        for (int i = 0; i < n; i++) {
          for (int j = 0; j < i; j++) {
            if (x.get(i, j) < 0) continue;
            if (j == 7) break;
            acc = acc.add(x.load(j, all));
          }
        }
        x.store(0, all, acc);
        """);

        String lowered = stages.outline("lower-loop-state");
        assertFalse(lowered.matches("(?s).*(copy|swap|carrying).*"), lowered);
    }

    @Test
    void anInitialTileThatIsNeededLaterIsCopiedOnce() {
        Stages stages = kernel("""
        Tile seed = x.load(0, all).exp();
        Tile acc = seed;
        for (int i = 0; i < n; i++) acc = acc.add(1);
        x.store(0, all, acc);
        x.store(1, all, seed);
        """);

        assertEquals("""
        into.load.matrix xTile
        buffer.allocate
        into.fused seed {tile.exp}
        buffer.copy
        for
          into.fused acc {tile.add}
        buffer.store
        buffer.store
        """, stages.outline("lower-loop-state"));
    }

    @Test
    void theCompilerPlacesReserveAndFreeAroundPushAndPop() {
        Stages stages = new Stages("""
        @VectorKernel static void produce(Tensor x, Range all, Fifo out) { out.push(x.load(all, all).neg()); }
        @VectorKernel static void consume(Tensor x, Range all, Fifo in) { x.store(all, all, in.pop()); }
        @HostKernel static void kernel(Tensor x, Range all) {
          Fifo tiles = fifo(1);
          concurrently(() -> produce(x, all, tiles), () -> consume(x, all, tiles));
        }
        """);

        assertEquals("""
        concurrently
          stage
            into.load.matrix xTile
            buffer.allocate
            into.fused null {tile.neg}
            fifo.reserve<tiles>
            fifo.push<tiles>
          stage
            fifo.await<tiles>
            into.fifo.pop<tiles> tilesTile
            fifo.free<tiles>
            buffer.store
        """, stages.outline("lower-loop-state"));
    }

    @Test
    void eachElementTypeHasBuffersOfItsOwn() {
        Stages stages = kernel(
                "x.store(all, all, x.load(all, all).toInt().div(x.load(all, all).toInt()).toFloat().transpose());\n"
                        .repeat(3));

        List<Op> ops = stages.after("assign-buffers").body().ops();
        assertEquals(
                List.of(BufferType.FLOATS, BufferType.FLOATS, BufferType.INTS),
                ops.stream()
                        .filter(op -> op.is(Declare.BUFFER))
                        .map(op -> op.result().type())
                        .toList());
    }

    @Test
    void buffersThatAreNeverNeededTogetherShareMemory() {
        Stages stages = kernel("x.set(0, 0, x.load(all, all).transpose().sum());\n".repeat(20));

        List<Op> ops = stages.after("assign-buffers").body().ops();
        assertEquals(2, ops.stream().filter(op -> op.is(Declare.BUFFER)).count());
        assertEquals(38, ops.stream().filter(op -> op.is(Declare.REUSE)).count());
    }
}
