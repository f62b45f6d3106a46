package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A call of the API whose arguments are evaluated. The receiver, if there is one, is the first of them. */
record EvaluatedCall(
        Translation translation,
        String name,
        List<Expr> written,
        List<List<Value>> arguments,
        SourceType type,
        Location at) {
    /** An argument that is one value. */
    Value value(int index) {
        return arguments.get(index).getFirst();
    }

    SourceType typeOf(int index) {
        return written.get(index).type();
    }

    /** The start and size of a range, or of an int index, which covers one place. */
    List<Value> span(int index) {
        return typeOf(index) == Primitive.INT ? List.of(value(index), Value.ONE) : arguments.get(index);
    }

    Value size(int index) {
        return span(index).getLast();
    }

    TileType.Axis axis(int index) {
        return typeOf(index) == Primitive.INT ? TileType.Axis.UNIT : TileType.Axis.RANGE;
    }

    /** The values of all arguments, in order. */
    List<Value> flat() {
        return arguments.stream().flatMap(List::stream).toList();
    }

    @SafeVarargs
    static List<Value> join(List<Value>... parts) {
        List<Value> joined = new ArrayList<>();
        for (List<Value> part : parts) {
            joined.addAll(part);
        }
        return joined;
    }

    /** Adds an operation that takes all the arguments and gives the call's result. */
    List<Value> emit(Operation kind) {
        return emit(kind, flat());
    }

    List<Value> emit(Operation kind, List<Value> operands) {
        if (type == SpecialType.VOID) {
            translation.effect(kind, at, operands);
            return List.of();
        }
        return List.of(translation.value(kind, type.leaves().getFirst().type(), at, operands));
    }

    /** Likewise for a tile whose axis kinds are known here. */
    List<Value> emitTile(Operation kind, TileType.Axis rows, TileType.Axis cols, List<Value> operands) {
        TileType tile = (TileType) type.leaves().getFirst().type();
        return List.of(translation.value(kind, tile.withAxes(rows, cols), at, operands));
    }

    /** What the tile that the call gives holds. */
    TileType.Element element() {
        return ((TileType) type.leaves().getFirst().type()).element();
    }

    /** Adds a step on the way to the call's result. */
    Value tile(Operation kind, TileType.Element element, Value... operands) {
        return translation.value(kind, TileType.unknown(element), at, operands);
    }

    Value integer(Operation kind, Value... operands) {
        return translation.integer(kind, at, operands);
    }

    /** An int that tells something of the receiver, and is named after it. */
    Value query(Operation kind, String suffix) {
        return translation.names.suggest(translation.value(kind, Scalar.INT, at, flat()), value(0), suffix);
    }

    /** For a method that the runtime has and this compiler lacks. */
    Abandoned unsupported() {
        return translation.abandon(at, LanguageMessage.UNSUPPORTED_CALL, name, "call it outside the kernel");
    }
}
