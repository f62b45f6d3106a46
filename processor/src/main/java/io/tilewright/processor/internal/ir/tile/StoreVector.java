package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A store of a row or a column to a vector. */
public record StoreVector(boolean adds, Value tensor, Span span, Value tile) implements Store {
    public static final TileKind SET = define("store.vector", false);
    public static final TileKind ADD = define("store.add_vector", true);

    private static TileKind define(String mnemonic, boolean adds) {
        return TileKind.of(
                mnemonic,
                in -> new StoreVector(adds, in.tensor(), in.span(), in.numbers()),
                Effect.FAILS,
                Effect.READS,
                Effect.WRITES);
    }

    @Override
    public TileKind kind() {
        return adds ? ADD : SET;
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, span.start(), span.size(), tile);
    }

    private boolean isRow() {
        return tile.tileType().rows() == Axis.UNIT;
    }

    @Override
    public Size size() {
        return isRow() ? new Size(Value.ONE, span.size()) : new Size(span.size(), Value.ONE);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        if (isRow() || tile.tileType().cols() == Axis.UNIT) {
            Value length = isRow() ? sizes.of(tile).cols() : sizes.of(tile).rows();
            sizes.requireSame(length, span.size(), "the sizes of the tile and of the range stored to");
        }
        return size();
    }

    @Override
    public @Nullable Misfit misfit(Function<Value, TileType> types) {
        TileType type = types.apply(tile);
        return type.rows() == Axis.RANGE && type.cols() == Axis.RANGE
                ? new Misfit(ShapeMessage.VECTOR_STORE, tile)
                : null;
    }

    @Override
    public Op open(Value target, Location location) {
        List<Value> operands = List.of(target, tensor, span.start(), span.size());
        BufferOp row = adds ? BufferOp.OPEN_ROW_FOR_ADD : BufferOp.OPEN_ROW;
        BufferOp column = adds ? BufferOp.OPEN_COLUMN_FOR_ADD : BufferOp.OPEN_COLUMN;
        return new Op(isRow() ? row : column, operands, List.of(), List.of(), location);
    }

    @Override
    public Op toCall(Op op) {
        op.require(!adds, "only a loop or a product can add to a tensor");
        RuntimeCall call = RuntimeCall.of("tile.Store", "vector", TENSOR, INT, BufferType.holding(tile));
        return new BufferCall("store_vector", call.failing(Effect.WRITES)).replacing(op, tensor, span.start(), tile);
    }
}
