package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives several buffers their new tiles at once. A tile that nothing else needs moves by a swap; others are copied. */
final class ParallelMove {
    private record Transfer(Value target, Value source) {}

    private final List<Transfer> moves = new ArrayList<>();
    private final List<Transfer> copies = new ArrayList<>();
    private final List<Value> cleared = new ArrayList<>();

    /** {@code source} may be emptied if it is {@code spare}, unless another target takes it. */
    void add(Value target, Value source, boolean spare) {
        boolean taken = moves.stream().anyMatch(move -> move.source().equals(source));
        if (target.equals(source) && taken) {
            // Staying put is free, so the earlier taker copies instead.
            moves.stream().filter(move -> move.source().equals(source)).forEach(copies::add);
            moves.removeAll(copies);
        }
        (target.equals(source) || (spare && !taken) ? moves : copies).add(new Transfer(target, source));
    }

    /** The target's new tile is never read. */
    void clear(Value target) {
        cleared.add(target);
    }

    /** {@code newBuffer} declares one with the type and name of its argument. {@code shown} gives the name by which a source appears. */
    void emit(RegionBuilder out, Location location, UnaryOperator<Value> newBuffer, UnaryOperator<Value> shown) {
        Set<Value> read = Stream.concat(moves.stream(), copies.stream())
                .map(Transfer::source)
                .collect(Collectors.toSet());
        for (Transfer copy : copies) {
            Value target = copy.target();
            if (read.contains(target)) {
                target = newBuffer.apply(
                        Value.variable(target.type(), Objects.requireNonNullElse(target.name(), "tile") + "Next"));
                moves.add(new Transfer(copy.target(), target));
            }
            out.effect(BufferOp.COPY, location, target, shown.apply(copy.source()));
        }
        while (!moves.isEmpty()) {
            Transfer move = moves.removeFirst();
            if (!move.target().equals(move.source())) {
                out.effect(BufferOp.SWAP, location, move.target(), shown.apply(move.source()));
                moves.replaceAll(later ->
                        later.source().equals(move.target()) ? new Transfer(later.target(), move.source()) : later);
            }
        }
        cleared.forEach(target -> out.effect(BufferOp.CLEAR, location, target));
    }
}
