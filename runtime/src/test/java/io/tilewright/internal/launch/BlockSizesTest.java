package io.tilewright.internal.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.internal.tile.TileLimit;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlockSizesTest {
    private interface Rule {
        int size(int extent, double across, double work, double held, double others, boolean uneven);
    }

    private static final List<Rule> RULES = List.of(
            BlockSizes::alongLoops, BlockSizes::acrossLoops, BlockSizes::productColumns, BlockSizes::productRows);

    @Test
    void noEstimateGivesASizeThatIsNotPositive() {
        int[] extents = {0, 1, 63, 1000, Integer.MAX_VALUE};
        double[] amounts = {Double.NaN, Double.POSITIVE_INFINITY, -5, 0, 1e-9, 1, 300, 1e7, 1e30};
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            int extent = extents[random.nextInt(extents.length)];
            double[] a = random.ints(4, 0, amounts.length)
                    .mapToDouble(i -> amounts[i])
                    .toArray();
            for (Rule rule : RULES) {
                assertTrue(rule.size(extent, a[0], a[1], a[2], a[3], random.nextBoolean()) > 0, "trial " + trial);
            }
            assertTrue(BlockSizes.evenly(extent, a[0]) > 0, "trial " + trial);
        }
    }

    @Test
    void littleWorkIsOneBlockAndNoTilePassesTheLimit() {
        int across = 10_000_000;
        for (Rule rule : RULES) {
            assertEquals(100, rule.size(100, 10, 40, 0, 1, false));
            assertTrue((long) across * rule.size(100_000, across, across, 0, 1, false) <= TileLimit.MAX_ELEMENTS);
        }
    }
}
