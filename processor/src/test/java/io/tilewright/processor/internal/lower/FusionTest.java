package io.tilewright.processor.internal.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FusionTest {
    private static Stages kernel(String body) {
        return new Stages("@CubeKernel static void kernel(Tensor x, Tensor y, Range all) {\n" + body + "}");
    }

    @Test
    void softmaxTakesThreePasses() {
        Stages stages = kernel("""
        Tile t = x.load(all, all);
        Tile weights = t.sub(t.rowMax()).exp();
        y.store(all, all, weights.div(weights.rowSum()));
        """);

        assertEquals("""
        load.matrix
        tile.row_max
        tile.sub
        tile.exp_to_one
        tile.row_sum
        tile.div
        store.matrix
        """, stages.outline("fuse-matmuls"));
        assertEquals("""
        load.matrix
        fused {tile.row_max}
        fused {tile.sub tile.exp_to_one tile.row_sum}
        buffer.open
        into.fused yOut {tile.div}
        buffer.close
        """, stages.outline("fuse-elementwise"));
    }

    @Test
    void aBroadcastOperandIsComputedOnceAndNotForEachElement() {
        Stages stages = kernel("y.store(all, all, x.load(all, all).mul(x.load(all, 0).exp()));");

        assertEquals("""
        load.matrix
        load.matrix
        fused {tile.exp}
        buffer.open
        into.fused yOut {tile.mul}
        buffer.close
        """, stages.outline("fuse-elementwise"));
    }

    @Test
    void aLongChainIsSplitIntoLoopsOfBoundedWeight() {
        Stages stages = kernel("y.store(all, all, x.load(all, all)" + ".exp().add(1)".repeat(30) + ");");

        List<Integer> weights = stages.after("fuse-elementwise").body().ops().stream()
                .filter(op -> Into.kindOf(op) instanceof Fused)
                .map(op -> op.body().ops().stream()
                        .mapToInt(inner -> TileOperation.as(Apply.class, inner).weight())
                        .sum())
                .toList();
        assertEquals(10, weights.size());
        assertTrue(Collections.max(weights) <= 64, weights::toString);
    }

    @Test
    void aProductGoesStraightToItsStoreWithItsTransposeFoldedIn() {
        Stages stages = kernel("y.storeAdd(all, all, x.load(all, all).matmul(x.load(all, all).transpose()));");

        assertEquals("""
        load.operand
        load.operand
        buffer.open_for_add
        buffer.detach_from_target
        buffer.detach_from_target
        into.matmul.right_t.add yOut
        buffer.close
        """, stages.outline("protect-views"));
    }

    @Test
    void aViewThatOutlivesAWriteIsTestedForOverlapFirst() {
        Stages stages = kernel("Tile before = x.load(all, all); y.set(0, 0, 1); x.store(all, all, before);");

        assertEquals("""
        load.matrix
        buffer.settle
        buffer.detach_from_tensor
        set
        buffer.store
        """, stages.outline("protect-views"));
    }

    @Test
    void unusedWorkGoesButItsChecksStay() {
        Stages stages = kernel("x.load(all, all).add(y.load(all, y.cols())).exp();");

        assertEquals("""
        load.operand
        tensor.cols
        load.operand
        same
        """, stages.outline("fuse-elementwise"));
    }

    @Test
    void equalSizesThatTradePlacesNeedNoCheck() {
        Stages stages = kernel("""
        Tile a = x.load(0, all), b = x.load(1, all);
        while (a.sum() > 0) { Tile kept = a; a = b; b = kept.add(a); }
        y.store(0, all, a);
        """);

        assertTrue(stages.outline("infer-shapes").contains("same"));
        assertEquals(
                List.of(),
                stages.outline("simplify-sizes")
                        .lines()
                        .filter(line -> line.contains("same"))
                        .toList());
    }
}
