package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** A rectangle of a tile, with the tile's axis kinds. */
public record Slice(Value tile, Span rows, Span cols) implements Delegated {
    public static final TileKind KIND = TileKind.of(
            "tile.slice", operands -> new Slice(operands.tile(), operands.span(), operands.span()), Effect.FAILS);

    @Override
    public TileKind kind() {
        return KIND;
    }

    @Override
    public List<Value> operands() {
        return List.of(tile, rows.start(), rows.size(), cols.start(), cols.size());
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return types.apply(tile);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        if (tile.tileType().rows() == Axis.UNIT) {
            sizes.requireSame(Value.ONE, rows.size(), "the sizes of a unit axis and its slice");
        }
        if (tile.tileType().cols() == Axis.UNIT) {
            sizes.requireSame(Value.ONE, cols.size(), "the sizes of a unit axis and its slice");
        }
        return new Size(rows.size(), cols.size());
    }

    @Override
    public String suggestName(TileType result) {
        return "slice";
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call = RuntimeCall.of("tile.Rearrange", "slice", BufferType.holding(tile), INT, INT, INT, INT);
        return new BufferCall("slice", call.failing(), tile.element())
                .replacing(op, tile, rows.start(), rows.size(), cols.start(), cols.size());
    }
}
