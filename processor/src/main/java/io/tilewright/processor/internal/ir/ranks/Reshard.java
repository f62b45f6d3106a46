package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;
import static io.tilewright.processor.internal.ir.Handle.REDUCE_OP;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * {@code comm.reshard(source, from, target, to)}. Operands: the communicator, the source, {@code from}, the target and
 * {@code to}, where a placement is its team followed by its axis if it is sharded, or its operator if it is partial. A
 * partial {@code to} is the user's mistake, which the domain check reports.
 */
public record Reshard(Placement from, Placement to) implements Operation {
    public enum Placement {
        REPLICATED,
        SHARDED,
        PARTIAL;

        private List<Type> operands() {
            return switch (this) {
                case REPLICATED -> List.of(COMMUNICATOR);
                case SHARDED -> List.of(COMMUNICATOR, INT);
                case PARTIAL -> List.of(COMMUNICATOR, REDUCE_OP);
            };
        }
    }

    /** The cells of the resharding table. */
    public enum Route {
        COPY("copy"),
        BROADCAST("broadcast"),
        LOCAL_SLICE("localSlice"),
        SCATTER("scatter"),
        ALL_GATHER("allGather"),
        GATHER("gather"),
        COPY_SHARD("copyShard"),
        ALL_TO_ALL("allToAll"),
        SEND_AND_RECEIVE("sendAndReceive"),
        ALL_REDUCE("allReduce"),
        REDUCE_BROADCAST("reduceBroadcast"),
        REDUCE_SCATTER("reduceScatter"),
        REDUCE_THEN_SCATTER("reduceThenScatter");

        private final String method;

        Route(String method) {
            this.method = method;
        }
    }

    /** The built-in for one route of a reshard. It takes the same operands. */
    public record Lowered(Reshard reshard, Route route) implements Builtin {
        @Override
        public RuntimeCall call() {
            List<Type> operands = new ArrayList<>(List.of(COMMUNICATOR, TENSOR));
            operands.addAll(reshard.from.operands());
            operands.add(TENSOR);
            operands.addAll(reshard.to.operands());
            return RuntimeCall.of("ranks.builtins.Reshards", route.method, operands.toArray(Type[]::new))
                    .failing(SYNCHRONIZES);
        }

        @Override
        public String mnemonic() {
            return "builtin.reshard." + route.name().toLowerCase(Locale.ROOT);
        }
    }

    /** The operands that stand for the source's placement. */
    public List<Value> fromOperands(Op op) {
        return op.operands().subList(2, 2 + from.operands().size());
    }

    /** The operands that stand for the target's placement. */
    public List<Value> toOperands(Op op) {
        return op.operandsFrom(3 + from.operands().size());
    }

    @Override
    public Set<Effect> effects() {
        return Set.of(Effect.FAILS, SYNCHRONIZES);
    }

    @Override
    public String mnemonic() {
        return ("comm.reshard<" + from + ", " + to + ">").toLowerCase(Locale.ROOT);
    }
}
