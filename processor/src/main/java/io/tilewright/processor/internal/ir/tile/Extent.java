package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;

/** A tile's row or column count. Shape inference leaves it only where nothing but the tile's buffer knows. */
public record Extent(TileKind kind, Value tile) implements TileOperation {
    public static final TileKind ROWS = TileKind.of("tile.rows", operands -> new Extent(Extent.ROWS, operands.tile()));
    public static final TileKind COLS = TileKind.of("tile.cols", operands -> new Extent(Extent.COLS, operands.tile()));

    public boolean countsRows() {
        return kind.equals(ROWS);
    }

    /** The count that it asks for. */
    public Value in(Size size) {
        return countsRows() ? size.rows() : size.cols();
    }

    @Override
    public List<Value> operands() {
        return List.of(tile);
    }

    @Override
    public Type resultType(Function<Value, TileType> types) {
        return Scalar.INT;
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return sizes.of(tile);
    }
}
