package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.REDUCE_OP;
import static io.tilewright.processor.internal.ir.Handle.SIGNAL;
import static io.tilewright.processor.internal.ir.Handle.WINDOW;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/** The steps between the posts and waits that a vector or cube kernel's {@link WindowAllReduce} lowers to. */
public enum WindowReductionOp implements Builtin {
    /** Window, signal, operator. Checks them and empties this rank's accumulator. */
    BEGIN(builtin("begin", WINDOW, SIGNAL, REDUCE_OP).failing(SYNCHRONIZES)),
    /** Window, peer. Loads this rank's share of the peer's window and folds it into the accumulator. */
    LOAD_AND_FOLD(builtin("loadAndFold", WINDOW, INT).failing(SYNCHRONIZES)),
    /** Writes this rank's share of the result into every rank's window. */
    COMMIT(builtin("commit", WINDOW).failing(SYNCHRONIZES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    WindowReductionOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall builtin(String method, Type... operands) {
        return RuntimeCall.of("ranks.builtins.WindowReductions", method, operands);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "window." + Builtin.super.mnemonic();
    }
}
