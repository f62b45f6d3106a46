package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Effect.READS;
import static io.tilewright.processor.internal.ir.Effect.SYNCHRONIZES;
import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;
import static io.tilewright.processor.internal.ir.Handle.DTYPE;
import static io.tilewright.processor.internal.ir.Handle.REDUCE_OP;
import static io.tilewright.processor.internal.ir.Handle.SIGNAL;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Handle.WINDOW;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.FRAME;
import static io.tilewright.processor.internal.ir.RuntimeCall.Extra.SHAPE;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/** Operations on windows. Those that write a window synchronize, since any tensor may be a view of its memory. */
public enum WindowOp implements Builtin {
    /** Opens the body of a host kernel, inlined or not, that makes windows or signals. Result: an int, the mark. */
    MARK(builtin("mark").having(READS).taking(FRAME)),
    /** Takes a tensor that the body returns, before the release, which it must outlive. */
    KEEP(builtin("keep", TENSOR).having(SYNCHRONIZES)),
    /** Takes the mark at each normal end of that body, and frees what was made since. */
    RELEASE(builtin("release", INT).failing(SYNCHRONIZES).taking(FRAME)),
    /** Communicator, element type and an int for each axis, to the window. */
    CREATE(builtin("create", COMMUNICATOR, DTYPE).failing(SYNCHRONIZES).taking(FRAME, SHAPE)),
    RANK(builtin("rank", WINDOW).failing()),
    SIZE(builtin("size", WINDOW).failing()),
    /** A window, to this rank's tensor. */
    LOCAL(builtin("local", WINDOW).failing()),
    /** Window, peer, first row, row count, source. */
    PUT(builtin("put", WINDOW, INT, INT, INT, TENSOR).failing(SYNCHRONIZES)),
    /** Window, peer, first row, row count, target. */
    GET(builtin("get", WINDOW, INT, INT, INT, TENSOR).failing(SYNCHRONIZES)),
    /** Window, peer, first row, row count, first column and column count, to a float tile with two range axes. */
    LOAD(builtin("load", WINDOW, INT, INT, INT, INT, INT).failing(READS)),
    /** Window, peer, first row, first column, tile. The tile's sizes are checked beforehand. */
    STORE(builtin("store", WINDOW, INT, INT, INT, BufferType.FLOATS).failing(SYNCHRONIZES)),
    /** As STORE, of an int tile. */
    STORE_INTS(builtin("store", WINDOW, INT, INT, INT, BufferType.INTS).failing(SYNCHRONIZES)),
    /** Window, signal, operator: what a host kernel's {@link WindowAllReduce} lowers to. */
    BUILTIN_ALL_REDUCE(builtin("allReduce", WINDOW, SIGNAL, REDUCE_OP).failing(SYNCHRONIZES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    WindowOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall builtin(String method, Type... operands) {
        return RuntimeCall.of("ranks.builtins.Windows", method, operands);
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
