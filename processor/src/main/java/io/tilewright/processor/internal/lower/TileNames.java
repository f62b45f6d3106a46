package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.LoadOp;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Reduction;
import io.tilewright.processor.internal.ir.tile.TileOp;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Suggests names for the tiles that the user left nameless and that may get a buffer, from what makes them. */
public final class TileNames {
    private TileNames() {}

    public static Kernel suggest(Kernel kernel) {
        kernel.body().walk(op -> {
            if (op.results().size() == 1 && op.result().isTile()) {
                op.result().named(suggestion(op));
            }
        });
        return kernel;
    }

    private static @Nullable String suggestion(Op op) {
        return switch (op.kind()) {
            case LoadOp _ -> Objects.requireNonNullElse(op.operand(0).name(), "loaded") + "Tile";
            case Matmul matmul -> matmul.accumulates() ? null : "product";
            case Reduction reduction -> {
                String fold = reduction.fold().name();
                yield reduction.over().name().toLowerCase(Locale.ROOT)
                        + fold.charAt(0)
                        + fold.substring(1).toLowerCase(Locale.ROOT);
            }
            case Elementwise function
            when function == Elementwise.INDICES ->
                op.result().tileType().rows() == TileType.Axis.UNIT ? "colIndices" : "rowIndices";
            case TileOp tile -> tile == TileOp.TRANSPOSE ? "transposed" : tile == TileOp.SLICE ? "slice" : "positions";
            default -> null;
        };
    }
}
