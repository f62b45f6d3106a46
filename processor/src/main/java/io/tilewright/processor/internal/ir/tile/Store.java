package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a tile to a rectangle of a tensor. Fusion may open that place as a buffer, and compute the tile straight into it. */
public interface Store extends Delegated {
    Value tensor();

    Value tile();

    /** Whether it adds to what is there. */
    boolean adds();

    /** The size of the place, as a tile. */
    Size size();

    /** The operation that makes {@code target} stand for the place, until {@link BufferOp#CLOSE}. */
    Op open(Value target, Location location);

    @Override
    default @Nullable Type resultType(Function<Value, TileType> types) {
        return null;
    }
}
