package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** Part of a vector, as a row or as a column. */
public record LoadVector(LoadKind kind, boolean asRow, Value tensor, Span span) implements Load {
    public static final LoadKind AS_ROW = define("asRow", true);
    public static final LoadKind AS_COLUMN = define("asColumn", false);

    private static LoadKind define(String method, boolean asRow) {
        return LoadKind.of(method, (kind, in) -> new LoadVector(kind, asRow, in.tensor(), in.span()), TENSOR, INT, INT);
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, span.start(), span.size());
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return new TileType(kind.element(), asRow ? Axis.UNIT : Axis.RANGE, asRow ? Axis.RANGE : Axis.UNIT);
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return asRow ? new Size(Value.ONE, span.size()) : new Size(span.size(), Value.ONE);
    }
}
