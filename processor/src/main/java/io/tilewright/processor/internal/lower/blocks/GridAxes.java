package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The axes of one grid, as the front end cut them. */
record GridAxes(List<GridAxes.Cut> cuts) {
    /**
     * @param index the block's position along the axis
     * @param split what counts the blocks from the extent and the block size; null where constants were folded
     */
    record Cut(Value index, Value count, @Nullable Op split, boolean automatic) {
        Value extent() {
            return Objects.requireNonNull(split).operand(0);
        }

        Value blockSize() {
            return Objects.requireNonNull(split).operand(1);
        }
    }

    /** {@code splits} holds the operations that count blocks, by their results; {@code open} the sizes yet to choose. */
    static GridAxes of(Op grid, Map<Value, Op> splits, Set<Value> open) {
        List<Cut> cuts = new ArrayList<>();
        for (int axis = 0; axis < grid.operands().size(); axis++) {
            Op split = splits.get(grid.operand(axis));
            boolean automatic = split != null && open.contains(split.operand(1));
            cuts.add(new Cut(grid.body().params().get(axis), grid.operand(axis), split, automatic));
        }
        return new GridAxes(cuts);
    }

    List<Integer> automatic() {
        return IntStream.range(0, cuts.size())
                .filter(axis -> cuts.get(axis).automatic)
                .boxed()
                .toList();
    }
}
