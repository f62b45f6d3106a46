package io.tilewright.processor.internal.lower.blocks;

import static io.tilewright.processor.internal.ir.Scalar.BOOLEAN;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.LoadMatrix;
import io.tilewright.processor.internal.ir.tile.LoadVector;
import io.tilewright.processor.internal.ir.tile.Span;
import io.tilewright.processor.internal.ir.tile.Store;
import io.tilewright.processor.internal.ir.tile.StoreMatrix;
import io.tilewright.processor.internal.ir.tile.StoreVector;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Needs tiles with their sizes, not yet fused, and automatic axes still open. Leaves each split whose blocks only load,
 * compute element by element and store once asking the runtime how many of them to run as one.
 */
public final class JoinBlocks extends Rewriter {
    /** The axis of a tensor that every block reads alike, as the runtime's {@code JoinedBlocks} has it. */
    private static final int NO_AXIS = -1;

    /** A tensor that the blocks load or store, and its axis along which they move. */
    private record Access(Value tensor, int axis) {}

    private final Map<Value, Op> counts = new HashMap<>();
    /** The block sizes that are yet to be chosen. The rule for them must not come to depend on the threads. */
    private final Set<Value> automatic = new HashSet<>();

    private JoinBlocks() {}

    public static Kernel run(Kernel kernel) {
        return kernel.body().contains(JoinBlocks::endsInAStore)
                ? kernel.withBody(new JoinBlocks().rewrite(kernel.body()))
                : kernel;
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (op.is(RangeOp.COUNT)) {
            counts.put(op.result(), op);
        } else if (op.is(GridOp.OPEN_SIZE)) {
            automatic.add(op.result());
        }
        Op joined = op;
        if (endsInAStore(op) && Collections.disjoint(op.inputs(), automatic)) {
            for (int axis = 0; axis < op.body().params().size(); axis++) {
                joined = join(joined, axis, out);
            }
        }
        keep(joined, out);
    }

    private static boolean endsInAStore(Op op) {
        boolean takesEveryBlock = op.is(Control.GRID)
                || (op.is(Control.FOR)
                        && op.operand(0).equals(Value.ZERO)
                        && op.body().yields().equals(List.of(Value.TRUE)));
        return takesEveryBlock
                && !op.body().ops().isEmpty()
                && TileOperation.of(op.body().ops().getLast()) instanceof Store;
    }

    private Op join(Op loop, int axis, RegionBuilder out) {
        Region body = loop.body();
        int countAt = loop.is(Control.GRID) ? axis : 1;
        Value index = body.params().get(axis);
        Split split = Split.of(body, index, loop.operand(countAt), counts);
        List<Access> accesses = split == null ? null : accesses(loop, index, split);
        if (split == null || accesses == null) {
            return loop;
        }
        Value size = joinedSize(loop, split, accesses, out).named(nameOf(index, "BlockSize"));
        List<Value> operands = new ArrayList<>(loop.operands());
        operands.set(
                countAt,
                out.value(RangeOp.COUNT, INT, loop.location(), split.extent(), size)
                        .named(nameOf(index, "Blocks")));
        List<Op> ops = body.ops().stream()
                .map(op -> split.steps().contains(op) ? split.resized(op, size) : op)
                .toList();
        return loop.withOperands(operands).withRegions(List.of(new Region(body.params(), ops, body.yields())));
    }

    private static Value joinedSize(Op loop, Split split, List<Access> accesses, RegionBuilder out) {
        Value target = accesses.getLast().tensor();
        Value targetAxis = Value.of(accesses.getLast().axis());
        Value allowed = Value.TRUE;
        for (Access access : new LinkedHashSet<>(accesses)) {
            Value allows = out.value(
                            GridOp.MAY_JOIN,
                            BOOLEAN,
                            loop.location(),
                            access.tensor(),
                            Value.of(access.axis()),
                            split.start(),
                            split.extent(),
                            target,
                            targetAxis)
                    .named(Objects.requireNonNullElse(access.tensor().name(), "tensor") + "Allows");
            allowed = out.value(ScalarOp.AND, BOOLEAN, loop.location(), allowed, allows);
        }
        return out.value(
                GridOp.JOINED_SIZE,
                INT,
                loop.location(),
                allowed.named("mayJoin"),
                split.blockSize(),
                split.extent(),
                target,
                targetAxis,
                Value.of(loop.is(Control.GRID)));
    }

    /** The loads and then the store, or null if the cut could show. */
    private static @Nullable List<Access> accesses(Op loop, Value index, Split split) {
        Set<Value> moving = new HashSet<>(List.of(index));
        split.steps().forEach(step -> moving.add(step.result()));
        List<Access> accesses = new ArrayList<>();
        List<Op> ops = loop.body().ops();
        for (Op op : ops) {
            if (split.steps().contains(op)) {
                continue;
            }
            List<Value> uses = op.operands().stream().filter(moving::contains).toList();
            TileOperation operation = TileOperation.of(op);
            List<Span> spans = spansOf(operation);
            if (!spans.isEmpty()) {
                int axis = spans.indexOf(split.block());
                boolean stores = operation instanceof Store;
                if (uses.size() != (axis == NO_AXIS ? 0 : 2)
                        || (stores && (axis == NO_AXIS || !op.equals(ops.getLast())))) {
                    return null;
                }
                accesses.add(new Access(op.operand(0), axis));
            } else if (operation instanceof Apply apply) {
                if (apply.kind() == Elementwise.INDICES
                        || !Collections.disjoint(apply.arguments(), moving)
                        || !uses.stream().allMatch(split.block().size()::equals)) {
                    return null;
                }
            } else if (!uses.isEmpty() || !isPlainScalar(op)) {
                return null;
            }
        }
        Set<Value> outside = loop.inputs();
        boolean known = accesses.stream().allMatch(access -> outside.contains(access.tensor()))
                && (!split.start().isVariable() || outside.contains(split.start()));
        return known ? accesses : null;
    }

    private static List<Span> spansOf(@Nullable TileOperation operation) {
        if (operation instanceof LoadMatrix load && load.padding() == null) {
            return List.of(load.rows(), load.cols());
        }
        if (operation instanceof StoreMatrix store) {
            return List.of(store.rows(), store.cols());
        }
        if (operation instanceof LoadVector load) {
            return List.of(load.span());
        }
        return operation instanceof StoreVector store ? List.of(store.span()) : List.of();
    }

    /** If it fails, it does so in the first block, before anything is stored. */
    private static boolean isPlainScalar(Op op) {
        return op.regions().isEmpty()
                && op.operands().stream().noneMatch(Value::isTile)
                && op.results().stream().allMatch(result -> result.type() instanceof Scalar)
                && Set.of(Effect.FAILS).containsAll(op.kind().effects());
    }

    private static String nameOf(Value index, String suffix) {
        return Objects.requireNonNullElse(index.name(), "joined").replaceFirst("Index$", "") + suffix;
    }
}
