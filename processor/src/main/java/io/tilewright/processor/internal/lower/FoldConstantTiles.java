package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.rewrite.Rewriter;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tile.Apply;
import io.tilewright.processor.internal.ir.tile.Elementwise;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Needs inferred shapes. Leaves conversions and arithmetic on constant tiles as constant tiles, which need no memory.
 * That is how {@code zeros(rows, cols).toDouble().add(value)} costs what {@code full} does.
 */
public final class FoldConstantTiles extends Rewriter {
    private static final Map<Elementwise, ScalarOp> ON_SCALARS = Map.of(
            Elementwise.TO_FLOAT, ScalarOp.CAST,
            Elementwise.TO_DOUBLE, ScalarOp.CAST,
            Elementwise.TO_INT, ScalarOp.CAST,
            Elementwise.NEG, ScalarOp.NEG,
            Elementwise.ADD, ScalarOp.ADD,
            Elementwise.SUB, ScalarOp.SUB,
            Elementwise.MUL, ScalarOp.MUL,
            Elementwise.DIV, ScalarOp.DIV);

    /** The scalar in each constant tile. */
    private final Map<Value, Value> scalars = new HashMap<>();

    private FoldConstantTiles() {}

    public static Kernel run(Kernel kernel) {
        return kernel.withBody(DeadCode.remove(new FoldConstantTiles().rewrite(kernel.body()), _ -> false));
    }

    @Override
    protected void rewrite(Op op, RegionBuilder out) {
        if (!(TileOperation.of(op) instanceof Apply apply)) {
            keep(op, out);
            return;
        }
        List<Value> arguments = apply.arguments().stream()
                .map(argument -> scalars.getOrDefault(argument, argument))
                .toList();
        ScalarOp operator = ON_SCALARS.get(apply.kind());
        if (operator != null && arguments.stream().noneMatch(Value::isTile)) {
            Value scalar = out.value(operator, op.result().element().scalar(), op.location(), arguments);
            out.add(new Apply(Elementwise.SPLAT, List.of(scalar), apply.size()).replacing(op));
            scalars.put(op.result(), scalar);
            return;
        }
        if (apply.kind() == Elementwise.SPLAT) {
            scalars.put(op.result(), arguments.getFirst());
        }
        out.add(op);
    }
}
