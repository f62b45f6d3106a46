package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Folds a tile to a column, a row or a scalar.
 *
 * @param whole the size of {@code tile}. Shape inference adds it, and within a {@link FusedLoop} there is none
 */
public record Reduce(Reduction kind, Value tile, @Nullable Size whole) implements TileOperation {
    @Override
    public List<Value> operands() {
        return Size.after(List.of(tile), whole);
    }

    @Override
    public Type resultType(Function<Value, TileType> types) {
        TileType type = types.apply(tile);
        return switch (kind.over()) {
            case ROW -> type.withAxes(type.rows(), Axis.UNIT);
            case COL -> type.withAxes(Axis.UNIT, type.cols());
            case ALL -> type.element().scalar();
        };
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return new Size(
                kind.over() == Reduction.Over.ROW ? sizes.of(tile).rows() : Value.ONE,
                kind.over() == Reduction.Over.COL ? sizes.of(tile).cols() : Value.ONE);
    }

    @Override
    public Reduce sized(Size inferred, Sizes sizes) {
        return new Reduce(kind, tile, sizes.of(tile));
    }

    @Override
    public String suggestName(TileType result) {
        return kind.methodName();
    }
}
