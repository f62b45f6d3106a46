package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** The elements of a vector that a tile of indices names. */
public record Gather(LoadKind kind, Value tensor, Value indices) implements Load {
    public static final LoadKind KIND = new LoadKind(
            "load.gather",
            Element.FLOAT,
            RuntimeCall.of("tile.Indexed", "gather", Handle.TENSOR, BufferType.INTS)
                    .failing(Effect.READS),
            (kind, in) -> new Gather(kind, in.tensor(), in.tileOf(Element.INT)));

    @Override
    public boolean borrows() {
        return false;
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, indices);
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        TileType named = types.apply(indices);
        return new TileType(kind.element(), named.rows(), named.cols());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return sizes.of(indices);
    }
}
