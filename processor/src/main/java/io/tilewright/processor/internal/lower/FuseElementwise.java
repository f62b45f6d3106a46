package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Delegated;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.Fused;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduce;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.Store;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Needs inferred shapes and fused matmuls. Leaves each chain of elementwise operations as one {@link Fused} loop, with
 * the reduction or store that ends it, and every {@link Delegated} operation as calls into the runtime.
 *
 * <p>Tiles are values, so a chain can wait until something needs its memory; {@link ProtectViews} then keeps the loads
 * under it from changing.
 */
public final class FuseElementwise {
    private final Map<Value, Integer> uses;

    /** Constant tiles have no memory of their own: each use gets the scalar, or fills a buffer for itself. */
    private final Map<Value, Op> splats;

    /** Elementwise operations of this region that no loop computes yet. */
    private final Map<Value, Op> pending = new HashMap<>();

    /** Reductions of this region that no loop computes yet, by the tile that they fold. */
    private final Map<Value, Deque<Op>> reductions = new HashMap<>();

    private final Set<Value> reduced = new HashSet<>();
    private final List<Op> out = new ArrayList<>();

    private FuseElementwise(Map<Value, Integer> uses, Map<Value, Op> splats) {
        this.uses = uses;
        this.splats = splats;
    }

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(new FuseElementwise(kernel.body().useCounts(), new HashMap<>()).region(kernel.body()));
    }

    private Region region(Region region) {
        for (Op op : region.ops()) {
            if (TileOperation.of(op) instanceof Reduce reduce) {
                reductions
                        .computeIfAbsent(reduce.tile(), _ -> new ArrayDeque<>())
                        .add(op);
            }
        }
        region.ops().forEach(this::op);
        List<Value> yields = inMemory(region.yields());
        return new Region(region.params(), out, yields);
    }

    private void op(Op op) {
        switch (TileOperation.of(op)) {
            case Apply apply when apply.kind() == Elementwise.SPLAT -> splats.put(op.result(), op);
            case Apply apply when apply.kind().effects().isEmpty() -> defer(op);
            case Apply division -> {
                checkDivisor(division, op.location());
                defer(op);
            }
            case Reduce reduce -> {
                if (!reduced.contains(op.result())) {
                    emit(withReduction(chain(reduce.tile()), reduce.tile(), List.of()), op.location());
                }
            }
            case Store store -> store(op, store);
            case Delegated _ -> delegate(op);
            case null, default -> {
                if (!op.regions().isEmpty()) {
                    op.inputs().forEach(this::compute);
                }
                List<Value> operands = inMemory(op.operands());
                List<Region> regions = op.regions().stream()
                        .map(region -> new FuseElementwise(uses, splats).region(region))
                        .toList();
                out.add(op.withOperands(operands).withRegions(regions));
            }
        }
    }

    /** The check stays here, so that the division itself can wait for a loop, as what cannot fail does. */
    private void checkDivisor(Apply division, Location location) {
        Value divisor = inMemory(List.of(division.arguments().getLast())).getFirst();
        if (!(divisor.constant() instanceof Integer constant) || constant == 0) {
            Size size = Objects.requireNonNull(division.size());
            BufferOp check = divisor.isTile() ? BufferOp.CHECK_DIVISORS : BufferOp.CHECK_DIVISOR;
            out.add(new Op(check, List.of(divisor, size.rows(), size.cols()), List.of(), List.of(), location));
        }
    }

    private void defer(Op op) {
        pending.put(op.result(), op);
        for (Value operand : op.operands()) {
            if (pending.containsKey(operand)
                    && Chain.of(op.result(), pending, splats).isTooLong()) {
                compute(operand);
            }
        }
    }

    private void store(Op op, Store store) {
        Value tile = store.tile();
        if (isFreshProduct(tile)) {
            Op product = out.remove(lastTileOp());
            Stores.through(store, op.location(), out, target -> Stores.productInto(product, target, store.adds()));
        } else if (store.adds() || pending.containsKey(tile) || splats.containsKey(tile)) {
            Chain chain = withReduction(chain(tile), tile, List.of(tile));
            chain.ops().forEach(done -> pending.remove(done.result()));
            Stores.through(
                    store,
                    op.location(),
                    out,
                    target -> chain.storedTo(target, store.adds(), store.size(), op.location()));
        } else {
            delegate(op);
        }
    }

    private void delegate(Op op) {
        Op ready = op.withOperands(inMemory(op.operands()));
        out.add(TileOperation.as(Delegated.class, ready).toCall(ready));
    }

    /** Whether a matmul gave this tile for one use, with only checks and scalar work since. */
    private boolean isFreshProduct(Value tile) {
        int last = lastTileOp();
        return last >= 0
                && out.get(last).kind() instanceof Matmul.Form matmul
                && !matmul.accumulates()
                && out.get(last).result().equals(tile)
                && uses.getOrDefault(tile, 0) == 1;
    }

    private int lastTileOp() {
        int last = out.size() - 1;
        while (last >= 0
                && out.get(last).regions().isEmpty()
                && Set.of(Effect.FAILS).containsAll(out.get(last).kind().effects())
                && out.get(last).results().stream().noneMatch(Value::isTile)) {
            last--;
        }
        return last;
    }

    /** The chain that ends in {@code tile}, once all that it broadcasts has been computed. */
    private Chain chain(Value tile) {
        Chain.of(tile, pending, splats).inputs().forEach(this::compute);
        return Chain.of(tile, pending, splats);
    }

    /** Adds the next reduction of {@code tile}, even a later one: here it costs no second pass over memory. */
    private Chain withReduction(Chain chain, Value tile, List<Value> consumed) {
        Op reduction = reductions.getOrDefault(tile, new ArrayDeque<>()).poll();
        if (reduction != null) {
            reduced.add(reduction.result());
        }
        return chain.reducedBy(reduction).keepingOutputs(uses, consumed);
    }

    private void compute(Value value) {
        Op op = pending.get(value);
        if (op != null) {
            emit(withReduction(chain(value), value, List.of()), op.location());
        }
    }

    private void emit(Chain chain, Location location) {
        chain.ops().forEach(done -> pending.remove(done.result()));
        out.add(chain.loop(location));
    }

    private List<Value> inMemory(List<Value> values) {
        List<Value> computed = new ArrayList<>();
        for (Value value : values) {
            compute(value);
            Op splat = splats.get(value);
            if (splat == null) {
                computed.add(value);
            } else {
                Value own = Value.variable(value.type(), value.name());
                out.add(splat.withResults(List.of(own)));
                computed.add(own);
            }
        }
        return computed;
    }
}
