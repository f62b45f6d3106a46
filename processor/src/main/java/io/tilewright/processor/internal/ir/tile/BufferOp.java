package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Effect.READS;
import static io.tilewright.processor.internal.ir.Effect.UPDATES;
import static io.tilewright.processor.internal.ir.Effect.WRITES;
import static io.tilewright.processor.internal.ir.Handle.BUFFER;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.RuntimeCall.onFirst;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;

/** The runtime's operations on tile memory, which lowering introduces. */
public enum BufferOp implements Builtin {
    ALLOCATE(onFirst("allocate", BUFFER, INT, INT).failing(UPDATES)),
    /** Target, source. */
    COPY(onFirst("copy", BUFFER, BUFFER).failing(UPDATES)),
    SWAP(onFirst("swap", BUFFER, BUFFER).having(UPDATES)),
    CLEAR(onFirst("clear", BUFFER).having(UPDATES)),

    /** Copies a tile that is a view of a tensor. */
    DETACH(onFirst("detach", BUFFER).failing(UPDATES)),
    /** The same, if it may overlap this tensor. */
    DETACH_FROM_TENSOR(onFirst("detachFrom", BUFFER, TENSOR).failing(UPDATES)),
    DETACH_FROM_TARGET(onFirst("detachFrom", BUFFER, BUFFER).failing(UPDATES)),
    /** The same, unless the target is exactly the tile. */
    DETACH_UNLESS_SAME(onFirst("detachUnlessSame", BUFFER, BUFFER).failing(UPDATES)),

    /** Makes a buffer stand for part of a tensor, until CLOSE. The write is counted here. */
    OPEN(RuntimeCall.of("tile.Store", "open", BUFFER, TENSOR, INT, INT, INT, INT)
            .failing(UPDATES, WRITES)),
    OPEN_FOR_ADD(RuntimeCall.of("tile.Store", "openForAdd", BUFFER, TENSOR, INT, INT, INT, INT)
            .failing(UPDATES, READS, WRITES)),
    OPEN_ROW(RuntimeCall.of("tile.Store", "openRow", BUFFER, TENSOR, INT, INT).failing(UPDATES, WRITES)),
    OPEN_COLUMN(
            RuntimeCall.of("tile.Store", "openColumn", BUFFER, TENSOR, INT, INT).failing(UPDATES, WRITES)),
    CLOSE(RuntimeCall.of("tile.Store", "close", BUFFER).failing(UPDATES)),

    STORE(RuntimeCall.of("tile.Store", "matrix", TENSOR, INT, INT, BUFFER).failing(WRITES)),
    STORE_INTS(RuntimeCall.of("tile.Store", "ints", TENSOR, INT, INT, BUFFER).failing(WRITES)),
    STORE_VECTOR(RuntimeCall.of("tile.Store", "vector", TENSOR, INT, BUFFER).failing(WRITES)),
    STORE_INTS_VECTOR(
            RuntimeCall.of("tile.Store", "intsVector", TENSOR, INT, BUFFER).failing(WRITES)),
    SCATTER_ADD(RuntimeCall.of("tile.Store", "scatterAddRows", TENSOR, BUFFER, INT, BUFFER)
            .failing(READS, WRITES)),

    TRANSPOSE(RuntimeCall.of("tile.Rearrange", "transpose", BUFFER).failing()),
    SLICE(RuntimeCall.of("tile.Rearrange", "slice", BUFFER, INT, INT, INT, INT).failing()),
    ARG_MAX(RuntimeCall.of("tile.Rearrange", "argMax", BUFFER, INT).failing()),
    ARG_MIN(RuntimeCall.of("tile.Rearrange", "argMin", BUFFER, INT).failing());

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    BufferOp(RuntimeCall call) {
        this.call = call;
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    public boolean opens() {
        return this == OPEN || this == OPEN_FOR_ADD || this == OPEN_ROW || this == OPEN_COLUMN;
    }

    @Override
    public String mnemonic() {
        return "buffer." + Builtin.super.mnemonic();
    }
}
