package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.grid.GridOp;
import io.tilewright.processor.internal.ir.scalar.MathCall;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.List;

/** A range that has been split. */
record Blocks(Value start, Value size, Value blockSize, Value count) {
    static Blocks of(List<Value> leaves) {
        return new Blocks(leaves.get(0), leaves.get(1), leaves.get(2), leaves.get(3));
    }

    /** A range whose block size a later pass chooses. {@code block} is the variable that takes the blocks. */
    static Blocks automatic(List<Value> range, Local block, Location at, Translation translation) {
        Value size = range.getLast();
        Value blockSize = translation
                .integer(GridOp.OPEN_SIZE, at, size, Value.constant(Scalar.DOUBLE, 1.0))
                .named(block.name() == null ? "blockSize" : block.name() + "BlockSize");
        return new Blocks(range.getFirst(), size, blockSize, translation.integer(RangeOp.COUNT, at, size, blockSize));
    }

    /** A new index for the blocks that this variable takes in turn. */
    static Value indexFor(Local block) {
        return Value.variable(Scalar.INT, block.name() == null ? "blockIndex" : block.name() + "Index");
    }

    /** The start and size of one block. Nothing overflows, since the index is below the count. */
    List<Value> block(Value index, Location at, Translation translation) {
        Value offset = translation.integer(ScalarOp.MUL, at, index, blockSize);
        Value first = translation.integer(ScalarOp.ADD, at, start, offset);
        Value left = translation.integer(ScalarOp.SUB, at, size, offset);
        return List.of(first, translation.integer(MathCall.MIN, at, blockSize, left));
    }
}
