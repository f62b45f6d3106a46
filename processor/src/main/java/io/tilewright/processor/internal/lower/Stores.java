package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.BufferOp;
import io.tilewright.processor.internal.ir.tile.Declare;
import io.tilewright.processor.internal.ir.tile.Into;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.StoreOp;
import io.tilewright.processor.internal.ir.tile.TileOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Turns the user's stores and rearrangements into the runtime's operations. */
final class Stores {
    private Stores() {}

    /** Adds a store whose tile is computed straight into the tensor, by the operation that {@code writer} gives. */
    static void through(Op store, List<Op> out, Function<Value, Op> writer) {
        Value target = Value.variable(
                Handle.BUFFER, Objects.requireNonNullElse(store.operand(0).name(), "store") + "Out");
        BufferOp open = switch ((StoreOp) store.kind()) {
            case ADD -> BufferOp.OPEN_FOR_ADD;
            case VECTOR -> isRow(store) ? BufferOp.OPEN_ROW : BufferOp.OPEN_COLUMN;
            default -> BufferOp.OPEN;
        };
        List<Value> place = new ArrayList<>(store.operands());
        place.removeLast();
        place.addFirst(target);
        out.add(new Op(Declare.BUFFER, List.of(), List.of(target), List.of(), store.location()));
        out.add(store.withKind(open).withOperands(place));
        out.add(writer.apply(target));
        out.add(store.withKind(BufferOp.CLOSE).withOperands(List.of(target)));
    }

    static Op productInto(Op product, Value target, boolean adds) {
        Matmul kind = (Matmul) product.kind();
        return Into.of(
                product.withKind(new Matmul(kind.transposeLeft(), kind.transposeRight(), adds)), List.of(target));
    }

    /** The row and column counts of the place stored to. */
    static List<Value> size(Op store) {
        if (!store.is(StoreOp.VECTOR)) {
            return List.of(store.operand(2), store.operand(4));
        }
        return isRow(store) ? List.of(Value.ONE, store.operand(2)) : List.of(store.operand(2), Value.ONE);
    }

    static Op ofTileInMemory(Op store) {
        boolean ints = store.operands().getLast().tileType().element() == TileType.Element.INT;
        return switch ((StoreOp) store.kind()) {
            case MATRIX -> pick(store, ints ? BufferOp.STORE_INTS : BufferOp.STORE, 0, 1, 3, 5);
            case VECTOR -> pick(store, ints ? BufferOp.STORE_INTS_VECTOR : BufferOp.STORE_VECTOR, 0, 1, 3);
            case SCATTER_ADD -> pick(store, BufferOp.SCATTER_ADD, 0, 1, 2, 4);
            case ADD ->
                throw new CompilerBug(
                        "storeAdd of an int tile at " + store.location().place());
        };
    }

    static Op rearrangement(Op op, TileOp kind) {
        return switch (kind) {
            case ROWS, COLS -> op;
            case TRANSPOSE -> op.withKind(BufferOp.TRANSPOSE);
            case SLICE -> op.withKind(BufferOp.SLICE);
            case ARG_MAX -> pick(op, BufferOp.ARG_MAX, 0, 1);
            case ARG_MIN -> pick(op, BufferOp.ARG_MIN, 0, 1);
        };
    }

    private static boolean isRow(Op store) {
        return store.operands().getLast().tileType().rows() == Axis.UNIT;
    }

    private static Op pick(Op op, BufferOp kind, int... operands) {
        return op.withKind(kind)
                .withOperands(Arrays.stream(operands).mapToObj(op::operand).toList());
    }
}
