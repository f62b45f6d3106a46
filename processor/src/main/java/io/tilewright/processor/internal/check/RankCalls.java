package io.tilewright.processor.internal.check;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.CommunicatorQuery;
import io.tilewright.processor.internal.ir.ranks.Reshard;
import io.tilewright.processor.internal.ir.ranks.SignalOp;
import io.tilewright.processor.internal.ir.ranks.WindowAllReduce;
import io.tilewright.processor.internal.ir.ranks.WindowOp;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts the operations that involve other ranks. The first operand of each is its communicator, window or signal. */
final class RankCalls {
    private RankCalls() {}

    /** The method that the user called, such as {@code allReduce}, or null if the operation names no other rank. */
    static @Nullable String method(Op op) {
        return switch (op.kind()) {
            case Collective collective -> collective.methodName();
            case Reshard _ -> "reshard";
            case WindowAllReduce _ -> "window.allReduce";
            case Control control when control == Control.STREAM -> "stream";
            case WindowOp window ->
                switch (window) {
                    case CREATE -> "window";
                    case PUT, GET, LOAD, STORE -> "window." + window.call().method();
                    case STORE_INTS -> "window.store";
                    default -> null;
                };
            case SignalOp signal ->
                switch (signal) {
                    case CREATE -> "signal";
                    case POST, AWAIT, TAKE -> "signal." + signal.call().method();
                    default -> null;
                };
            default -> null;
        };
    }

    static String name(Op op) {
        return Objects.requireNonNull(method(op)) + "(...)";
    }

    /** Whether every rank of the communicator must make this call. */
    static boolean needsAllRanks(Op op) {
        if (op.kind() instanceof Collective collective) {
            return !collective.isPairwise();
        }
        return op.kind() instanceof Reshard
                || op.kind() instanceof WindowAllReduce
                || op.is(Control.STREAM)
                || creates(op);
    }

    static boolean waits(Op op) {
        return needsAllRanks(op) || op.kind() instanceof Collective || op.is(SignalOp.AWAIT) || op.is(SignalOp.TAKE);
    }

    /** Whether it makes a window or a signal. */
    static boolean creates(Op op) {
        return op.is(WindowOp.CREATE) || op.is(SignalOp.CREATE);
    }

    /** Whether it makes a communicator. */
    static boolean groups(Op op) {
        return op.is(Collective.TEAM) || op.is(Collective.SPLIT);
    }

    static boolean asksRank(Op op) {
        return op.is(CommunicatorQuery.RANK) || op.is(WindowOp.RANK) || op.is(SignalOp.RANK);
    }

    static boolean asksSize(Op op) {
        return op.is(CommunicatorQuery.SIZE) || op.is(WindowOp.SIZE) || op.is(SignalOp.SIZE);
    }

    /** The operands that are positions in the communicator: roots, peers and the ranks of a team. */
    static List<Value> positions(Op op) {
        if (op.kind() instanceof Collective collective) {
            return collective == Collective.SPLIT
                    ? List.of()
                    : op.operands().stream()
                            .filter(operand -> operand.type() == Scalar.INT)
                            .toList();
        }
        return method(op) != null && !waits(op) ? List.of(op.operand(1)) : List.of();
    }
}
