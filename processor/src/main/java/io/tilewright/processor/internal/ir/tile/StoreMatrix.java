package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;

/** A store to a matrix. */
public record StoreMatrix(boolean adds, Value tensor, Span rows, Span cols, Value tile) implements Store {
    public static final TileKind SET = define("store.matrix", false);
    public static final TileKind ADD = define("store.add", true);

    private static TileKind define(String mnemonic, boolean adds) {
        return TileKind.of(
                mnemonic,
                in -> new StoreMatrix(adds, in.tensor(), in.span(), in.span(), in.numbers()),
                Effect.FAILS,
                Effect.READS,
                Effect.WRITES);
    }

    @Override
    public TileKind kind() {
        return adds ? ADD : SET;
    }

    @Override
    public List<Value> operands() {
        return List.of(tensor, rows.start(), rows.size(), cols.start(), cols.size(), tile);
    }

    @Override
    public Size size() {
        return new Size(rows.size(), cols.size());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return requireFit(tile, size(), sizes);
    }

    /** Requires {@code tile} to have the size of the place that it is stored to, and returns that. */
    static Size requireFit(Value tile, Size place, Sizes sizes) {
        sizes.requireSame(sizes.of(tile).rows(), place.rows(), "the row counts of the tile and of the place stored to");
        sizes.requireSame(
                sizes.of(tile).cols(), place.cols(), "the column counts of the tile and of the place stored to");
        return place;
    }

    @Override
    public Op open(Value target, Location location) {
        List<Value> operands = List.of(target, tensor, rows.start(), rows.size(), cols.start(), cols.size());
        return new Op(adds ? BufferOp.OPEN_FOR_ADD : BufferOp.OPEN, operands, List.of(), List.of(), location);
    }

    @Override
    public Op toCall(Op op) {
        op.require(!adds, "only a loop or a product can add to a tensor");
        RuntimeCall call = RuntimeCall.of("tile.Store", "matrix", TENSOR, INT, INT, BufferType.holding(tile));
        return new BufferCall("store", call.failing(Effect.WRITES))
                .replacing(op, tensor, rows.start(), cols.start(), tile);
    }
}
