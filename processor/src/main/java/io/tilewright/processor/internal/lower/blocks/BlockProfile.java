package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.rewrite.Merge;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduce;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.Sizes;
import io.tilewright.processor.internal.ir.tile.TileKind;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What one block of a grid does: the shapes of its tiles and products, its work, and the tiles that it keeps. */
final class BlockProfile implements Sizes {
    // Work is counted in operations on one element of a vector.
    private static final double MULTIPLY_ADD = 0.5;
    private static final double SCALAR_OPERATION = 8;
    /** Of a call whose work cannot be seen, enough to be worth a block. */
    private static final double OPAQUE_CALL = 1 << 16;

    private static final Estimate UNKNOWN_ROUNDS = Estimate.fixed(Amounts.of(64));

    /** The size of a tile. */
    record Shape(Estimate rows, Estimate cols) {
        List<Estimate> both() {
            return List.of(rows, cols);
        }
    }

    /** Every tile, but for the operands that a product reads where they lie. */
    final Set<Shape> tiles = new LinkedHashSet<>();

    final Set<Shape> products = new LinkedHashSet<>();
    /** The work is the sum of these products of sizes and loop counts, each times its weight. */
    final Map<List<Estimate>, Double> work = new LinkedHashMap<>();
    /** The same sum for the bytes that are kept at once. */
    final Map<List<Estimate>, Double> held = new LinkedHashMap<>();

    /** Whether it calls {@code packed()}, which every block then pays for. */
    final boolean packs;

    private final Estimates estimates;
    private final KeptTiles kept;
    private final Map<Value, Size> sizes = new LinkedHashMap<>();

    BlockProfile(Region body, Estimates estimates) {
        this.estimates = estimates;
        packs = body.contains(op -> op.is(TensorOp.PACK) || op.is(TensorOp.PACK_AS));
        kept = new KeptTiles(body);
        visit(body, List.of());
        Map<Shape, List<Value>> byShape = new LinkedHashMap<>();
        sizes.forEach((tile, size) ->
                byShape.computeIfAbsent(shape(size), _ -> new ArrayList<>()).add(tile));
        byShape.forEach((shape, alike) -> {
            double bytes = kept.peakBytesPerElement(alike);
            if (bytes > 0) {
                held.put(shape.both(), bytes);
            }
            if (!alike.stream().allMatch(kept::isReadInPlace)) {
                tiles.add(shape);
            }
        });
    }

    @Override
    public Size of(Value tile) {
        return sizes.getOrDefault(tile, Size.UNDEFINED);
    }

    @Override
    public void requireSame(Value first, Value second, String what) {}

    /** The conditions under which the work of a block grows with its position along the axis. */
    Stream<Value> unevenWhen(int axis) {
        return work.keySet().stream()
                .flatMap(List::stream)
                .flatMap(factor -> Stream.ofNullable(factor.positions().get(axis)))
                .distinct();
    }

    private void visit(Region region, List<Estimate> rounds) {
        for (Op op : region.ops()) {
            TileOperation operation = TileOperation.of(op);
            if (op.kind() instanceof Control) {
                control(op, rounds);
            } else if (operation != null) {
                tileOperation(op, operation, rounds);
            } else {
                Set<Effect> effects = op.kind().effects();
                boolean opaque = !(op.kind() instanceof ElementAccess || op.kind() instanceof FifoOp)
                        && (effects.contains(Effect.WRITES) || effects.contains(Effect.SYNCHRONIZES));
                // Beside tiles, the scalars that set them up count for nothing.
                if (opaque || region.ops().stream().noneMatch(other -> other.kind() instanceof TileKind)) {
                    addWork(rounds, List.of(), opaque ? OPAQUE_CALL : SCALAR_OPERATION);
                }
            }
        }
    }

    private void control(Op op, List<Estimate> rounds) {
        List<Estimate> inner = new ArrayList<>(rounds);
        if (LoopOp.is(op)) {
            inner.add(op.is(Control.FOR) ? estimates.between(op.operand(0), op.operand(1)) : UNKNOWN_ROUNDS);
            followMerges(op);
        }
        op.regions().forEach(region -> visit(region, inner));
        followMerges(op);
    }

    private void followMerges(Op op) {
        for (Merge merge : Merge.of(op)) {
            merge.sources().stream()
                    .filter(sizes::containsKey)
                    .findFirst()
                    .ifPresent(source -> sizes.put(merge.value(), of(source)));
        }
    }

    private void tileOperation(Op op, TileOperation operation, List<Estimate> rounds) {
        Size size =
                operation instanceof Matmul matmul && matmul.size() != null ? matmul.size() : operation.inferSize(this);
        op.results().stream().filter(Value::isTile).forEach(tile -> sizes.put(tile, size.narrowedTo(tile.tileType())));
        if (operation instanceof Matmul matmul) {
            Shape result = shape(size);
            products.add(result);
            addWork(rounds, List.of(result.rows, result.cols, shape(of(matmul.left())).cols), MULTIPLY_ADD);
        } else {
            Size visited = operation instanceof Reduce reduce && reduce.whole() != null ? reduce.whole() : size;
            addWork(rounds, shape(visited).both(), 1);
        }
    }

    private Shape shape(Size size) {
        return new Shape(estimates.of(size.rows()), estimates.of(size.cols()));
    }

    private void addWork(List<Estimate> rounds, List<Estimate> elements, double weight) {
        work.merge(Stream.concat(rounds.stream(), elements.stream()).toList(), weight, Double::sum);
    }
}
