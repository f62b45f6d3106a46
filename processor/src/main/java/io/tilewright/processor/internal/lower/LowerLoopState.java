package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.FusedLoop;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Load;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.Size;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Needs fused IR with protected views. Leaves no tile values: each lives in a buffer, and loops and branches carry none.
 *
 * <p>An operation writes over an input that it is the last to need, so an additive recurrence is an initial store and an
 * accumulation in place. Any other carried tile ends its iteration in another buffer, and all of a loop's state slots
 * then take their new tiles at once. FIFO slots are reserved and freed here too, since a push gives up its buffer.
 */
public final class LowerLoopState {
    private final Consumer<String> notes;
    private final Map<Value, Value> buffers = new HashMap<>();

    /** Tiles that may be views of a tensor: they are never written over or swapped. */
    private final Set<Value> views = new HashSet<>();

    /** The state slot that a tile is on its way to. */
    private final Map<Value, Value> destinations = new HashMap<>();

    /** Further names for buffers, so that a tile keeps the user's name when it is written over another. */
    private final Map<Value, Value> aliases = new HashMap<>();

    private final Set<Value> slots = new HashSet<>();
    private List<Op> declarations = new ArrayList<>();

    private LowerLoopState(Consumer<String> notes) {
        this.notes = notes;
    }

    /** {@code notes} is told how each carried tile was lowered. */
    public static Kernel run(Kernel kernel, Consumer<String> notes) {
        return kernel.withBody(new LowerLoopState(notes).task(kernel.body()));
    }

    /** A kernel, block or stage, which declares its own buffers first. */
    private Region task(Region region) {
        List<Op> outer = declarations;
        declarations = new ArrayList<>();
        Region lowered = lower(region, new Liveness(region, _ -> true)).build(region.params(), region.yields());
        List<Op> ops = declarations;
        ops.addAll(lowered.ops());
        declarations = outer;
        return new Region(lowered.params(), ops, lowered.yields());
    }

    private RegionBuilder lower(Region region, Liveness liveness) {
        RegionBuilder out = new RegionBuilder();
        for (int i = 0; i < region.ops().size(); i++) {
            Op op = region.ops().get(i);
            int position = i;
            Predicate<Value> ends = value -> liveness.endsBy(value, position);
            switch (op.kind()) {
                case Control control when control.isLoop() -> loop(new LoopOp(op), ends, out);
                case Control control when control == Control.IF -> branch(op, ends, out);
                case Control _ -> out.add(op.withRegions(List.of(task(op.body()))));
                case Declare _ -> declarations.add(op);
                case FifoOp fifo -> fifo(op, fifo, ends, out);
                default -> plain(op, ends, out);
            }
        }
        return out;
    }

    private void plain(Op op, Predicate<Value> ends, RegionBuilder out) {
        List<Value> tiles = op.results().stream().filter(Value::isTile).toList();
        TileOperation operation = TileOperation.of(op);
        Op lowered = op;
        List<Value> targets = new ArrayList<>();
        for (Value tile : tiles) {
            Value target = switch (operation) {
                case FusedLoop loop -> fusedTarget(op, loop, tile, ends, targets, out);
                case Matmul matmul
                when matmul.addend() != null -> {
                    lowered = matmul.addingTo(null).replacing(op);
                    yield accumulator(op, matmul, Objects.requireNonNull(matmul.addend()), ends, out);
                }
                case Matmul matmul -> allocate(tile, Objects.requireNonNull(matmul.size()), op, out);
                case Apply splat -> allocate(tile, Objects.requireNonNull(splat.size()), op, out);
                case null, default -> declare(tile, op);
            };
            if (operation instanceof Load load && load.borrows()) {
                views.add(tile);
            }
            buffers.put(tile, target);
            targets.add(target);
            if (tile.name() != null && !tile.name().equals(target.name())) {
                aliases.put(tile, Value.variable(target.type(), tile.name()));
                declarations.add(
                        new Op(Declare.REUSE, List.of(target), List.of(named(tile, op)), List.of(), op.location()));
            }
        }
        lowered = lowered.withOperands(
                lowered.operands().stream().map(value -> named(value, op)).toList());
        out.add(
                tiles.isEmpty()
                        ? lowered
                        : Into.of(
                                lowered,
                                tiles.stream().map(tile -> named(tile, op)).toList()));
    }

