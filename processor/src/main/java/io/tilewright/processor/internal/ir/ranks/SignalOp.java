package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;
import static io.tilewright.processor.internal.ir.Handle.SIGNAL;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.FRAME;
import static io.tilewright.processor.internal.ir.Scalar.INT;
import static io.tilewright.processor.internal.ir.Scalar.LONG;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/** Operations on signals. Amounts are longs. */
public enum SignalOp implements Builtin {
    /** Communicator and slot count, to the signal. */
    CREATE(builtin("create", COMMUNICATOR, INT).failing(SYNCHRONIZES).taking(FRAME)),
    RANK(builtin("rank", SIGNAL).failing()),
    /** A signal, to its number of ranks. */
    SIZE(builtin("size", SIGNAL).failing()),
    /** Signal, peer, slot, amount. */
    POST(builtin("post", SIGNAL, INT, INT, LONG).failing(SYNCHRONIZES)),
    /** Signal, slot, the least count. */
    AWAIT(builtin("await", SIGNAL, INT, LONG).failing(SYNCHRONIZES)),
    /** Signal, slot, amount. */
    TAKE(builtin("take", SIGNAL, INT, LONG).failing(SYNCHRONIZES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    SignalOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall builtin(String method, Type... operands) {
        return RuntimeCall.of("ranks.builtins.Signals", method, operands);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "signal." + Builtin.super.mnemonic();
    }
}
