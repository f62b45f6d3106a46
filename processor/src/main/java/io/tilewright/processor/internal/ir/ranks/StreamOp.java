package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;
import static io.tilewright.processor.internal.ir.Handle.SHARD_STREAM;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Handle.TRANSFER;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.FRAME;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/** What {@link Control#STREAM} lowers to. Those not described take the stream, and then a step if they take an int. */
public enum StreamOp implements Builtin {
    /** The operands of {@link Control#STREAM}, to the stream. Moves no data. */
    OPEN(builtin("open", COMMUNICATOR, TENSOR, INT, INT, TRANSFER)
            .failing(SYNCHRONIZES)
            .taking(FRAME)),
    /** A transfer, to whether it is BROADCAST. */
    IS_BROADCAST(builtin("isBroadcast", TRANSFER).failing()),
    STEPS(builtin("steps", SHARD_STREAM)),
    /** Starts the step whose root is given; past the last step, it does nothing. */
    START_BROADCAST(builtin("startBroadcast", SHARD_STREAM, INT).failing(SYNCHRONIZES)),
    /** Starts a step after the first; past the last step, it does nothing. */
    START_PERMUTE(builtin("startPermute", SHARD_STREAM, INT).failing(SYNCHRONIZES)),
    /** Waits for a step and gives its shard. It may be left out: later starts and the close finish what is pending. */
    AWAIT(builtin("await", SHARD_STREAM, INT).failing(SYNCHRONIZES)),
    OWNER(builtin("owner", SHARD_STREAM, INT)),
    ROWS_START(builtin("rowsStart", SHARD_STREAM, INT)),
    ROWS_SIZE(builtin("rowsSize", SHARD_STREAM, INT)),
    CLOSE(builtin("close", SHARD_STREAM).failing(SYNCHRONIZES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    StreamOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall builtin(String method, Type... operands) {
        return RuntimeCall.of("ranks.builtins.Streams", method, operands);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "stream." + Builtin.super.mnemonic();
    }
}
