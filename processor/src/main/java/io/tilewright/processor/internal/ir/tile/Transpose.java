package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** Turns a tile's rows into columns. */
public record Transpose(Value tile) implements Delegated {
    public static final TileKind KIND = TileKind.of("tile.transpose", operands -> new Transpose(operands.tile()));

    @Override
    public TileKind kind() {
        return KIND;
    }

    @Override
    public List<Value> operands() {
        return List.of(tile);
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        TileType type = types.apply(tile);
        return type.withAxes(type.cols(), type.rows());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return new Size(sizes.of(tile).cols(), sizes.of(tile).rows());
    }

    @Override
    public String suggestName(TileType result) {
        return "transposed";
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call = RuntimeCall.of("tile.Rearrange", "transpose", BufferType.holding(tile));
        return new BufferCall("transpose", call.failing(), tile.element()).replacing(op, tile);
    }
}
