package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An operation on tiles, as a record of its operands by name, with its own rules for types and sizes. Passes read one
 * out of an {@link Op} with {@link #of}, and put one back with {@link #replacing}. After lowering, buffers stand where
 * the tiles were.
 */
public interface TileOperation {
    /** A tile whose axis kinds do not suit its use, and what to tell the user. */
    record Misfit(ShapeMessage message, Value tile) {}

    /** What {@code op} computes, whether or not {@link Into} buffers; null if it is no operation on tiles. */
    static @Nullable TileOperation of(Op op) {
        if (!(Into.kindOf(op) instanceof TileKind kind)) {
            return null;
        }
        Operands operands = new Operands(op);
        TileOperation operation = kind.read(operands);
        op.require(!operands.hasMore(), "too many operands");
        return operation;
    }

    /** Likewise, where {@code op} is known to be of this class. */
    static <T extends TileOperation> T as(Class<T> expected, Op op) {
        return expected.cast(Objects.requireNonNull(of(op)));
    }

    TileKind kind();

    List<Value> operands();

    /** The result's type, given those of the tiles that it takes; null unless it has exactly one result. */
    @Nullable
    Type resultType(Function<Value, TileType> types);

    /** Requires the sizes that must be equal, and returns those of the tile that it gives or stores. */
    Size inferSize(Sizes sizes);

    /** With the sizes that lowering will need among its operands. {@code inferred} is from {@link #inferSize}. */
    default TileOperation sized(Size inferred, Sizes sizes) {
        return this;
    }

    default @Nullable Misfit misfit(Function<Value, TileType> types) {
        return null;
    }

    /** A name for the tile that it gives, where the user gave none. */
    default @Nullable String suggestName(TileType result) {
        return null;
    }

    /** This operation, with the results and the location of {@code op}. */
    default Op replacing(Op op) {
        return new Op(kind(), operands(), op.results(), op.regions(), op.location());
    }
}