    private Value fusedTarget(
            Op op, FusedLoop loop, Value tile, Predicate<Value> ends, List<Value> taken, RegionBuilder out) {
        Value yielded =
                op.body().yields().get(Into.targetsOf(op).size() + op.results().indexOf(tile));
        boolean reduced = op.body()
                .contains(inner ->
                        inner.kind() instanceof Reduction && inner.result().equals(yielded));
        List<Value> spare = loop.inputs().stream()
                .filter(input ->
                        !reduced && isSpare(input, ends) && input.type().equals(tile.type()))
                .map(input -> bufferOf(input, op))
                .filter(buffer -> !taken.contains(buffer) && !isWantedByAnother(buffer, tile, op))
                .sorted(Comparator.comparingInt(
                        buffer -> buffer.equals(destinations.get(tile)) ? 0 : slots.contains(buffer) ? 1 : 2))
                .toList();
        return spare.isEmpty() ? allocate(tile, loop.size().narrowedTo(tile.tileType()), op, out) : spare.getFirst();
    }

    private boolean isWantedByAnother(Value buffer, Value tile, Op op) {
        return op.results().stream().anyMatch(other -> !other.equals(tile) && buffer.equals(destinations.get(other)));
    }

    private Value accumulator(Op op, Matmul matmul, Value addend, Predicate<Value> ends, RegionBuilder out) {
        if (isSpare(addend, ends) && !matmul.factors().contains(addend)) {
            return bufferOf(addend, op);
        }
        Value copy = declare(op.result(), op);
        out.effect(BufferOp.COPY, op.location(), copy, bufferOf(addend, op));
        return copy;
    }

    private void fifo(Op op, FifoOp fifo, Predicate<Value> ends, RegionBuilder out) {
        if (fifo.step() == FifoOp.Step.PUSH) {
            FifoOp.Step push = ends.test(op.operand(0)) ? FifoOp.Step.PUSH : FifoOp.Step.PUSH_COPY;
            out.effect(new FifoOp(FifoOp.Step.RESERVE, fifo.end()), op.location());
            out.effect(new FifoOp(push, fifo.end()), op.location(), named(op.operand(0), op));
        } else {
            out.effect(new FifoOp(FifoOp.Step.AWAIT, fifo.end()), op.location());
            plain(op, ends, out);
            out.effect(new FifoOp(FifoOp.Step.FREE, fifo.end()), op.location());
        }
    }

    private void loop(LoopOp loop, Predicate<Value> ends, RegionBuilder out) {
        Op op = loop.op();
        Map<Value, Integer> usesInside = op.body().useCounts();
        List<LoopOp.Carried> tiles =
                loop.carried().stream().filter(value -> value.param().isTile()).toList();
        Predicate<Value> endsAtEntry = value -> ends.test(value) && !usesInside.containsKey(value);
        List<Value> detached = tiles.stream()
                .map(LoopOp.Carried::initial)
                .distinct()
                .filter(views::contains)
                .filter(endsAtEntry)
                .toList();
        detached.forEach(view -> out.effect(BufferOp.DETACH, op.location(), bufferOf(view, op)));
        detached.forEach(views::remove);
        List<Value> state = new ArrayList<>();
        for (LoopOp.Carried tile : tiles) {
            Value slot = adopt(List.of(tile.initial()), endsAtEntry, state, tile.param(), op);
            state.add(slot);
            slots.add(slot);
            buffers.put(tile.param(), slot);
            buffers.put(tile.result(), slot);
            destinations.put(tile.next(), slot);
        }
        move(state, tiles.stream().map(LoopOp.Carried::initial).toList(), endsAtEntry, op, out);
        // On a path that skips this loop they are still views.
        views.addAll(detached);

        Liveness liveness = new Liveness(op.body(), _ -> true);
        RegionBuilder body = lower(op.body(), liveness);
        move(state, tiles.stream().map(LoopOp.Carried::next).toList(), endsWith(op.body(), liveness), op, body);
        for (LoopOp.Carried tile : tiles) {
            boolean inPlace = bufferOf(tile.param(), op).equals(buffers.get(tile.next()));
            notes.accept(Objects.requireNonNullElse(tile.param().name(), "a tile") + " ("
                    + op.location().place() + ") " + (inPlace ? "is updated in place" : "has a state slot"));
        }
        List<LoopOp.Carried> scalars =
                loop.carried().stream().filter(value -> !value.param().isTile()).toList();
        out.add(loop.with(body.build(List.of(), List.of()).ops(), loop.ownYields(), scalars));
    }

