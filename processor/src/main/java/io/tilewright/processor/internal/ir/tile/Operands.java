package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType.Element;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out an operation's operands in order, and checks the type of each. */
final class Operands {
    private final Op op;
    private int next;

    Operands(Op op) {
        this.op = op;
        next = Into.targetsOf(op).size();
    }

    boolean hasMore() {
        return next < op.operands().size();
    }

    /** Whether the operation writes into buffers. */
    boolean hasTargets() {
        return op.kind() instanceof Into;
    }

    Value any() {
        op.require(hasMore(), "too few operands");
        return op.operand(next++);
    }

    Value of(Type type) {
        Value value = any();
        require(value.type().equals(type), "an operand has the wrong type");
        return value;
    }

    Value tensor() {
        return of(Handle.TENSOR);
    }

    /** A tile, or the buffer that holds it. */
    Value tile() {
        Value value = any();
        require(value.isTile() || value.isBuffer(), "an operand is no tile");
        return value;
    }

    Value tileOf(Element... elements) {
        Value value = tile();
        require(Arrays.asList(elements).contains(value.element()), "a tile has the wrong element type");
        return value;
    }

    /** A tile of numbers, and so no mask. */
    Value numbers() {
        return tileOf(Element.FLOAT, Element.DOUBLE, Element.INT);
    }

    Value reals() {
        return tileOf(Element.FLOAT, Element.DOUBLE);
    }

    Span span() {
        return new Span(of(Scalar.INT), of(Scalar.INT));
    }

    Size size() {
        return new Size(of(Scalar.INT), of(Scalar.INT));
    }

    /** The sizes that shape inference appends, if they are there. */
    @Nullable
    Size sizeIfAny() {
        return hasMore() ? size() : null;
    }

    List<Value> take(int count) {
        require(next + count <= op.operands().size(), "too few operands");
        next += count;
        return op.operands().subList(next - count, next);
    }

    List<Value> rest() {
        return take(op.operands().size() - next);
    }

    void require(boolean holds, String rule) {
        op.require(holds, rule);
    }
}
