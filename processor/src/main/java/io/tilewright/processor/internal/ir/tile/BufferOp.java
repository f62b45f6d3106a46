package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Effect.READS;
import static io.tilewright.processor.internal.ir.Effect.UPDATES;
import static io.tilewright.processor.internal.ir.Effect.WRITES;
import static io.tilewright.processor.internal.ir.Handle.ANY_BUFFER;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.RuntimeCall.onFirst;
import static io.tilewright.processor.internal.ir.Scalar.BOOLEAN;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;

/** The runtime's operations that manage tile memory, which lowering introduces. */
public enum BufferOp implements Builtin {
    ALLOCATE(onFirst("allocate", ANY_BUFFER, INT, INT).failing(UPDATES)),
    /** Target, source. */
    COPY(onFirst("copy", ANY_BUFFER, ANY_BUFFER).failing(UPDATES)),
    SWAP(onFirst("swap", ANY_BUFFER, ANY_BUFFER).having(UPDATES)),
    CLEAR(onFirst("clear", ANY_BUFFER).having(UPDATES)),

    /** Converts a loaded tile that is not yet in memory as loops want it. */
    SETTLE(onFirst("settle", ANY_BUFFER).failing(UPDATES)),
    SETTLE_UNLESS_LARGE(onFirst("settleUnlessLarge", ANY_BUFFER).failing(UPDATES)),
    /** Copies a tile that is a view of a tensor. */
    DETACH(onFirst("detach", ANY_BUFFER).failing(UPDATES)),
    /** The same, if it may overlap this tensor. */
    DETACH_FROM_TENSOR(onFirst("detachFrom", ANY_BUFFER, TENSOR).failing(UPDATES)),
    DETACH_FROM_TARGET(onFirst("detachFrom", ANY_BUFFER, ANY_BUFFER).failing(UPDATES)),
    /** The same, unless the target is exactly the tile. */
    DETACH_UNLESS_SAME(onFirst("detachUnlessSame", ANY_BUFFER, ANY_BUFFER).failing(UPDATES)),

    /** Makes a buffer stand for part of a tensor, until CLOSE. The write is counted here. */
    OPEN(RuntimeCall.of("tile.Store", "open", ANY_BUFFER, TENSOR, INT, INT, INT, INT)
            .failing(UPDATES, WRITES)),
    OPEN_FOR_ADD(RuntimeCall.of("tile.Store", "openForAdd", ANY_BUFFER, TENSOR, INT, INT, INT, INT)
            .failing(UPDATES, READS, WRITES)),
    OPEN_ROW(RuntimeCall.of("tile.Store", "openRow", ANY_BUFFER, TENSOR, INT, INT)
            .failing(UPDATES, WRITES)),
    OPEN_COLUMN(RuntimeCall.of("tile.Store", "openColumn", ANY_BUFFER, TENSOR, INT, INT)
            .failing(UPDATES, WRITES)),
    OPEN_ROW_FOR_ADD(RuntimeCall.of("tile.Store", "openRowForAdd", ANY_BUFFER, TENSOR, INT, INT)
            .failing(UPDATES, READS, WRITES)),
    OPEN_COLUMN_FOR_ADD(RuntimeCall.of("tile.Store", "openColumnForAdd", ANY_BUFFER, TENSOR, INT, INT)
            .failing(UPDATES, READS, WRITES)),
    /** Gives an open target memory of its own, if it may overlap this one, which the same loop writes. */
    KEEP_APART(RuntimeCall.of("tile.Store", "keepApart", ANY_BUFFER, ANY_BUFFER).failing(UPDATES)),
    /** Throws for a zero among the divisors of a result with so many rows and columns. */
    CHECK_DIVISORS(
            RuntimeCall.of("tile.Divisors", "check", ANY_BUFFER, INT, INT).failing()),
    CHECK_DIVISOR(RuntimeCall.of("tile.Divisors", "check", INT, INT, INT).failing()),
    /**
     * Goes on with a loop of products, and gives the next round's index. Operands: the target and the two factors, each with
     * its tensor and the axis that the index selects on; whether it accumulates; the index; the loop's end.
     */
    RUN_AHEAD(RuntimeCall.of(
                    "matmul.Stacks",
                    "runAhead",
                    ANY_BUFFER,
                    TENSOR,
                    INT,
                    ANY_BUFFER,
                    TENSOR,
                    INT,
                    ANY_BUFFER,
                    TENSOR,
                    INT,
                    BOOLEAN,
                    INT,
                    INT)
            .having(UPDATES, READS, WRITES)),
    CLOSE(RuntimeCall.of("tile.Store", "close", ANY_BUFFER).having(UPDATES));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    BufferOp(RuntimeCall call) {
        this.call = call;
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    /** Whether it moves tiles between its two buffers, which must then hold one element type. */
    public boolean moves() {
        return this == COPY || this == SWAP;
    }

    @Override
    public String mnemonic() {
        return "buffer." + Builtin.super.mnemonic();
    }
}
