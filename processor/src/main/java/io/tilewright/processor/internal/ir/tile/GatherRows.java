package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.diagnostics.ShapeMessage;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a matrix that a column of indices names. */
public record GatherRows(LoadKind kind, Value tensor, Value indices, Span cols) implements Load {
    public static final LoadKind KIND = LoadKind.of(
            "gatherRows",
            (kind, in) -> new GatherRows(kind, in.tensor(), in.tileOf(Element.INT), in.span()),
            TENSOR,
            BufferType.INTS,
            INT,
            INT);

    @Override
    public List<Value> operands() {
        return List.of(tensor, indices, cols.start(), cols.size());
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return new TileType(kind.element(), types.apply(indices).rows(), Axis.RANGE);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return new Size(sizes.of(indices).rows(), cols.size());
    }

    @Override
    public @Nullable Misfit misfit(Function<Value, TileType> types) {
        return types.apply(indices).cols() == Axis.RANGE ? new Misfit(ShapeMessage.INDEX_COLUMN, indices) : null;
    }
}