    private void branch(Op op, Predicate<Value> ends, RegionBuilder out) {
        List<Value> tiles = op.results().stream().filter(Value::isTile).toList();
        List<List<Value>> yields =
                op.regions().stream().map(region -> only(true, region.yields())).toList();
        List<RegionBuilder> bodies = new ArrayList<>();
        List<Predicate<Value>> endings = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            Region region = op.regions().get(side);
            for (int i = 0; i < tiles.size(); i++) {
                Value destination = destinations.get(tiles.get(i));
                if (destination != null) {
                    destinations.put(yields.get(side).get(i), destination);
                }
            }
            Liveness liveness = new Liveness(region, ends.negate());
            bodies.add(lower(region, liveness));
            endings.add(endsWith(region, liveness));
        }
        List<Value> merged = new ArrayList<>();
        for (int i = 0; i < tiles.size(); i++) {
            Value first = yields.get(0).get(i);
            List<Value> candidates = List.of(first, yields.get(1).get(i));
            merged.add(adopt(
                    candidates,
                    value -> endings.get(value.equals(first) ? 0 : 1).test(value),
                    merged,
                    tiles.get(i),
                    op));
            buffers.put(tiles.get(i), merged.getLast());
        }
        List<Region> regions = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            move(merged, yields.get(side), endings.get(side), op, bodies.get(side));
            regions.add(bodies.get(side)
                    .build(List.of(), only(false, op.regions().get(side).yields())));
        }
        out.add(op.withRegions(regions).withResults(only(false, op.results())));
    }

    /** A buffer for {@code merged}: that of a candidate which ends here, a state slot if possible, or else a new one. */
    private Value adopt(List<Value> candidates, Predicate<Value> ends, List<Value> taken, Value merged, Op op) {
        return candidates.stream()
                .filter(candidate -> isSpare(candidate, ends))
                .map(candidate -> bufferOf(candidate, op))
                .filter(buffer -> !taken.contains(buffer))
                .min(Comparator.comparing(buffer -> !buffer.equals(destinations.get(merged))))
                .map(buffer -> buffer.named(merged.name()))
                .orElseGet(() -> declare(merged, op));
    }

    private void move(List<Value> targets, List<Value> tiles, Predicate<Value> ends, Op op, RegionBuilder out) {
        ParallelMove move = new ParallelMove();
        Map<Value, Value> shown = new HashMap<>();
        for (int i = 0; i < targets.size(); i++) {
            if (tiles.get(i).isUndefined()) {
                move.clear(targets.get(i));
            } else {
                move.add(targets.get(i), bufferOf(tiles.get(i), op), isSpare(tiles.get(i), ends));
                shown.put(bufferOf(tiles.get(i), op), named(tiles.get(i), op));
            }
        }
        move.emit(out, op.location(), like -> declare(like, op), source -> shown.getOrDefault(source, source));
    }

    private static Predicate<Value> endsWith(Region region, Liveness liveness) {
        return value -> liveness.endsBy(value, region.ops().size());
    }

    private static List<Value> only(boolean tiles, List<Value> values) {
        return values.stream().filter(value -> value.isTile() == tiles).toList();
    }

    private boolean isSpare(Value value, Predicate<Value> ends) {
        return value.isTile() && value.isVariable() && !views.contains(value) && ends.test(value);
    }

    private Value allocate(Value tile, Size size, Op op, RegionBuilder out) {
        Value buffer = declare(tile, op);
        out.effect(BufferOp.ALLOCATE, op.location(), buffer, size.rows(), size.cols());
        return buffer;
    }

    private Value declare(Value tile, Op op) {
        Value buffer = Value.variable(BufferType.holding(tile), tile.name());
        declarations.add(new Op(Declare.BUFFER, List.of(), List.of(buffer), List.of(), op.location()));
        return buffer;
    }

    private Value named(Value value, Op user) {
        return Objects.requireNonNullElseGet(aliases.get(value), () -> bufferOf(value, user));
    }

    private Value bufferOf(Value value, Op user) {
        // An undefined tile is used only in code that never runs, where any buffer will do.
        return value.isTile() ? Objects.requireNonNullElseGet(buffers.get(value), () -> unset(value, user)) : value;
    }

    private Value unset(Value tile, Op user) {
        if (!tile.isUndefined()) {
            throw new CompilerBug(tile + " has no buffer at " + user.location().place());
        }
        return declare(tile, user);
    }
}
