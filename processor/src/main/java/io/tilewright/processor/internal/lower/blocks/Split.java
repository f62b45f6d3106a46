package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Span;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A range that a loop or a grid takes in blocks, as its body finds each block from the index.
 *
 * @param steps the operations that do so
 * @param block the start and size that they give
 */
record Split(Value start, Value extent, Value blockSize, List<Op> steps, Span block) {
    /** Null unless {@code index} counts the blocks of a split, up to {@code count}, which {@code counts} may define. */
    static @Nullable Split of(Region body, Value index, Value count, Map<Value, Op> counts) {
        Op offset = find(body, op -> op.is(ScalarOp.MUL) && op.operand(0).equals(index));
        Op left = offset == null
                ? null
                : find(body, op -> op.is(ScalarOp.SUB) && op.operand(1).equals(offset.result()));
        if (offset == null || left == null) {
            return null;
        }
        Value blockSize = offset.operand(1);
        Value extent = left.operand(0);
        Op size = find(body, op -> op.is(MathCall.MIN) && op.operands().equals(List.of(blockSize, left.result())));
        if (size == null || !isCount(count, extent, blockSize, counts)) {
            return null;
        }
        Op first = find(body, op -> op.is(ScalarOp.ADD) && op.operand(1).equals(offset.result()));
        return first == null
                ? new Split(
                        Value.ZERO,
                        extent,
                        blockSize,
                        List.of(offset, left, size),
                        new Span(offset.result(), size.result()))
                : new Split(
                        first.operand(0),
                        extent,
                        blockSize,
                        List.of(offset, left, size, first),
                        new Span(first.result(), size.result()));
    }

    /** The same step for blocks of another size. */
    Op resized(Op step, Value newSize) {
        if (step.is(ScalarOp.MUL)) {
            return step.withOperands(List.of(step.operand(0), newSize));
        }
        return step.is(MathCall.MIN) ? step.withOperands(List.of(newSize, step.operand(1))) : step;
    }

    private static boolean isCount(Value count, Value extent, Value blockSize, Map<Value, Op> counts) {
        if (extent.constant() instanceof Integer all && blockSize.constant() instanceof Integer each && each > 0) {
            return count.equals(Value.of(Math.ceilDiv(all, each)));
        }
        Op definition = counts.get(count);
        return definition != null
                && definition.is(RangeOp.COUNT)
                && definition.operands().equals(List.of(extent, blockSize));
    }

    private static @Nullable Op find(Region body, Predicate<Op> test) {
        return body.ops().stream().filter(test).findFirst().orElse(null);
    }
}
