package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.TileType.Axis;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row count and a column count. */
public record Size(Value rows, Value cols) {
    public static final Size UNDEFINED = new Size(Value.undefined(Scalar.INT), Value.undefined(Scalar.INT));

    public List<Value> both() {
        return List.of(rows, cols);
    }

    /** With 1 along each unit axis of {@code type}. */
    public Size narrowedTo(TileType type) {
        return new Size(type.rows() == Axis.UNIT ? Value.ONE : rows, type.cols() == Axis.UNIT ? Value.ONE : cols);
    }

    /** {@code operands}, followed by the counts of {@code size} if there is one. */
    static List<Value> after(List<Value> operands, @Nullable Size size) {
        return size == null
                ? operands
                : Stream.concat(operands.stream(), size.both().stream()).toList();
    }
}
