package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.BlockRule;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the choice of one grid's automatic block sizes. Each is chosen in turn, knowing those before it. */
final class GridPlan {
    /** What an axis that is not yet decided is taken to get, where it is a side of a product or of a transposed tile. */
    private static final double PRODUCT_SIDE = 256;

    private static final double TRANSPOSED_SIDE = 64;

    private final GridAxes axes;
    private final Location at;
    private final RegionBuilder out;
    private final Amounts amounts;
    private final BlockProfile profile;
    private final Map<Integer, BlockRule> rules = new HashMap<>();
    private final Map<Integer, Value> decided = new HashMap<>();

    GridPlan(Op grid, GridAxes axes, RegionBuilder out) {
        this.axes = axes;
        this.out = out;
        at = grid.location();
        amounts = new Amounts(out, at);
        profile = new BlockProfile(grid.body(), new Estimates(grid, axes, amounts));
    }

    /** Defines each automatic axis's block size and count, as the values that the grid already uses. */
    void write() {
        axes.automatic().forEach(axis -> rules.put(axis, ruleFor(axis)));
        for (int axis : axes.automatic().stream()
                .sorted(Comparator.comparing(this::rule))
                .toList()) {
            GridAxes.Cut cut = axes.cuts().get(axis);
            List<Value> operands = rule(axis) == BlockRule.EVENLY
                    ? List.of(cut.extent(), otherBlocks(axis))
                    : List.of(
                            cut.extent(),
                            widest(axis),
                            perIndex(profile.work, axis, true).named("workPerIndex"),
                            perIndex(profile.held, axis, false).named("bytesPerIndex"),
                            otherBlocks(axis),
                            profile.unevenWhen(axis).reduce(Value.FALSE, amounts::either));
            out.add(new Op(rule(axis), operands, List.of(cut.blockSize()), List.of(), at));
            out.add(Objects.requireNonNull(cut.split()));
            decided.put(axis, amounts.ofInt(cut.blockSize()));
        }
    }

    private BlockRule rule(int axis) {
        return Objects.requireNonNull(rules.get(axis));
    }

    private BlockRule ruleFor(int axis) {
        if (profile.products.stream().anyMatch(product -> product.cols().axis() == axis)) {
            return BlockRule.PRODUCT_COLUMNS;
        }
        if (profile.products.stream().anyMatch(product -> product.rows().axis() == axis)) {
            return BlockRule.PRODUCT_ROWS;
        }
        List<BlockProfile.Shape> sized = profile.tiles.stream()
                .filter(tile -> tile.rows().axis() == axis || tile.cols().axis() == axis)
                .toList();
        // A column is contiguous, so its loops run down it.
        if (sized.stream().anyMatch(tile -> tile.cols().axis() == axis)
                || (!sized.isEmpty()
                        && sized.stream().allMatch(tile -> tile.cols().equals(Estimate.ONE)))) {
            return BlockRule.ALONG_LOOPS;
        }
        if (profile.work.keySet().stream().noneMatch(factors -> growsWith(factors, axis))) {
            return BlockRule.EVENLY;
        }
        return profile.packs && sized.isEmpty() ? BlockRule.AFTER_PACKING : BlockRule.ACROSS_LOOPS;
    }

    private static boolean growsWith(List<Estimate> factors, int axis) {
        return factors.stream().anyMatch(factor -> factor.axis() == axis);
    }

    private Value widest(int axis) {
        return profile.tiles.stream()
                .filter(tile -> growsWith(tile.both(), axis))
                .map(tile -> product(tile.both(), axis, false))
                .distinct()
                .reduce((a, b) -> amounts.apply(MathCall.MAX, a, b))
                .orElse(Amounts.of(1));
    }

    private Value perIndex(Map<List<Estimate>, Double> terms, int axis, boolean isWork) {
        Map<Value, Double> weights = new LinkedHashMap<>();
        terms.forEach((factors, weight) -> {
            if (growsWith(factors, axis)) {
                weights.merge(product(factors, axis, isWork), weight, Double::sum);
            }
        });
        return weights.entrySet().stream()
                .map(term -> amounts.times(Amounts.of(term.getValue()), term.getKey()))
                .reduce(Amounts.of(0), amounts::plus);
    }

    /** The product of the factors, for one index of {@code axis}. */
    private Value product(List<Estimate> factors, int axis, boolean isWork) {
        Value product = Amounts.of(1);
        boolean divided = false;
        for (Estimate factor : factors) {
            product = amounts.times(product, factor.factor());
            if (factor.axis() == axis && !divided) {
                divided = true;
            } else if (!factor.isFixed()) {
                product = amounts.times(product, blockSize(factor.axis(), isWork));
            }
        }
        return product;
    }

    private Value blockSize(int axis, boolean isWork) {
        Value size = decided.get(axis);
        if (size != null) {
            return size;
        }
        Value extent = amounts.ofInt(axes.cuts().get(axis).extent());
        return switch (rule(axis)) {
            // Rows are cut only where columns cannot be, so their work is counted whole.
            case PRODUCT_ROWS, PRODUCT_COLUMNS, AFTER_PACKING ->
                isWork ? extent : amounts.apply(MathCall.MIN, extent, Amounts.of(PRODUCT_SIDE));
            case ALONG_LOOPS -> amounts.apply(MathCall.MIN, extent, Amounts.of(TRANSPOSED_SIDE));
            case ACROSS_LOOPS, EVENLY -> Amounts.of(1);
        };
    }

    /** An undecided axis that is cheap to cut counts with all its indices, so that it is the one to feed the cores. */
    private Value otherBlocks(int axis) {
        Value blocks = Amounts.of(1);
        for (int other = 0; other < axes.cuts().size(); other++) {
            GridAxes.Cut cut = axes.cuts().get(other);
            if (!cut.automatic() || decided.containsKey(other)) {
                blocks = amounts.times(blocks, amounts.ofInt(cut.count()));
            } else if (other != axis
                    && rule(other).compareTo(BlockRule.ACROSS_LOOPS) >= 0
                    && rule(other) != rule(axis)) {
                blocks = amounts.times(blocks, amounts.ofInt(cut.extent()));
            }
        }
        return blocks;
    }
}
