package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.BufferType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Store;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Builds the stores whose tiles are computed straight into the tensor. */
final class Stores {
    private Stores() {}

    /** Adds such a store, around the operation that {@code writer} gives for the buffer that stands for the place. */
    static void through(Store store, Location at, List<Op> out, Function<Value, Op> writer) {
        String tensor = Objects.requireNonNullElse(store.tensor().name(), "store");
        Value target =
                Value.variable(BufferType.holding(store.tile()), tensor + (tensor.equals("out") ? "Place" : "Out"));
        out.add(new Op(Declare.BUFFER, List.of(), List.of(target), List.of(), at));
        out.add(store.open(target, at));
        out.add(writer.apply(target));
        out.add(new Op(BufferOp.CLOSE, List.of(target), List.of(), List.of(), at));
    }

    static Op productInto(Op product, Value target, boolean adds) {
        Matmul matmul = TileOperation.as(Matmul.class, product);
        return Into.of((adds ? matmul.addingTo(null) : matmul).replacing(product), List.of(target));
    }
}
