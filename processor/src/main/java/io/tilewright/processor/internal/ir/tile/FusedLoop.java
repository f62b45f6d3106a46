package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One loop over all elements of a shape. Its region takes the inputs as params, holds {@link Apply} and
 * {@link Reduce} operations, and uses nothing else from outside. Nothing within uses a reduction's result. It yields what it
 * stores, and then its results, of which only the last may be a scalar.
 */
public record FusedLoop(Fused kind, Size size, List<Value> inputs) implements TileOperation {
    @Override
    public List<Value> operands() {
        return Stream.concat(size.both().stream(), inputs.stream()).toList();
    }

    /** Its results have the types that its region yields. */
    @Override
    public @Nullable Type resultType(Function<Value, TileType> types) {
        return null;
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return size;
    }
}
