package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** The positions of each row's {@code k} largest elements, from which both {@code rowTop} and {@code rowArgTop} follow. */
public record TopPositions(Value tile, Value k) implements Delegated {
    public static final TileKind KIND =
            TileKind.of("tile.top_positions", in -> new TopPositions(in.reals(), in.of(Scalar.INT)), Effect.FAILS);

    @Override
    public TileKind kind() {
        return KIND;
    }

    @Override
    public List<Value> operands() {
        return List.of(tile, k);
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return new TileType(Element.INT, types.apply(tile).rows(), Axis.RANGE);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return new Size(sizes.of(tile).rows(), k);
    }

    @Override
    public String suggestName(TileType result) {
        return "positions";
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call = RuntimeCall.of("tile.Top", "positions", BufferType.holding(tile), Scalar.INT);
        return new BufferCall("top", call.failing(), Element.INT, Element.DOUBLE).replacing(op, tile, k);
    }
}
