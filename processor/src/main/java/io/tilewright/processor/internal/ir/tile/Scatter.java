package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes or adds to the elements of a vector that a tile of indices names.
 *
 * @param values a tile of the indices' size, or an int that is added for each index
 */
public record Scatter(boolean adds, Value tensor, Value indices, Value values) implements Delegated {
    public static final TileKind SET = define("store.scatter", false, Operands::numbers);
    public static final TileKind ADD = define("store.scatter_add_elements", true, Operands::numbers);
    public static final TileKind COUNT = define("store.count", true, in -> in.of(Scalar.INT));

    private static TileKind define(String mnemonic, boolean adds, Function<Operands, Value> values) {
        return TileKind.of(
                mnemonic,
                in -> new Scatter(adds, in.tensor(), in.tileOf(Element.INT), values.apply(in)),
                Effect.FAILS,
                Effect.READS,
                Effect.WRITES);
    }

    @Override
    public TileKind kind() {
        return counts() ? COUNT : adds ? ADD : SET;
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, indices, values);
    }

    @Override
    public @Nullable Type resultType(Function<Value, TileType> types) {
        return null;
    }

    @Override
    public Size inferSize(Sizes sizes) {
        Size size = sizes.of(indices);
        if (!counts()) {
            sizes.requireSame(size.rows(), sizes.of(values).rows(), "the row counts of " + method());
            sizes.requireSame(size.cols(), sizes.of(values).cols(), "the column counts of " + method());
        }
        return size;
    }

    @Override
    public Op toCall(Op op) {
        RuntimeCall call = RuntimeCall.of(
                "tile.Indexed",
                method(),
                Handle.TENSOR,
                BufferType.INTS,
                counts() ? Scalar.INT : BufferType.holding(values));
        return new BufferCall("scatter", call.failing(Effect.READS, Effect.WRITES))
                .replacing(op, tensor, indices, values);
    }

    private boolean counts() {
        return values.type() == Scalar.INT;
    }

    private String method() {
        return adds ? "scatterAdd" : "scatter";
    }
}
