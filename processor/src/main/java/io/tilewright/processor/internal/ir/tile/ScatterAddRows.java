package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds a tile's rows to those of a matrix that a column of indices names. */
public record ScatterAddRows(Value tensor, Value indices, Span cols, Value tile) implements Delegated {
    public static final TileKind KIND = TileKind.of(
            "store.scatter_add",
            in -> new ScatterAddRows(in.tensor(), in.tileOf(Element.INT), in.span(), in.reals()),
            Effect.FAILS,
            Effect.READS,
            Effect.WRITES);

    @Override
    public TileKind kind() {
        return KIND;
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, indices, cols.start(), cols.size(), tile);
    }

    @Override
    public @Nullable Type resultType(Function<Value, TileType> types) {
        return null;
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return StoreMatrix.requireFit(tile, new Size(sizes.of(indices).rows(), cols.size()), sizes);
    }

    @Override
    public @Nullable Misfit misfit(Function<Value, TileType> types) {
        return types.apply(indices).cols() == Axis.RANGE ? new Misfit(ShapeMessage.INDEX_COLUMN, indices) : null;
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call =
                RuntimeCall.of("tile.Store", "scatterAddRows", TENSOR, BufferType.INTS, INT, BufferType.holding(tile));
        return new BufferCall("scatter_add", call.failing(Effect.READS, Effect.WRITES))
                .replacing(op, tensor, indices, cols.start(), tile);
    }
}
