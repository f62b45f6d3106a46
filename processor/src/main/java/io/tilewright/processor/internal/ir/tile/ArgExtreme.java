package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/**
 * The index of each row's largest or smallest element.
 *
 * @param cols the range that names the tile's columns
 */
public record ArgExtreme(boolean largest, Value tile, Span cols) implements Delegated {
    public static final TileKind MAX = TileKind.of("tile.arg_max", operands -> read(true, operands));
    public static final TileKind MIN = TileKind.of("tile.arg_min", operands -> read(false, operands));

    private static ArgExtreme read(boolean largest, Operands operands) {
        return new ArgExtreme(largest, operands.reals(), operands.span());
    }

    @Override
    public TileKind kind() {
        return largest ? MAX : MIN;
    }

    @Override
    public List<Value> operands() {
        return List.of(tile, cols.start(), cols.size());
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return new TileType(Element.INT, types.apply(tile).rows(), Axis.UNIT);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        sizes.requireSame(
                sizes.of(tile).cols(), cols.size(), "the column counts of the tile and of the range that names them");
        return new Size(sizes.of(tile).rows(), Value.ONE);
    }

    @Override
    public String suggestName(TileType result) {
        return "positions";
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call =
                RuntimeCall.of("tile.Top", largest ? "argMax" : "argMin", BufferType.holding(tile), Scalar.INT);
        return new BufferCall(largest ? "arg_max" : "arg_min", call.failing(), Element.INT)
                .replacing(op, tile, cols.start());
    }
}
