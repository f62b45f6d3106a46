package io.tilewright.processor.internal.lower;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.BOOLEAN;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Extent;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.LoadMatrix;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Needs buffers. Leaves each loop that only multiplies the matrices of stacks asking the runtime, after a round, to go on
 * by itself. That round has made every check, and the next ones differ from it only in where their matrices start. For
 * small matrices, finding and checking them costs more than their product.
 */
public final class RunStacksAhead extends Rewriter {
    /** The axis of a tensor that stays the same in every round, as the runtime's {@code Stacks} has it. */
    private static final Value NO_AXIS = Value.of(-1);

    /** The tensor that a view is part of, and the axis along which it moves with the loop's index. */
    private record Source(Value tensor, Value axis) {}

    private RunStacksAhead() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(op -> Into.kindOf(op) instanceof Matmul.Form)
                ? kernel.withBody(new RunStacksAhead().rewrite(kernel.body()))
                : kernel;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        boolean plain = op.is(Control.FOR)
                && op.results().isEmpty()
                && op.body().yields().equals(List.of(Value.TRUE));
        List<Value> arguments = plain
                ? new Round(op.body().params().getFirst())
                        .argumentsFor(op.body().ops())
                : null;
        if (arguments == null) {
            keep(op, out);
            return;
        }
        Value start = op.operand(0);
        Value end = op.operand(1);
        RegionBuilder body = new RegionBuilder();
        op.body().ops().forEach(body::add);
        arguments.addAll(List.of(op.body().params().getFirst(), end));
        Value next =
                body.value(BufferOp.RUN_AHEAD, INT, op.location(), arguments).named("next");
        Value more = body.value(ScalarOp.LT, BOOLEAN, op.location(), next, end);
        Value any = out.value(ScalarOp.LT, BOOLEAN, op.location(), start, end);
        out.add(new Op(
                Control.WHILE,
                List.of(any, start),
                List.of(Value.variable(INT)),
                List.of(body.build(op.body().params(), List.of(more, next))),
                op.location()));
    }

    /** Follows one round of a loop. */
    private static final class Round {
        private final Value index;

        /** The views that move with the index. */
        private final Map<Value, Source> views = new HashMap<>();

        /** The buffers that the round loads or opens. */
        private final Map<Value, Source> buffers = new HashMap<>();

        /** The views that tiles are kept apart from. The runtime looks only for overlap with the target's. */
        private final List<Value> guarded = new ArrayList<>();

        private @Nullable Op open;

        Round(Value index) {
            this.index = index;
        }

        /** Null unless the round ends by storing a product, and does nothing else that could differ in the next one. */
        @Nullable
        List<Value> argumentsFor(List<Op> ops) {
            int last = ops.size() - 1;
            if (last < 1
                    || !ops.get(last).is(BufferOp.CLOSE)
                    || !(TileOperation.of(ops.get(last - 1)) instanceof Matmul product)
                    || product.kind().transposeLeft()
                    || product.kind().transposeRight()
                    || !ops.subList(0, last - 1).stream().allMatch(this::follow)
                    || views.isEmpty()) {
                return null;
            }
            Value target = ops.get(last).operand(0);
            List<Value> tiles = List.of(target, product.left(), product.right());
            if (open == null
                    || !target.equals(open.operand(0))
                    || !guarded.stream().allMatch(open.operand(1)::equals)
                    || !Into.targetsOf(ops.get(last - 1)).equals(List.of(target))
                    || !tiles.containsAll(buffers.keySet())
                    || !buffers.values().containsAll(views.values())) {
                return null;
            }
            List<Value> arguments = new ArrayList<>();
            for (Value tile : tiles) {
                Source source = buffers.getOrDefault(tile, new Source(Value.undefined(TENSOR), NO_AXIS));
                arguments.addAll(List.of(tile, source.tensor(), source.axis()));
            }
            arguments.add(Value.of(product.kind().accumulates()));
            return arguments;
        }

        private boolean follow(Op op) {
            if (op.operands().contains(index)) {
                boolean selects = op.is(TensorOp.SELECT)
                        && op.operand(2).equals(index)
                        && Collections.frequency(op.operands(), index) == 1
                        && !views.containsKey(op.operand(0));
                return selects && views.put(op.result(), new Source(op.operand(0), op.operand(1))) == null;
            }
            if (op.is(TensorOp.SELECT) || op.is(TensorOp.SLICE)) {
                Source whole = views.get(op.operand(0));
                return whole == null || views.put(op.result(), whole) == null;
            }
            if (op.is(BufferOp.OPEN) || op.is(BufferOp.OPEN_FOR_ADD)) {
                open = op;
                return take(op.operand(0), op.operand(1));
            }
            if (op.is(BufferOp.DETACH_FROM_TENSOR)) {
                return guarded.add(op.operand(1));
            }
            if (TileOperation.of(op) instanceof LoadMatrix load) {
                return load.padding() == null && take(Into.targetsOf(op).getFirst(), load.tensor());
            }
            return op.kind() instanceof ScalarOp
                    || op.kind() instanceof RangeOp
                    || (op.kind() instanceof TensorOp question
                            && question.takesConstantTime()
                            && op.result().type() != TENSOR)
                    || TileOperation.of(op) instanceof Extent
                    || op.is(BufferOp.DETACH_FROM_TARGET);
        }

        private boolean take(Value buffer, Value view) {
            return buffers.put(buffer, views.getOrDefault(view, new Source(view, NO_AXIS))) == null;
        }
    }
}
