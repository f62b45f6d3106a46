package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.BUFFER;
import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.FLOAT;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Type;

/**
 * Loads. The front end gives their results axis kinds, but for a gather's rows. A region of a matrix is first row, row
 * count, first column, column count; an int index is a unit axis of count 1.
 */
public enum LoadOp implements Builtin {
    MATRIX("matrix", TENSOR, INT, INT, INT, INT),
    INTS("ints", TENSOR, INT, INT, INT, INT),
    PADDED("padded", TENSOR, INT, INT, INT, INT, FLOAT),
    /** A MATRIX load that only matmul reads, which takes any strides; made by fusion. */
    OPERAND("operand", TENSOR, INT, INT, INT, INT),
    AS_ROW("asRow", TENSOR, INT, INT),
    AS_COLUMN("asColumn", TENSOR, INT, INT),
    INTS_AS_ROW("intsAsRow", TENSOR, INT, INT),
    INTS_AS_COLUMN("intsAsColumn", TENSOR, INT, INT),
    /** Tensor, index column, first column, column count. */
    GATHER_ROWS("gatherRows", TENSOR, BUFFER, INT, INT);

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    LoadOp(String method, Type... operands) {
        call = RuntimeCall.of("tile.Load", method, operands).failing(Effect.READS);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    /** Whether the tile may be a view of the tensor's memory. */
    public boolean borrows() {
        return this != GATHER_ROWS;
    }

    @Override
    public String mnemonic() {
        return "load." + Builtin.super.mnemonic();
    }
}
