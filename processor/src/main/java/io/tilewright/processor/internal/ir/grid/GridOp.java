package io.tilewright.processor.internal.ir.grid;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import java.util.Locale;

/** The calls that stand before, within and after a grid. */
public enum GridOp implements Builtin {
    /**
     * An extent, to the block size of an automatic axis, until a {@link BlockRule} replaces it. It claims to read, so that
     * two axes of one length do not come to share it.
     */
    OPEN_SIZE(RuntimeCall.of("launch.BlockSizes", "evenly", Scalar.INT, Scalar.DOUBLE)
            .having(Effect.READS)),
    /** A tensor and an axis, to its length. It cannot fail, so it may stand where the tensor's use does not. */
    LENGTH(RuntimeCall.of("launch.BlockSizes", "lengthOf", Handle.TENSOR, Scalar.INT)),
    /** A tensor, its axis that is cut, the start and extent of the cut range, and the stored tensor with its axis. */
    MAY_JOIN(RuntimeCall.of(
            "launch.JoinedBlocks",
            "allow",
            Handle.TENSOR,
            Scalar.INT,
            Scalar.INT,
            Scalar.INT,
            Handle.TENSOR,
            Scalar.INT)),
    /** Whether blocks may be joined, their size, the extent, the stored tensor with its axis, and whether it is a grid. */
    JOINED_SIZE(RuntimeCall.of(
            "launch.JoinedBlocks",
            "size",
            Scalar.BOOLEAN,
            Scalar.INT,
            Scalar.INT,
            Handle.TENSOR,
            Scalar.INT,
            Scalar.BOOLEAN)),
    /** Ends a block, with its result. */
    RESULT(results("add", Scalar.DOUBLE)),
    // One of these three follows each grid whose blocks have results.
    SUM(results("sum")),
    MAX(results("max")),
    MIN(results("min"));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    GridOp(RuntimeCall call) {
        this.call = call;
    }

    private static RuntimeCall results(String method, Type... operands) {
        return RuntimeCall.of("launch.GridResults", method, operands)
                .having(Effect.UPDATES)
                .taking(RuntimeCall.Extra.FRAME);
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "grid." + name().toLowerCase(Locale.ROOT);
    }
}
