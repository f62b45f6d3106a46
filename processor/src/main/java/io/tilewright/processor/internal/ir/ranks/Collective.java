package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;
import static io.tilewright.processor.internal.ir.Handle.REDUCE_OP;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.SHAPE;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A call of a communicator that meets other ranks, as the user wrote it. Operands: the communicator, then the method's
 * arguments in order. Only SPLIT and TEAM have a result, a communicator.
 */
public enum Collective implements Operation {
    /** Tensor and operator, which is SUM where the user gave none. */
    ALL_REDUCE(builtin("allReduce", TENSOR, REDUCE_OP)),
    /** Tensor, root. */
    BROADCAST(builtin("broadcast", TENSOR, INT)),
    /** Tensor, operator, root. */
    REDUCE(builtin("reduce", TENSOR, REDUCE_OP, INT)),
    /** Shard, whole. */
    ALL_GATHER(builtin("allGather", TENSOR, TENSOR)),
    /** Whole, shard, operator. */
    REDUCE_SCATTER(builtin("reduceScatter", TENSOR, TENSOR, REDUCE_OP)),
    /** Shard, whole, root. */
    GATHER(builtin("gather", TENSOR, TENSOR, INT)),
    /** Whole, shard, root. */
    SCATTER(builtin("scatter", TENSOR, TENSOR, INT)),
    /** Source, target. */
    ALL_TO_ALL(builtin("allToAll", TENSOR, TENSOR)),
    /** Tensor, peer. */
    SEND(builtin("send", TENSOR, INT)),
    /** Tensor, peer. */
    RECV(builtin("recv", TENSOR, INT)),
    /** Source, the peer that gets it, target, the peer that fills it. */
    PERMUTE(builtin("permute", TENSOR, INT, TENSOR, INT)),
    BARRIER(builtin("barrier")),
    /** Colour, key. */
    SPLIT(builtin("split", INT, INT)),
    /** One int for each rank of the team. */
    TEAM(builtin("team").taking(SHAPE));

    /** The built-in that a collective lowers to. It takes the same operands. */
    public record Lowered(Collective collective) implements Builtin {
        @Override
        public RuntimeCall call() {
            return collective.call;
        }

        @Override
        public String mnemonic() {
            return "builtin." + collective.name().toLowerCase(Locale.ROOT);
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    Collective(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall builtin(String method, Type... arguments) {
        Type[] operands =
                Stream.concat(Stream.of(COMMUNICATOR), Stream.of(arguments)).toArray(Type[]::new);
        return RuntimeCall.of("ranks.builtins.Collectives", method, operands).failing(SYNCHRONIZES);
    }

    /** The method that the user called, such as {@code allReduce}. */
    public String methodName() {
        return call.method();
    }

    /** Whether it meets only the peers that it names, and not all ranks. */
    public boolean isPairwise() {
        return this == SEND || this == RECV || this == PERMUTE;
    }

    @Override
    public Set<Effect> effects() {
        return call.effects();
    }

    @Override
    public String mnemonic() {
        return "comm." + Operation.super.mnemonic();
    }
}
