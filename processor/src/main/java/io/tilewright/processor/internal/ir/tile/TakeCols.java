package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/**
 * The elements of each row that a tile of positions names.
 *
 * @param ofTop whether those are the tile's {@link TopPositions}, which need no check, and whose -1 gives negative infinity
 */
public record TakeCols(boolean ofTop, Value tile, Value positions) implements Delegated {
    public static final TileKind CHECKED = TileKind.of(
            "tile.take_cols", in -> new TakeCols(false, in.numbers(), in.tileOf(Element.INT)), Effect.FAILS);
    public static final TileKind OF_TOP =
            TileKind.of("tile.take_top", in -> new TakeCols(true, in.reals(), in.tileOf(Element.INT)));

    @Override
    public TileKind kind() {
        return ofTop ? OF_TOP : CHECKED;
    }

    @Override
    public List<Value> operands() {
        return List.of(tile, positions);
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        TileType source = types.apply(tile);
        TileType named = types.apply(positions);
        return source.withAxes(source.rows().broadcast(named.rows()), named.cols());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        Size named = sizes.of(positions);
        if (tile.tileType().rows() == Axis.UNIT) {
            return named;
        }
        if (positions.tileType().rows() == Axis.RANGE) {
            sizes.requireSame(sizes.of(tile).rows(), named.rows(), "the row counts of takeCols");
        }
        return new Size(sizes.of(tile).rows(), named.cols());
    }

    @Override
    public String suggestName(TileType result) {
        return ofTop ? "top" : "taken";
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call = RuntimeCall.of(
                ofTop ? "tile.Top" : "tile.Indexed",
                ofTop ? "values" : "takeCols",
                BufferType.holding(tile),
                BufferType.INTS);
        return new BufferCall("take", call.failing(), tile.element()).replacing(op, tile, positions);
    }
}
